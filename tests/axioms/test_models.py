from dataclasses import replace

import numpy as np
import pytest

from ontoloupe.axioms.candidates import THING
from ontoloupe.axioms.equivalents import with_equivalents
from ontoloupe.axioms.features import Features
from ontoloupe.axioms.models import Options, cross_validate, predict, split_groups, train
from ontoloupe.axioms.similarity import Lineage
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.errors import OptionError

TREES = "".join(
    f":{top} a owl:Class . :{top}{n} a owl:Class; rdfs:subClassOf :{top} . "
    for top in "ABC"
    for n in range(6)
)


@pytest.fixture
def content(turtle):
    return turtle(TREES).index.content()


@pytest.fixture
def scored(content):
    """Each pair once: 3 where the classes are in different trees, and otherwise -1."""
    tree = np.array([concept.label()[0] for concept in content.concepts])
    pairs = np.column_stack(np.triu_indices(len(tree), 1))
    return pairs, np.where(tree[pairs[:, 0]] != tree[pairs[:, 1]], 3.0, -1.0)


@pytest.mark.parametrize("task", ["regression", "classification"])
@pytest.mark.parametrize("learner", ["forest", "knn"])
@pytest.mark.parametrize("method", ["auto", "paper"])
def test_predicts_held_out_axioms_on_the_training_scale(content, scored, method, learner, task):
    pairs, scores = scored
    held = np.arange(len(pairs)) % 4 == 0
    options = Options(method, learner, task)
    trained = train(content, "disjoint", pairs[~held], scores[~held], options, trees=20)
    predicted = predict(content, trained, pairs[held])
    assert np.mean((predicted > 1) == (scores[held] > 1)) > 0.9
    assert predicted == pytest.approx(predict(content, trained, pairs[held, ::-1]))
    strange = predict(content, trained, np.array([[-2, 0], [0, THING], [-2, -3], [THING, THING]]))
    assert ((strange >= -1) & (strange <= 3)).all()
    assert predict(content, trained, pairs[:0]).shape == (0,)


@pytest.mark.parametrize("as_if_new", [False, True])
@pytest.mark.parametrize("kind", ["subclass", "disjoint"])
def test_an_axioms_own_score_never_reaches_its_features(content, scored, kind, as_if_new):
    others = np.delete(scored[0], 30, axis=0)
    axiom = scored[0][30:31]
    copies = np.vstack([axiom, axiom, axiom[:, ::-1] if kind == "disjoint" else axiom])
    scores = np.linspace(0, 1, len(others))

    def encoded(pairs, scores):
        features = Features(content, Lineage(content.hierarchy), kind, pairs, scores)
        return features.encode(axiom, as_if_new)

    for own in (0.0, 1.0):
        found = encoded(np.vstack([others, copies]), np.append(scores, [own] * 3))
        np.testing.assert_allclose(found, encoded(others, scores), atol=1e-6)


@pytest.mark.parametrize("method", ["auto", "paper"])
def test_a_model_survives_renumbering(content, scored, turtle, method):
    pairs, scores = scored
    trained = train(content, "disjoint", pairs, scores, Options(method), trees=5)
    later = turtle(TREES + ":0 a owl:Class .").index.content()
    assert later.concepts[1].iri == content.concepts[0].iri
    moved = predict(later, replace(trained, pairs=pairs + 1), pairs + 1)
    assert moved == pytest.approx(predict(content, trained, pairs))


@pytest.mark.parametrize(("noise", "metric"), [(0, "f1"), (0.1, "rmse")])
def test_cross_validation_beats_the_baseline(content, scored, noise, metric):
    pairs, scores = scored
    scores = scores + noise * np.random.default_rng(0).normal(size=len(scores))
    rows = cross_validate(content, "disjoint", pairs, scores, Options())
    assert [row["split"] for row in rows] == ["random", "left-hand class"]
    for row in rows:
        assert row["metric"] == metric
        assert (row["model"] > row["baseline"]) == (metric == "f1")


@pytest.mark.parametrize("split", ["random", "left-hand class"])
def test_splits_keep_mirrored_axioms_together(split):
    first, other, mirrored = split_groups("disjoint", np.array([[0, 1], [2, 3], [1, 0]]), split)
    assert first == mirrored != other


@pytest.mark.parametrize("method", ["auto", "paper"])
@pytest.mark.parametrize("task", ["regression", "classification"])
def test_one_axiom_is_enough_to_train_but_not_to_validate(content, method, task):
    axioms = (content, "subclass", np.array([[1, 0]]), np.array([0.7]), Options(method, task=task))
    assert predict(content, train(*axioms, trees=2), np.array([[2, 3]])) == [0.7]
    assert cross_validate(*axioms) == []


@pytest.mark.parametrize("wrong", [{"method": "best"}, {"dimensions": 0}, {"seed": -1}])
def test_bad_options_are_refused(wrong):
    with pytest.raises(OptionError, match=next(iter(wrong))):
        Options(**wrong)


def test_a_class_named_only_as_an_equivalent_stands_where_its_twin_does(turtle):
    own = turtle(TREES + ":A owl:equivalentClass <http://schema.org/Place> .").index.content()
    content = with_equivalents(own)
    assert content.concepts[:-1] == own.concepts
    assert content.concepts[-1].iri == "http://schema.org/Place"
    pairs = np.array([(number, len(own.concepts)) for number in range(len(own.concepts))])
    expected = [concept.label().startswith("A") for concept in own.concepts]
    assert Taxonomy.of(content).is_under(pairs).tolist() == expected
