"""What the names in a reviewed file stand for, in the present release."""

from ontoloupe.api.concept import Concept, Term
from ontoloupe.api.ontology import Ontology
from ontoloupe.errors import ConceptError
from ontoloupe.ontology.identifiers import expand, name_from_iri


def term_in(ontology: Ontology, name: str) -> Term | None:
    """A live concept or its heir, by any name, or a property or individual by IRI or CURIE."""
    records = ontology.index.records
    numbers = records.with_iri(name)
    if numbers and numbers[0] in records.concepts:
        return Concept(ontology, numbers[0])
    try:
        return ontology.resolve(name, offers=False) if name else None
    except ConceptError:
        numbers = numbers or records.with_iri(expand(name, ontology.index.prefixes.namespaces))
        return next((Term(ontology, n) for n in numbers if n not in records.obsolete), None)


def label_of(term: Term | None, name: str) -> str:
    return term.label if term is not None else name_from_iri(name) if "/" in name else name
