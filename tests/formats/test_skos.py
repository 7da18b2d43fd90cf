import pytest

from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation
from ontoloupe.ontology.model import Model
from tests.formats.notation import axioms

PREFIXES = f"@prefix : <urn:> . @prefix skos: <{v.SKOS}> . @prefix owl: <{v.OWL}> .\n"


@pytest.mark.parametrize(
    "link",
    [
        ":box skos:broader :kite .",
        ":kite skos:narrower :box .",
        ":box skos:broaderTransitive :kite . :kite skos:narrowerTransitive :box .",
        "skos:broader a owl:ObjectProperty . :box skos:broader :kite .",
    ],
)
def test_concepts_are_classes(read, link):
    document = read(
        f"{PREFIXES}:kite a skos:Concept . :box a skos:Concept ; skos:related :wind . {link}"
    )
    assert axioms(document) == ["SubClassOf(box kite)"]
    assert document.declared["Class"] == {"urn:box", "urn:kite"}
    assert not document.declared["NamedIndividual"]
    assert document.annotations["urn:box"] == [Annotation(v.SKOS + "related", "urn:wind")]


def test_an_owl_ontology_is_no_thesaurus(read):
    document = read(
        f"{PREFIXES}:kite a owl:Class . :tail a owl:Class ; skos:broader :kite . :x a skos:Concept."
    )
    assert axioms(document) == ["ClassAssertion(Concept x)"]


def test_uat(corpus, read):
    model = Model.of(read((corpus / "ontologies/skos/UAT.rdf.gz").read_bytes()))
    assert (len(model.concepts), len(model.obsolete)) == (2275, 97)
