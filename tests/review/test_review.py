import csv
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest
import sssom_pydantic

import ontoloupe
from ontoloupe.api.reviewing.runs import kept_reviews
from ontoloupe.errors import FileError, OptionError
from tests.samples import PREFIXES

FOREIGN = """#curie_map:
#  a: https://a.example/
#  b: https://b.example/
#license: https://creativecommons.org/publicdomain/zero/1.0/
#mapping_set_id: https://example.org/set
#mapping_tool: another
subject_id\tpredicate_id\tobject_id\tmapping_justification\tconfidence\tTheirs
a:Dog\tskos:exactMatch\tb:Dog\tsemapv:LexicalMatching\t0.95\t"one, ""two""\"
a:Puppy\tskos:exactMatch\tb:Dog\tsemapv:LexicalMatching\t0.92\t-3
a:Dog\tskos:broadMatch\tb:Tree\tsemapv:LexicalMatching\t0.1\t
a:Animal\tskos:exactMatch\tb:Puppy\tsemapv:LexicalMatching\t0.55\t
a:Tree\tskos:exactMatch\tsssom:NoTermFound\tsemapv:LexicalMatching\t\t
"""
CLASSES = """x:Animal a owl:Class ; owl:disjointWith x:Tree . x:Tree a owl:Class .
    x:Dog a owl:Class ; rdfs:subClassOf x:Animal . x:Puppy a owl:Class ; rdfs:subClassOf x:Dog ."""


@pytest.fixture
def file(write):
    for name in "ab":
        head = f"{PREFIXES} @prefix x: <https://{name}.example/> ."
        ontoloupe.open(write(f"{name}.ttl", head + CLASSES))
    return write("theirs.sssom.tsv", FOREIGN)


@pytest.fixture
def review(file):
    return ontoloupe.open_review(file)


