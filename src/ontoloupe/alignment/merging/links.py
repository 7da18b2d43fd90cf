"""What a mapping asserts, with its provenance."""

from collections.abc import Mapping as Lookup
from dataclasses import dataclass
from typing import Literal as OneOf

from ontoloupe.formats.declarations import complete_declarations
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Axiom, AxiomKind, EntityKind, Literal
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.identifiers import expand
from ontoloupe.ontology.mappings import Mapping

PREFIXES = {
    "sssom": v.SSSOM,
    "semapv": "https://w3id.org/semapv/vocab/",
    "orcid": "https://orcid.org/",
}

Status = OneOf["added", "annotated", "for review", "rejected", "left out", "unknown entity"]

# The axioms for an equivalence and an inclusion. A punned name is taken as its first kind here.
AXIOMS: dict[EntityKind, tuple[AxiomKind | None, AxiomKind | None]] = {
    "Class": ("EquivalentClasses", "SubClassOf"),
    "ObjectProperty": ("EquivalentObjectProperties", "SubObjectPropertyOf"),
    "DataProperty": ("EquivalentDataProperties", "SubDataPropertyOf"),
    "AnnotationProperty": (None, "SubAnnotationPropertyOf"),
    "NamedIndividual": ("SameIndividual", None),
    "Datatype": (None, None),
}


@dataclass
class Link:
    """A mapping, and what becomes of it."""

    mapping: Mapping
    status: Status = "added"
    explanation: str = ""
    axiom: Axiom | None = None

    def settle(self, status: Status, explanation: str) -> None:
        self.status, self.explanation = status, explanation

    @property
    def rank(self) -> tuple[bool, float]:
        """Lower is more trusted. What a person accepted without a figure counts as certain."""
        confidence = self.mapping.confidence
        return self.mapping.decision != "accepted", -(1.0 if confidence is None else confidence)


def entities_of(document: Document) -> Lookup[EntityKind, set[str]]:
    entities = complete_declarations(document)
    entities["Class"] |= {v.THING, v.NOTHING}
    return entities


def axiom_for(mapping: Mapping, kinds: list[EntityKind]) -> Axiom | None:
    """The axiom between entities that are both of these kinds, where OWL has one."""
    if "Property" in mapping.predicate:
        kinds = sorted(kinds, key=lambda kind: "Property" not in kind)
    kind = AXIOMS[kinds[0]][mapping.meaning != "equivalent"]
    pair = mapping.subject, mapping.object
    if kind is None or mapping.meaning == "other":
        return None
    if mapping.meaning == "equivalent":
        return Axiom(kind, tuple(sorted(pair)))
    return Axiom(kind, pair if mapping.meaning == "under" else pair[::-1])


def annotation_for(mapping: Mapping) -> Annotation:
    """A mapping without logic, as a remark on its subject."""
    predicate = expand(mapping.predicate, PREFIXES)
    # OWL's own vocabulary would be read back as an axiom.
    if predicate.startswith((v.OWL, v.RDF, v.RDFS)) and predicate != v.RDFS + "isDefinedBy":
        stated = Annotation(v.SSSOM + "predicate_id", predicate)
        return Annotation(v.RDFS + "seeAlso", mapping.object, (*provenance(mapping), stated))
    return Annotation(predicate, mapping.object, provenance(mapping))


def provenance(mapping: Mapping) -> tuple[Annotation, ...]:
    notes: dict[str, str | Literal] = {}
    if mapping.justification:
        notes[v.SSSOM + "mapping_justification"] = _name_or_text(mapping.justification)
    if mapping.confidence is not None:
        notes[v.SSSOM + "confidence"] = Literal(
            repr(float(mapping.confidence)), "", v.XSD + "double"
        )
    if mapping.reviewer:
        reviewer = _name_or_text(mapping.reviewer)
        notes[v.SSSOM + ("reviewer_id" if isinstance(reviewer, str) else "reviewer_label")] = (
            reviewer
        )
    if mapping.date:
        # As text, because xsd:date is no datatype of OWL 2.
        notes[v.SSSOM + "mapping_date"] = Literal(mapping.date)
    if mapping.reason:
        notes[v.COMMENT] = Literal(mapping.reason)
    return tuple(Annotation(on, value) for on, value in notes.items())


def _name_or_text(value: str) -> str | Literal:
    is_name = value.partition(":")[0] in (*PREFIXES, "http", "https") and ":" in value
    return expand(value, PREFIXES) if is_name and " " not in value else Literal(value)
