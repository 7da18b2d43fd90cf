import json

import pyoxigraph
import pytest

import ontoloupe
from ontoloupe.errors import InconsistentError, NoAnswerError
from ontoloupe.reasoning import process
from tests.reasoning import hermit
from tests.samples import PREFIXES, labels

SOME_WHEEL = "[ a owl:Restriction ; owl:onProperty :has ; owl:someValuesFrom :Wheel ]"
CLASSES = "".join(f":{name} a owl:Class . " for name in ["Land", "Sea", "Air", "Duck", "Duckling"])
AMPHIBIAN = f"""{PREFIXES}{CLASSES}
    [] a owl:AllDisjointClasses ; owl:members ( :Land :Sea :Air ) .
    :Duck rdfs:subClassOf :Land , :Sea ; rdfs:label "duck boat" .
    :Duckling rdfs:subClassOf :Duck ."""
CART = f"""{PREFIXES} :has a owl:ObjectProperty . :Wheel a owl:Class .
    :Wheeled a owl:Class ; owl:equivalentClass {SOME_WHEEL} .
    :Cart a owl:Class ; rdfs:subClassOf {SOME_WHEEL} ."""


def test_unsatisfiable_classes_are_explained_in_labels(run, write):
    result = run("check", write("a.ttl", AMPHIBIAN), "--format", "json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["consistent"]) == (1, True)
    duck, duckling = answer["unsatisfiable"]
    assert (duck["id"], set(duck["explanation"].split("; "))) == (
        "toy:Duck",
        {"'duck boat' SubClassOf Land", "'duck boat' SubClassOf Sea", "Land DisjointWith Sea"},
    )
    assert (
        duckling["explanation"] == "Duckling SubClassOf 'duck boat'; 'duck boat' is unsatisfiable"
    )


def test_an_inconsistency(write):
    path = write("a.ttl", AMPHIBIAN + ":donald a :Duck .")
    result = ontoloupe.open(path).check()
    assert result.consistent is False
    assert "donald" in result[0].explanation
    with pytest.raises(InconsistentError):
        ontoloupe.add(path, reason=True)


def test_no_conflict(run, garden_file):
    result = run("check", garden_file)
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "No conflict found.\n")


@pytest.mark.parametrize(
    "link",
    [
        ":in owl:inverseOf :has . :in rdfs:range :Sea .",
        ":has rdfs:subPropertyOf :holds . :holds a owl:ObjectProperty ; rdfs:domain :Sea .",
    ],
)
def test_the_property_hierarchy_counts_where_it_can_matter(turtle, link):
    toy = turtle(f"""{CLASSES} :has a owl:ObjectProperty . :in a owl:ObjectProperty . {link}
        :Land owl:disjointWith :Sea . :Duck rdfs:subClassOf :Land , {SOME_WHEEL} .""")
    assert labels(toy.check()) == ["Duck"]


def test_iris_that_other_tools_refuse(write):
    stanzas = "[Term]\nid: A:x|y\ndisjoint_from: A:2\nis_a: A:2\n\n[Term]\nid: A:2\n"
    assert [conflict.id for conflict in ontoloupe.open(write("a.obo", stanzas)).check()] == [
        "A:x|y"
    ]


def test_a_time_out_is_unknown(run, garden_file):
    result = run("check", garden_file, "--time-limit", 0.001, "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["consistent"]) == (3, None)
    assert run("add", garden_file, "--reason", "--time-limit", 0.001).exit_code == 3
    assert not ontoloupe.open(garden_file).info.inferred


def test_without_the_reasoner_all_else_works(garden, garden_file, monkeypatch):
    monkeypatch.setattr(process, "find_spec", lambda _: None)
    assert (garden.check().consistent, len(garden.query("leaf", k=1))) == (None, 1)
    with pytest.raises(NoAnswerError, match="not installed"):
        ontoloupe.add(garden_file, reason=True)


def test_an_entry_keeps_its_inferred_hierarchy_until_told_otherwise(write):
    path = write("cart.ttl", CART)
    assert labels(ontoloupe.open(path)["Cart"].parents) == []
    assert labels(ontoloupe.add(path, reason=True)["Cart"].parents) == ["Wheeled"]
    path.write_text(CART + ":Barrow rdfs:subClassOf :Cart .")
    cart = ontoloupe.open(path)
    assert {hit.label for hit in cart.query("Wheeled") if hit.exact} == {"Cart", "Barrow"}
    assert cart["Cart"].axioms == ["Cart SubClassOf has some Wheel"]
    assert labels(ontoloupe.add(path, reason=False)["Cart"].parents) == []


@hermit.needs_java
def test_all_disjoint_classes_in_rdf_xml_agrees_with_hermit(tmp_path):
    path = tmp_path / "a.owl"
    triples = pyoxigraph.parse(AMPHIBIAN, pyoxigraph.RdfFormat.TURTLE)
    pyoxigraph.serialize(triples, path, pyoxigraph.RdfFormat.RDF_XML)
    found = {conflict.iri for conflict in ontoloupe.open(path).check()}
    assert len(found) == 2
    assert found == hermit.classify(path)[0]


@hermit.needs_java
@pytest.mark.parametrize(
    ("entry", "files", "conflicts"),
    [
        ("ontologies/pizza/pizza.owl", "pizza.owl", 2),
        ("alignment/top-level/dolce-lite.owl", "dolce-lite.owl", 0),
        ("ontologies/lkif-core/lkif-extended.owl", "*.owl", 0),
    ],
)
def test_real_ontologies_agree_with_hermit(corpus, entry, files, conflicts):
    unsatisfiable, ancestors = hermit.classify(*(corpus / entry).parent.glob(files))
    ours = ontoloupe.add(corpus / entry, reason=True)
    result = ours.check()
    assert (result.consistent, len(result)) == (True, conflicts)
    assert {conflict.iri for conflict in result} == unsatisfiable
    found = {
        c.iri: {a.iri for a in [c, *c.ancestors, *c.equivalents]}
        for c in ours
        if c.iri in ancestors
    }
    assert len(found) > 30
    assert found == {iri: ancestors[iri] for iri in found}
