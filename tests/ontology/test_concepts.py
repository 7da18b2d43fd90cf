import obonet
import pytest

import ontoloupe
from tests.samples import ids, labels


def test_hpo_agrees_with_obonet(hpo, hpo_file):
    graph = obonet.read_obo(hpo_file)
    assert len(hpo) == len(graph) == 19_034
    for concept in hpo:
        term = graph.nodes[concept.id]
        assert concept.label == term["name"]
        # obonet keeps an is_a that another one implies.
        implied = set(term.get("is_a", [])) - set(ids(concept.parents))
        assert set(ids(concept.parents)) <= set(term.get("is_a", []))
        assert not implied or implied <= set(ids(concept.ancestors))


def test_a_concept_has_its_texts(garden):
    leaf = garden["G:3"]
    assert (leaf.iri, leaf.label) == ("http://purl.obolibrary.org/obo/G_3", "leaf")
    assert leaf.definition == "A flat green organ of the shoot."
    assert [(s.text, s.scope) for s in leaf.synonyms] == [
        ("foliage leaf", "exact"),
        ("frond", "narrow"),
    ]
    assert (leaf.xrefs, leaf.subsets, leaf.alt_ids) == (("BOT:77",), ("edible",), ["G:30"])
    assert [(e.relation.label, e.object.label) for e in leaf.relations] == [("part of", "shoot")]
    assert set(leaf.axioms) == {
        "leaf SubClassOf 'plant structure'",
        "leaf SubClassOf 'part of' some shoot",
    }


def test_counts(garden):
    info = garden.info
    assert (info.version, info.classes, info.obsolete_classes) == ("2027-01-01", 9, 3)
    assert (info.roots, info.depth, info.object_properties) == (2, 2, 2)
    assert info.axioms["SubClassOf"] == 10
    assert info.axioms["TransitiveObjectProperty"] == 1


def test_a_loop_is_one_group_and_is_reported(turtle):
    toy = turtle("""
        :Top a owl:Class . :A a owl:Class ; rdfs:subClassOf :B , :Top .
        :B a owl:Class ; rdfs:subClassOf :A . :Low a owl:Class ; rdfs:subClassOf :B .""")
    assert ids(toy["B"].parents) == ["toy:Top"]
    assert ids(toy["A"].equivalents) == ["toy:B"]
    assert ids(toy["Low"].ancestors) == ["toy:A", "toy:B", "toy:Top"]
    assert toy["Top"].descendant_count == 3
    [warning] = toy.info.warnings
    assert "loop" in warning
    assert "toy:A, toy:B" in warning


def test_parents_come_from_definitions_and_are_the_nearest(turtle):
    toy = turtle("""
        :Tool a owl:Class . :Saw a owl:Class ; rdfs:subClassOf :Tool , owl:Thing .
        :Fretsaw a owl:Class ; rdfs:subClassOf :Tool ; owl:equivalentClass [ owl:intersectionOf (
            :Saw [ a owl:Restriction ; owl:onProperty :cuts ; owl:someValuesFrom :Tool ] ) ] .""")
    assert labels(toy["Fretsaw"].parents) == ["Saw"]
    assert labels(toy.roots) == ["Tool"]
    assert "Fretsaw SubClassOf Tool" in toy["Fretsaw"].axioms


def test_an_undeclared_parent_counts_and_is_reported(write):
    path = write("cut.obo", "format-version: 1.2\n\n[Term]\nid: A:1\nname: one\nis_a: B:2\n")
    with pytest.warns(ontoloupe.errors.OntoloupeWarning, match="Undeclared.*B:2"):
        [parent] = ontoloupe.open(path)["one"].parents
    assert (parent.label, parent.declared) == ("B:2", False)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["cup", "grey mug", "Krug", "saucer", "Tea Pot"]),
        ("de-AT", ["Tasse", "grey mug", "Krug", "Untertasse", "Tea Pot"]),
    ],
)
def test_labels_follow_the_language(turtle, language, expected):
    toy = turtle(
        """:A a owl:Class ; rdfs:label "Tasse"@de , "cup"@en , "tasse"@fr .
        :B a owl:Class ; rdfs:label "bol"@fr , "grey mug"@en-GB .
        :C a owl:Class ; rdfs:label "Krug"@de .
        :D a owl:Class ; rdfs:label "Untertasse"@de , "saucer" .
        :TeaPot a owl:Class .""",
        language=language,
    )
    assert labels(toy) == expected


def test_every_concept_has_a_curie_of_its_own_that_finds_it(turtle):
    toy = turtle("""
        <https://one.example/terms#Pen> a owl:Class . <https://two.example/terms#Pen> a owl:Class .
        <http://purl.obolibrary.org/obo/NCBITaxon_9606> a owl:Class .
        <http://purl.obolibrary.org/obo/APOLLO_SV_0001> a owl:Class .
        <https://one.example/a(b)> a owl:Class . <urn:x:y> a owl:Class .""")
    assert {"terms:Pen", "terms2:Pen", "NCBITaxon:9606", "APOLLO_SV:0001"} < set(ids(toy))
    for concept in toy:
        assert toy[concept.id] == toy[concept.iri] == concept
        assert toy.parse(str(~concept)) == ~concept
