"""Released ontologies in OWL's own syntaxes: against their RDF/XML and the OWL API's counts."""

import pytest

from benchmarks.owl_constructs import ARCHIVE, differences, statements
from ontoloupe.formats.reading import read_document
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.model import Model

PIZZA = "ontologies/pizza/pizza.owl"
HGNC = "formats/hgnc-genegroup/hgnc.genegroup"


@pytest.mark.parametrize(
    ("reference", "other"),
    [
        (PIZZA, "formats/pizza/pizza.ofn"),
        (PIZZA, "formats/pizza/pizza.owx"),
        (PIZZA, "formats/pizza/pizza.omn"),
        (f"{HGNC}.owl.gz", f"{HGNC}.ofn.gz"),
    ],
)
def test_a_release_is_the_same_as_its_rdf(corpus, reference, other):
    expected, found = read_document(corpus / reference), read_document(corpus / other)
    assert statements(found) == statements(expected)
    assert found.declared["Class"] - {v.THING} == expected.declared["Class"]


def test_each_construct_is_the_same_as_its_rdf(corpus, tmp_path):
    found = differences(corpus / ARCHIVE, tmp_path)
    assert all(len(results) > 120 for results in found.values())
    differing = {(s, stem) for s, results in found.items() for stem in results if results[stem]}
    # These two files do not state what their RDF/XML does.
    assert differing == {
        ("owl-manchester", "annotation_assertion"),
        ("owl-manchester", "gci_and_other_class_relations"),
    }


@pytest.mark.parametrize(
    ("name", "live", "obsolete"),
    [
        ("ontologies/cl/cl-edit.owl.gz", 4593, 282),
        ("ontologies/pizza/pizzaInferred.owl", 99, 0),
        ("formats/owlxml/stato-1.1.owl.gz", 590, 0),
        ("formats/owl2-primer/primer.ofn", 21, 0),
        ("formats/owl2-primer/primer.owx", 21, 0),
        ("formats/oeo-import-closure/edits/oeo-physical.omn.gz", 899, 0),
        ("formats/oeo-import-closure/edits/oeo-shared.omn", 67, 1),
    ],
)
def test_classes_are_counted_as_by_the_owl_api(corpus, name, live, obsolete):
    model = Model.of(read_document(corpus / name))
    assert (len(model.concepts), len(model.obsolete)) == (live, obsolete)