def rows_of(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    return [{k: v for k, v in row.items() if v} for row in csv.DictReader(lines, delimiter="\t")]


def names(items):
    return [f"{item.subject_label} {item.object_label}" for item in items]


def test_filters_and_orders(review):
    assert (review.source.name, review.target.name) == ("a", "b")
    assert names(review.items()) == ["Dog Dog", "Puppy Dog", "Animal Puppy", "Dog Tree"]
    assert names(review.items(order="uncertain"))[:2] == ["Animal Puppy", "Dog Tree"]
    assert names(review.items(text="PUPPY dog")) == ["Puppy Dog"]
    assert names(review.items(type="skos:broadMatch")) == ["Dog Tree"]


def test_decisions_are_valid_sssom_and_all_else_stays(review, file):
    before = rows_of(file)
    dog, puppy, *_ = review.items()
    review.decide(dog.key, "accepted", "https://orcid.org/0000-0002-1825-0097")
    review.decide(puppy.key, "rejected", "=Reviewer")
    review.comment(puppy.key, "too\tyoung")
    (first, second, *_), _, about, errors = sssom_pydantic.read(file, return_errors=True)
    assert (first.justification.identifier, first.predicate_modifier) == (
        "ManualMappingCuration",
        None,
    )
    assert (first.reviewers[0].curie, second.predicate_modifier) == (
        "orcid:0000-0002-1825-0097",
        "Not",
    )
    assert (errors, str(about.id)) == ([], "https://example.org/set")
    (rejected,) = ontoloupe.open_review(file).items(status="rejected")
    assert (rejected.reviewer, rejected.date) == ("=Reviewer", date.today().isoformat())
    assert rejected.comment == "too young"

    review.decide([dog.key, puppy.key], "")
    review.comment(puppy.key, "")
    assert rows_of(file) == before


def test_undo_restores_rows_but_not_over_a_later_decision(review, file):
    before = rows_of(file)
    dog = review.items()[0]
    token = review.add("x:Dog", "rdfs:subClassOf", "Animal", instead_of=dog.key)
    assert review.counts == {"accepted": 1, "rejected": 1, "open": 2, "superseded": 1}
    review.undo(token)
    assert (rows_of(file), review.counts) == (before, {"open": 4})

    token = review.decide(dog.key, "accepted")
    ontoloupe.open_review(file).decide(dog.key, "rejected")
    assert (review.undo(token), review.counts["rejected"]) == ([], 1)


def test_writers_at_once_lose_nothing(file):
    keys = [item.key for item in ontoloupe.open_review(file).items()]
    reviews = [ontoloupe.open_review(file) for _ in keys]

    def work(review, key):
        for turn in range(15):
            review.comment(key, f"{key} {turn}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, reviews, keys))
    assert [item.comment for item in reviews[0].items()] == [f"{key} 14" for key in keys]


def test_a_decision_that_cannot_be_written_is_not_shown(review, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    key = review.items()[0].key
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", full)
        with pytest.raises(FileError, match="No space"):
            review.decide(key, "accepted")
    assert review.counts == {"open": 4}


def test_warnings_follow_what_is_accepted(review):
    def kinds():
        return [[c.kind for c in review.conflicts.of(item)] for item in review.items(status="all")]

    assert kinds() == [[], [], [], []]
    token = review.decide(review.items()[0].key, "accepted")
    assert kinds() == [[], ["many-to-one", "cycle"], ["cycle"], ["unsatisfiable"]]
    review.undo(token)
    assert kinds() == [[], [], [], []]


def test_accepting_many_takes_one_mapping_a_class(review):
    review.decide(review.items()[1].key, "rejected")
    review.accept_from(0.05)
    assert names(review.items(status="accepted")) == ["Dog Dog", "Animal Puppy"]


def test_exports_load_again(review, tmp_path):
    review.decide(review.items()[0].key, "accepted")
    review.export(tmp_path / "links.owl", "owl")
    links = ontoloupe.open(tmp_path / "links.owl")
    assert [c.iri for c in links["https://a.example/Dog"].equivalents] == ["https://b.example/Dog"]
    with pytest.raises(FileError):
        review.export(tmp_path / "a.ttl", "owl")
    lines = [(line.depth, line.label, bool(line.relation)) for line in review.merged.make().lines]
    assert lines == [(0, "Animal", False), (1, "Dog", False), (2, "Dog", True), (2, "Puppy", True)]
    name = review.merged.add()
    review.decide(review.items(text="puppy dog")[0].key, "rejected")
    review.merged.make()
    assert (review.merged.add(), len(ontoloupe.open(name))) == (name, 8)


def test_the_wrong_ontology_is_refused(file, garden):
    with pytest.raises(OptionError, match="--target"):
        ontoloupe.open_review(file, target=garden)


def obo(*terms):
    return "ontology: shed\n" + "".join(f"\n[Term]\nid: {term}\n" for term in terms)


def test_a_rejected_axiom_survives_a_new_run_and_a_new_identifier(write):
    saw = "S:1\nname: hand saw"
    path = write("shed.obo", obo(saw, "S:2\nname: hand saw", "S:4\nname: adze", "S:5\nname: adze"))
    ontoloupe.open(path).reviews.suggest("equivalent")
    review = ontoloupe.open_review(kept_reviews()[0].path)
    review.decide(review.items(text="saw")[0].key, "rejected")

    write(
        "shed.obo",
        obo(saw, "S:0\nname: hand saw\nalt_id: S:2", "S:4\nname: adze", "S:5\nname: adze"),
    )
    ontoloupe.open(path).reviews.suggest("equivalent")
    review = ontoloupe.open_review(kept_reviews()[0].path)
    assert names(review.items()) == ["adze adze"]
    (rejected,) = review.items(status="rejected")
    assert {term.id for term in review.ends(rejected)} == {"S:0", "S:1"}


def test_decisions_rank_the_rest_again(turtle, write):
    ontology = turtle("".join(f":C{n} a owl:Class . " for n in range(12)))
    rows = "".join(f"subclass,toy:C{n},toy:C{n % 2},0.{6 - n % 2},\n" for n in range(2, 12))
    path = write("s.csv", f"type,subject,object,score,decision\n{rows}")
    review = ontoloupe.open_review(path, ontology)
    assert review.items()[0].object == "toy:C0"
    for item in review.items(order="label")[:6]:
        review.decide(item.key, "accepted" if item.object == "toy:C1" else "rejected")
    review.rank_again()
    assert [item.object for item in review.items()] == ["toy:C1"] * 2 + ["toy:C0"] * 2
    assert {item.proposed for item in review.items()} == {0.5, 0.6}

    review.accept_from(0)
    assert ontology.axioms.train(path).record()["rows"] == 10


def test_candidates_are_found_among_the_suggestions(write):
    shed = ontoloupe.open(
        write("shed.obo", obo(*(f"S:{n}\nname: {'ab'[n // 2]} saw" for n in range(4))))
    )
    shed.reviews.suggest("equivalent")
    shed.reviews.score(["S:1 EquivalentTo S:0", "S:0 DisjointWith S:9"])
    review = ontoloupe.open_review(kept_reviews()[0].path)
    assert (len(review.items()), names(review.items(type="candidate"))) == (
        3,
        ["a saw a saw", "a saw S:9"],
    )
    review.decide(review.items(text="S:9")[0].key, "accepted")
    with pytest.raises(OptionError, match="lacks"):
        review.export(review.path.with_name("out.owl"), "owl")
