"""Makes a SKOS thesaurus a class hierarchy, in whichever syntax it came.

`skos:related` stays an annotation. As a restriction it would pass down to narrower concepts,
which SKOS does not say.
"""

from ontoloupe.formats.canonical import AxiomSet
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Axiom, Literal
from ontoloupe.ontology.document import Document

_CONCEPT = v.SKOS + "Concept"
_UPWARD = {v.SKOS + "broader", v.SKOS + "broaderTransitive"}
_LINKS = _UPWARD | {v.SKOS + "narrower", v.SKOS + "narrowerTransitive"}


def concepts_to_classes(document: Document) -> None:
    """An OWL ontology with a few concepts among its classes is no thesaurus, and stays as it is."""
    classes = document.declared.get("Class", set())
    concepts = _typed_concepts(document.axioms)
    if not classes:
        # SKOS makes a concept of whatever has a broader or narrower one.
        concepts |= {
            subject
            for subject, annotations in document.annotations.items()
            if not subject.startswith("_:") and any(a.property in _LINKS for a in annotations)
        }
    if len(concepts) <= len(classes - concepts - {_CONCEPT}):
        return
    axioms = AxiomSet()
    for axiom in document.axioms:
        if not _absorb(axiom, concepts, document):
            axioms.add(axiom.kind, axiom.arguments, axiom.annotations)
    for concept in sorted(concepts & document.annotations.keys()):
        annotations = document.annotations[concept]
        annotations[:] = [a for a in annotations if not _link(concept, a, axioms, document)]
    document.axioms = axioms.to_list()
    document.declared["Class"] = (classes - {_CONCEPT}) | concepts
    document.declared["NamedIndividual"] -= concepts


def _typed_concepts(axioms: list[Axiom]) -> set[str]:
    """The named instances of skos:Concept and of its direct subclasses."""
    assertions = [axiom.arguments for axiom in axioms if axiom.kind == "ClassAssertion"]
    if not assertions:
        return set()
    inclusions = (axiom.arguments for axiom in axioms if axiom.kind == "SubClassOf")
    types = {_CONCEPT, *(lower for lower, upper in inclusions if upper == _CONCEPT)}
    found = {str(individual) for kind, individual in assertions if kind in types}
    return {iri for iri in found if not iri.startswith("_:")}


def _absorb(axiom: Axiom, concepts: set[str], document: Document) -> bool:
    """Restate a fact about a concept as befits a class, and say whether the axiom was one."""
    match axiom.kind, axiom.arguments:
        case "ClassAssertion", (kind, str(subject)) if kind == _CONCEPT and subject in concepts:
            if axiom.annotations:
                document.skipped["annotation on a declaration"] += len(axiom.annotations)
            document.restated.append(axiom)
            return True
        case (
            "ObjectPropertyAssertion" | "DataPropertyAssertion",
            (str(predicate), str(subject), str() | Literal() as value),
        ) if subject in concepts:
            document.annotations[subject].append(Annotation(predicate, value, axiom.annotations))
            return True
    return False


def _link(concept: str, annotation: Annotation, axioms: AxiomSet, document: Document) -> bool:
    """Take an annotation as an edge of the hierarchy, and say whether it was one."""
    other = annotation.value
    if annotation.property not in _LINKS or not isinstance(other, str):
        return False
    pair = (concept, other) if annotation.property in _UPWARD else (other, concept)
    axioms.add("SubClassOf", pair, annotation.annotations)
    fact = annotation.property, concept, other
    document.restated.append(Axiom("ObjectPropertyAssertion", fact, annotation.annotations))
    return True
