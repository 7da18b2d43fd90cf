from collections import Counter

import numpy as np
import pytest

from ontoloupe.alignment.matching.matcher import match
from ontoloupe.alignment.matching.search import nearest_vectors
from ontoloupe.formats.oaei import read_alignment
from ontoloupe.ontology.mappings import CONFIDENT, EQUIVALENT_CLASS, EQUIVALENT_PROPERTY, Mapping
from tests.alignment.sides import side_of
from tests.samples import PREFIXES

A, B = "https://example.org/a#", "https://example.org/b#"
OBO_IN_OWL = "@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> ."


@pytest.fixture
def matched(write):
    """Matches two Turtle bodies, in each of which `x:` is its own namespace."""

    def run(source, target, encoder=None, decided=()):
        files = [
            write(f"{name}.ttl", f"{PREFIXES}{OBO_IN_OWL} @prefix x: <{namespace}> .\n{body}")
            for name, namespace, body in (("a", A, source), ("b", B, target))
        ]
        return match(*map(side_of, files), encoder=encoder, decided=decided)

    return run


def classes(*labels):
    return "".join(f'x:c{n} a owl:Class ; rdfs:label "{text}" .\n' for n, text in enumerate(labels))


def pairs(mappings):
    return {(m.subject.removeprefix(A), m.object.removeprefix(B)) for m in mappings}


def by_chance(texts):
    vectors = np.random.default_rng(0).normal(size=(len(texts), 64))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Wheel_of_the_Car", "car wheels"),
        ("colour centre", "ColorCenter"),
        ("BillOfLading", "bill of lading"),
        ("second gear", "Gear II"),
        ("Größe", "grösse"),
        ("Насос", "насос"),
        ("离心泵", "离心泵"),
    ],
)
def test_spellings_of_one_name_match(matched, one, other):
    (mapping,) = matched(classes(one, "anchor"), classes("rope", other)).mappings
    assert (mapping.subject, mapping.predicate, mapping.object) == (
        A + "c0",
        EQUIVALENT_CLASS,
        B + "c1",
    )
    assert mapping.reason == f"Same name: “{one}” and “{other}”."


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("drive shaft 1", "drive shaft 2"),
        ("vitamin A", "vitamin D"),
        ("CD4+ cell", "CD8- cell"),
        ("review", "reviewer of papers"),
    ],
)
def test_a_telling_difference_does_not_match(matched, one, other):
    assert not matched(classes(one), classes(other)).mappings


def test_words_that_tell_siblings_apart_do_not_match(matched):
    known = ["port light", "starboard light", "port rail", "starboard rail"]
    found = matched(
        classes(*known, "port main deck winch"), classes(*known, "starboard main deck winch")
    )
    assert pairs(found.mappings) == {(f"c{n}", f"c{n}") for n in range(4)}


def test_synonymous_words_are_learned_from_other_names(matched):
    source, target = classes("lorry driver", "lorry park", "lorry"), classes("truck driver", "bus")
    assert not matched(classes("lorry driver"), target).mappings
    taught = 'x:c1 skos:altLabel "truck park" . x:c2 skos:altLabel "truck" .'
    (mapping,) = matched(source + taught, target).mappings
    assert pairs([mapping]) == {("c0", "c0")}
    assert "taking “lorry” as “truck”" in mapping.reason


def test_an_abbreviation_alone_is_no_match(matched):
    source = classes("dinitrotoluene", "water") + 'x:c0 oio:hasRelatedSynonym "DNT" .'
    target = classes("immature thymocyte", "neuron") + 'x:c0 oio:hasRelatedSynonym "DNT" .'
    assert pairs(matched(source, target).mappings) == set()


def test_a_label_in_another_language_matches(matched):
    source = 'x:a a owl:Class ; rdfs:label "pump"@en, "Kreiselpumpe"@de .'
    assert pairs(matched(source, classes("Ventil", "Kreiselpumpe")).mappings) == {("a", "c1")}


def test_neighbours_choose_between_namesakes(matched):
    source = classes("crane", "bird", "crane", "machine")
    source += "x:c0 rdfs:subClassOf x:c1 . x:c2 rdfs:subClassOf x:c3 ."
    target = classes("crane", "bird", "crane", "machine")
    target += "x:c2 rdfs:subClassOf x:c1 . x:c0 rdfs:subClassOf x:c3 ."
    found = matched(source, target)
    assert pairs(found.mappings) == {("c0", "c2"), ("c2", "c0"), ("c1", "c1"), ("c3", "c3")}
    assert pairs(found.alternatives) >= {("c0", "c0"), ("c2", "c2")}
    assert any("above them: “bird” and “bird”" in m.reason for m in found.mappings)


def test_a_match_that_would_be_unsatisfiable_is_only_an_alternative(matched):
    source = classes("person", "chair") + "x:c1 rdfs:subClassOf x:c0 ."
    target = classes("human", "chair", "furniture")
    target += "x:c1 rdfs:subClassOf x:c2 . x:c0 owl:disjointWith x:c2 ."
    assert pairs(matched(source, target).mappings) == {("c1", "c1")}
    accepted = Mapping(A + "c0", EQUIVALENT_CLASS, B + "c0", decision="accepted")
    found = matched(source, target, decided=[accepted])
    assert not found.mappings
    assert "which are disjoint" in found.alternatives[0].reason


