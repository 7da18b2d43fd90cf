import json

import pytest

from ontoloupe.ontology.model import Model
from tests.formats.notation import axioms

NODES = [
    {"id": "urn:a", "type": "CLASS"},
    {"id": "urn:i", "type": "INDIVIDUAL"},
    {"id": "urn:r", "type": "PROPERTY"},
]
SOME = {"propertyId": "urn:r", "fillerId": "urn:c"}


def graphs(**parts):
    return json.dumps({"graphs": [{"nodes": NODES, **parts}]})


def edge(subject, predicate, target):
    return {"edges": [{"sub": f"urn:{subject}", "pred": predicate, "obj": f"urn:{target}"}]}


def definition(*restrictions):
    axiom = {"definedClassId": "urn:a", "genusIds": ["urn:b"], "restrictions": restrictions}
    return {"logicalDefinitionAxioms": [axiom]}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (edge("a", "is_a", "b"), "SubClassOf(a b)"),
        (edge("a", "urn:r", "b"), "SubClassOf(a ObjectSomeValuesFrom(r b))"),
        (edge("r", "is_a", "s"), "SubObjectPropertyOf(r s)"),
        (edge("r", "inverseOf", "s"), "InverseObjectProperties(r s)"),
        (edge("i", "type", "a"), "ClassAssertion(a i)"),
        (edge("i", "urn:r", "j"), "ObjectPropertyAssertion(r i j)"),
        ({"equivalentNodesSets": [{"nodeIds": ["urn:b", "urn:a"]}]}, "EquivalentClasses(a b)"),
        (
            definition(SOME),
            "EquivalentClasses(a ObjectIntersectionOf(b ObjectSomeValuesFrom(r c)))",
        ),
        (definition(None), "SubClassOf(a b)"),
        (
            {"domainRangeAxioms": [{"predicateId": "urn:r", "rangeClassIds": ["urn:a"]}]},
            "ObjectPropertyRange(r a)",
        ),
        (
            {"propertyChainAxioms": [{"predicateId": "urn:r", "chainPredicateIds": ["s", "t"]}]},
            "SubObjectPropertyOf(ObjectPropertyChain(s t) r)",
        ),
    ],
)
def test_axioms(read, parts, expected):
    assert axioms(read(graphs(**parts))) == [expected]


def test_unknown_fields_are_counted_and_nulls_ignored(read):
    document = read(graphs(edges=None, nodes=[{"id": "urn:a", "colour": "red"}]))
    assert document.declared["Class"] == {"urn:a"}
    assert document.skipped == {"OBO Graphs field colour": 1}


def test_so_agrees_with_its_obo_release(corpus, read):
    ours, theirs = (
        Model.of(read((corpus / "ontologies/so" / name).read_bytes()))
        for name in ("so.json.gz", "so.obo.gz")
    )
    for field in ("id", "labels", "definitions", "synonyms", "xrefs", "comments", "subsets"):
        assert [getattr(c, field) for c in ours.concepts] == [
            getattr(c, field) for c in theirs.concepts
        ]
    found, stated = set(axioms(ours.document)), set(axioms(theirs.document))
    assert found <= stated
    assert not any(axiom.startswith(("SubClassOf", "Equivalent")) for axiom in stated - found)
