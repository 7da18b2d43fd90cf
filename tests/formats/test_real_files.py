"""Released ontologies: against other readers, and one release against itself in another syntax."""

import tarfile

import obonet
import owlready2
import pytest

from ontoloupe.formats.reading import read_document
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.identifiers import expand


def named_subclasses(document):
    pairs = (axiom.arguments for axiom in document.axioms if axiom.kind == "SubClassOf")
    return {pair for pair in pairs if all(isinstance(end, str) for end in pair)}


def logic(document):
    return {(axiom.kind, axiom.arguments) for axiom in document.axioms}


def texts(document, iris):
    wanted = {v.LABEL, v.DEFINITION, v.EXACT_SYNONYM, v.RELATED_SYNONYM, v.XREF, v.IN_SUBSET}
    return {
        (iri, a.property, a.value, frozenset(a.annotations))
        for iri in iris
        for a in document.annotations[iri]
        if a.property in wanted
    }


def test_hpo_agrees_with_obonet(hpo_file):
    document = read_document(hpo_file)
    terms = obonet.read_obo(hpo_file, ignore_obsolete=False).nodes
    assert {
        (iri, a.value.text)
        for iri in document.declared["Class"]
        for a in document.annotations[iri]
        if a.property == v.LABEL
    } == {(expand(term, {}), tags["name"]) for term, tags in terms.items()}
    assert named_subclasses(document) == {
        (expand(term, {}), expand(parent, {}))
        for term, tags in terms.items()
        for parent in tags.get("is_a", ())
    }
    assert not document.skipped


def test_pizza_agrees_with_owlready2(corpus):
    path = corpus / "ontologies/pizza/pizza.owl"
    document = read_document(path)
    with path.open("rb") as file:
        peer = owlready2.World().get_ontology("urn:pizza").load(fileobj=file, only_local=True)
    assert document.declared["Class"] == {concept.iri for concept in peer.classes()}
    assert {pair for pair in named_subclasses(document) if v.THING not in pair} == {
        (concept.iri, parent.iri)
        for concept in peer.classes()
        for parent in concept.is_a
        if isinstance(parent, owlready2.ThingClass) and parent is not owlready2.Thing
    }
    assert {frozenset(terms) for kind, terms in logic(document) if kind == "DisjointClasses"} == {
        frozenset(concept.iri for concept in group.entities) for group in peer.disjoint_classes()
    }


@pytest.mark.parametrize(
    ("obo", "owl"),
    [("so/so.obo.gz", "so/so.owl.gz"), ("po/po.obo.gz", "po/po.from-obo.owl.gz")],
)
def test_obo_and_its_owl_release_agree(corpus, obo, owl):
    ours, theirs = (read_document(corpus / "ontologies" / name) for name in (obo, owl))
    assert logic(ours) == logic(theirs)
    assert texts(ours, ours.declared["Class"]) == texts(theirs, ours.declared["Class"])


@pytest.mark.parametrize(
    "names",
    [
        ("ontologies/pizza/pizza.owl", "formats/pizza/pizza.ttl"),
        *(
            (
                "ontologies/schemaorg/schemaorg-current-https.ttl.gz",
                f"formats/schemaorg/schemaorg-current-https.{suffix}.gz",
            )
            for suffix in ("rdf", "nt", "nq", "jsonld")
        ),
    ],
)
def test_the_syntaxes_of_rdf_agree(corpus, names):
    first, second = (read_document(corpus / name) for name in names)
    assert set(first.axioms) == set(second.axioms)
    assert first.declared == second.declared


def test_every_owl2_construct_is_held(corpus, tmp_path):
    with tarfile.open(corpus / "formats/conformance/owl2-constructs.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    paths = sorted(tmp_path.glob("*/owl-rdf/*.owl"))
    assert len(paths) > 100
    skipped = {kind for path in paths for kind in read_document(path).skipped}
    assert skipped == {"SWRL rule", "annotation on a declaration"}