def test_decisions_hold_and_support_their_neighbours(matched):
    source = classes("vessel", "mast", "keel", "ship") + "x:c1 rdfs:subClassOf x:c0 ."
    target = classes("ship", "mast", "keel") + "x:c1 rdfs:subClassOf x:c0 ."
    before = {m.subject: m for m in matched(source, target).mappings}
    decided = [
        Mapping(A + "c0", "skos:exactMatch", B + "c0", decision="accepted"),
        Mapping(B + "c2", EQUIVALENT_CLASS, A + "c2", decision="rejected"),
    ]
    found = matched(source, target, decided=decided)
    assert len(before) == 3
    assert pairs(found.mappings + found.alternatives) == {("c1", "c1")}
    assert found.mappings[0].confidence > before[A + "c1"].confidence


def test_shared_and_vocabulary_classes_are_not_mapped(matched):
    shared = ":Pump a owl:Class . oio:Synonym a owl:Class . x:Piston rdfs:subClassOf :Pump ."
    found = matched(shared + classes("pump"), shared + classes("synonym"))
    assert pairs(found.mappings + found.alternatives) == {("Piston", "Piston")}
    assert found.mappings[0].confidence >= CONFIDENT


def test_serial_numbers_do_not_match_but_a_cross_reference_does(matched):
    source = f'x:C001 a owl:Class ; oio:hasDbXref "{B}C002" . x:C002 a owl:Class .'
    (mapping,) = matched(source, "x:C001 a owl:Class . x:C002 a owl:Class .").mappings
    assert pairs([mapping]) == {("C001", "C002")}
    assert "cross-reference" in mapping.reason


def test_properties_need_a_fitting_kind_domain_and_range(matched):
    def body(*properties):
        return classes("ship", "sailor", "port") + "".join(
            f"x:{name} a owl:{kind}Property ; rdfs:domain x:{domain} ; rdfs:range {range_} .\n"
            for name, kind, domain, range_ in properties
        )

    source = body(
        ("hasCaptain", "Object", "c0", "x:c1"),
        ("serves", "Object", "c1", "x:c0"),
        ("name", "Datatype", "c0", "rdfs:Literal"),
        ("flag", "Datatype", "c0", "rdfs:Literal"),
    )
    target = body(
        ("captain", "Object", "c0", "x:c1"),
        ("serves", "Object", "c0", "x:c2"),
        ("has_a_name", "Datatype", "c0", "rdfs:Literal"),
        ("flag", "Object", "c0", "x:c2"),
    )
    found = [m for m in matched(source, target).mappings if m.predicate == EQUIVALENT_PROPERTY]
    assert pairs(found) == {("hasCaptain", "captain"), ("name", "has_a_name")}


def test_properties_with_no_domain_match_by_name(matched):
    found = matched("x:partOf a owl:ObjectProperty .", "x:is_part_of a owl:ObjectProperty .")
    assert pairs(found.mappings) == {("partOf", "is_part_of")}


def test_the_encoder_finds_what_strings_cannot(matched):
    def encoder(texts):
        meanings = [text.replace("physician", "doctor") for text in texts]
        distinct = sorted(set(meanings))
        return np.eye(len(distinct))[[distinct.index(meaning) for meaning in meanings]]

    sides = classes("nurse", "physician"), classes("doctor", "porter")
    assert not matched(*sides).mappings
    assert pairs(matched(*sides, encoder=encoder).mappings) == {("c1", "c0")}


@pytest.mark.parametrize("encoder", [None, by_chance])
@pytest.mark.parametrize(
    "body", ["x:o a owl:Ontology .", classes("?"), classes("the"), "x:n0001 a owl:Class ."]
)
def test_next_to_nothing_matches_nothing(matched, body, encoder):
    assert not matched(body, classes("pump"), encoder=encoder).mappings
    assert not matched(classes("pump"), body, encoder=encoder).mappings
    assert len(matched(body, body, encoder=encoder).mappings) == (body == classes("the"))


def test_the_clustered_search_finds_nearly_every_nearest_vector():
    rng = np.random.default_rng(0)
    targets = by_chance(range(5000))
    queries = targets[:500] + rng.normal(scale=0.05, size=(500, 64))
    rows, columns, cosines = nearest_vectors(queries, targets, 1)
    assert np.mean(columns == (queries @ targets.T).argmax(axis=1)[rows]) > 0.95
    assert np.allclose(cosines, np.vecdot(queries[rows], targets[columns]))


def test_anatomy_without_a_model(corpus, open_shared):
    folder = corpus / "alignment" / "anatomy"
    sides = [open_shared(folder / f"{name}.owl.gz").index.side() for name in ("mouse", "human")]
    found = match(*sides, encoder=None)
    mapped, reference = pairs(found.mappings), pairs(read_alignment(folder / "reference.rdf.gz"))
    assert 2 * len(mapped & reference) / (len(mapped) + len(reference)) >= 0.89
    confident = pairs(m for m in found.mappings if m.confidence >= CONFIDENT)
    assert len(confident & reference) / len(confident) >= 0.95
    assert len({end for pair in mapped for end in pair}) == 2 * len(found.mappings)
    confidences = [m.confidence for m in found.mappings]
    assert confidences == sorted(confidences, reverse=True)
    assert mapped.isdisjoint(pairs(found.alternatives))
    assert max(Counter(m.subject for m in found.alternatives).values()) <= 3
