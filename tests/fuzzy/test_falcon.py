"""FALCON on tiny ontologies: what its models entail, and how a run is resumed."""

import subprocess
import sys

import numpy as np
import pytest

import ontoloupe
from ontoloupe import progress
from ontoloupe.errors import CancelledError, OptionError
from ontoloupe.fuzzy.falcon.interpretation import Falcon, FalconArrays
from ontoloupe.fuzzy.logics import LOGICS, PRODUCT
from ontoloupe.library.array_store import load_arrays, save_arrays

torch = pytest.importorskip("torch")
training = pytest.importorskip("ontoloupe.fuzzy.falcon.training")

BASE = "http://example.org/"
every_logic = pytest.mark.parametrize("logic", LOGICS.values(), ids=LOGICS)


class Trained:
    def __init__(self, ontology, logic, **options):
        concepts = [concept.iri for concept in ontology]
        self.roles = [relation.iri for relation in ontology.relations]
        hierarchy, axioms = ontology.index.hierarchy, ontology.index.records.axioms()
        self.arrays, self.report = training.train_falcon(
            hierarchy, concepts, self.roles, axioms, logic=logic, **options
        )
        self.falcon = Falcon(self.arrays, logic)
        self.node_of = dict(zip(concepts, hierarchy.node_of, strict=True))

    def __getitem__(self, name):
        return self.falcon.vector(self.node_of[BASE + name])

    def some(self, role, filler):
        return self.falcon.exists(self.roles.index(BASE + role), filler, self.falcon.logic)

    def violation(self, lower, upper):
        return (self[lower] - self[upper]).max()

    def least_satisfaction(self):
        return min(kind.degree for kind in self.report.satisfaction.values())


@pytest.fixture
def train(write, tmp_path):
    def train_(axioms, logic=PRODUCT, **options):
        declared = " ".join(f"Declaration(Class(:{c}))" for c in "ABCDE")
        declared += " Declaration(ObjectProperty(:r))"
        path = write("tiny.ofn", f"Prefix(:=<{BASE}>)\nOntology(<{BASE}o> {declared} {axioms})")
        defaults = {"size": 16, "seed": 0, "steps": 80, "checkpoint": tmp_path / "run.pt"}
        return Trained(ontoloupe.open(path), logic, **defaults | options)

    return train_


def graded(degree):
    label = f"<fuzzyOwl2 fuzzyType='axiom'><Degree value='{degree}'/></fuzzyOwl2>"
    return f'Annotation(:fuzzyLabel "{label}")'


# In each, whatever is wholly in A is in B, though none states it. The converse does not follow.
ENTAILING = {
    "intersection": """SubClassOf(:A :C) SubClassOf(:A :D)
        SubClassOf(ObjectIntersectionOf(:C :D) :B)""",
    "union": "SubClassOf(:A ObjectUnionOf(:C :D)) SubClassOf(:C :B) DisjointClasses(:A :D)",
    "complement": "SubClassOf(:A ObjectComplementOf(:C)) SubClassOf(ObjectComplementOf(:B) :C)",
    "some": """SubClassOf(:A ObjectSomeValuesFrom(:r :C)) SubClassOf(:C :D)
        EquivalentClasses(:B ObjectSomeValuesFrom(:r :D))""",
    "all": """SubClassOf(:A ObjectAllValuesFrom(:r :C)) SubClassOf(:C :D)
        SubClassOf(ObjectAllValuesFrom(:r :D) :B)""",
    "some and all": """SubClassOf(:A ObjectSomeValuesFrom(:r :C))
        SubClassOf(:A ObjectAllValuesFrom(:r :D))
        SubClassOf(ObjectSomeValuesFrom(:r ObjectIntersectionOf(:C :D)) :B)""",
    "domain": "SubClassOf(:A ObjectSomeValuesFrom(:r :C)) ObjectPropertyDomain(:r :B)",
    "range": """SubClassOf(:A ObjectSomeValuesFrom(:r :C)) ObjectPropertyRange(:r :D)
        SubClassOf(ObjectSomeValuesFrom(:r :D) :B)""",
    "disjoint union": "DisjointUnion(:E :B :C) SubClassOf(:A :E) DisjointClasses(:A :C)",
}


@every_logic
@pytest.mark.parametrize("construct", ENTAILING)
def test_an_entailment_holds_and_its_converse_does_not(train, construct, logic):
    model = train(ENTAILING[construct], logic)
    assert model["B"][model["A"] == 1].min() > 0.95
    assert model.violation("B", "A") > 0.5
    assert model.least_satisfaction() > 0.9


@every_logic
def test_disjoint_classes_do_not_meet_even_where_witnesses_share_elements(train, logic):
    below = " ".join(f"SubClassOf(:{top}{n} :{top})" for top in "AB" for n in range(20))
    model = train(f"DisjointClasses(:A :B) {below}", logic, size=12)
    assert logic.t_norm(model["A"], model["B"]).max() < 0.01
    assert model.least_satisfaction() > 0.99
    assert model.arrays.vectors.memberships.max(axis=1).min() == 1


def test_subclasses_can_restrict_an_inherited_successor_in_opposite_ways(train):
    model = train(
        """SubClassOf(:C ObjectSomeValuesFrom(:r :D)) SubClassOf(:A :C) SubClassOf(:B :C)
        SubClassOf(:A ObjectAllValuesFrom(:r :E))
        SubClassOf(:B ObjectAllValuesFrom(:r ObjectComplementOf(:E)))"""
    )
    assert model.least_satisfaction() > 0.95
    assert model.violation("D", "E") > 0.9


@every_logic
def test_graded_assertions_reach_their_degrees(train, logic):
    model = train(
        f"""ClassAssertion({graded(0.7)} :A :a) SubClassOf(:A :B) ClassAssertion(:C :b)
        ObjectPropertyAssertion({graded(0.4)} :r :a :b) SubClassOf({graded(0.5)} :C :D)""",
        logic,
    )
    # Named individuals come first in the domain, in the order in which they are met.
    a, b = np.argsort(model["C"][:2])
    assert model["A"][a] == pytest.approx(0.7, abs=0.02)
    assert model["B"][a] == pytest.approx(0.7, abs=0.02)
    assert model.some("r", model["C"])[a] == pytest.approx(0.4, abs=0.02)
    assert model["D"][b] == pytest.approx(0.5, abs=0.02)


def test_the_report_counts_axioms_and_shows_a_clash(train):
    report = train(
        """SubClassOf(:A :B) SubClassOf(:A :C) DisjointClasses(:B :C) ClassAssertion(:D :a)
        TransitiveObjectProperty(:r) SubClassOf(:D ObjectMinCardinality(2 :r))"""
    ).report
    counts = {kind: satisfied.count for kind, satisfied in report.satisfaction.items()}
    assert counts == {"SubClassOf": 2, "DisjointClasses": 1, "ClassAssertion": 1}
    assert report.outside_alc == {"TransitiveObjectProperty": 1, "SubClassOf": 1}
    assert report.satisfaction["ClassAssertion"].degree > 0.99
    assert min(report.satisfaction[k].degree for k in ("SubClassOf", "DisjointClasses")) < 0.9


def test_several_models_differ_and_keep_their_roles_when_stored(train, tmp_path):
    model = train(ENTAILING["some"], models=2)
    save_arrays(model.arrays, tmp_path / "stored")
    model.falcon = Falcon(load_arrays(FalconArrays, tmp_path / "stored"), PRODUCT)
    first, second = model["A"].reshape(2, 16)
    assert not np.array_equal(first, second)
    np.testing.assert_allclose(model.some("r", model["D"]), model["B"], atol=0.02)


def interrupt(train, share, **options):
    def cancel(step, done):
        if done and done >= share:
            raise CancelledError

    with progress.listening(cancel), pytest.raises(CancelledError):
        train(ENTAILING["all"], **options)


def shares_reported(train, **options):
    shares = []
    with progress.listening(lambda step, done: shares.append(done)):
        model = train(ENTAILING["all"], **options)
    return model, [share for share in shares if share is not None]


@pytest.mark.parametrize("share", [0.25, 0.5, 0.75])
def test_a_resumed_run_equals_an_unbroken_one(train, share):
    unbroken = train(ENTAILING["all"], models=2, steps=20)
    interrupt(train, share, models=2, steps=20)
    resumed, shares = shares_reported(train, models=2, steps=20)
    assert shares[0] == share
    assert resumed.report == unbroken.report
    assert np.array_equal(resumed.arrays.vectors.memberships, unbroken.arrays.vectors.memberships)
    assert np.array_equal(resumed.arrays.degrees, unbroken.arrays.degrees)


def test_a_checkpoint_of_another_run_or_a_damaged_one_is_ignored(train, tmp_path):
    interrupt(train, 0.5, steps=4)
    assert shares_reported(train, steps=4, seed=1)[1][0] == 0
    path = tmp_path / "run.pt"
    path.write_bytes(path.read_bytes()[:200])
    assert shares_reported(train, steps=4)[1][0] == 0


def test_an_ontology_without_axioms_has_a_model(train):
    model = train("", size=None, steps=2)
    assert model.report.satisfaction == {}
    assert model["A"].max() == 1


def test_a_domain_too_small_for_the_individuals_is_refused(train):
    with pytest.raises(OptionError, match="at least 3"):
        train("ObjectPropertyAssertion(:r :a :b)", size=2)


def test_only_training_needs_torch():
    script = (
        "import sys; sys.modules['torch'] = None\n"
        "import ontoloupe.fuzzy.falcon.interpretation; print('queries work')\n"
        "import ontoloupe.fuzzy.falcon.training"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "queries work" in result.stdout
    assert "FALCON needs the extra 'learn'" in result.stderr
