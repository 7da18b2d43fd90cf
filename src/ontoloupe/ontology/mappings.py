"""Links between the entities of two ontologies, in SSSOM's terms."""

import typing
from dataclasses import dataclass

EQUIVALENT_CLASS = "owl:equivalentClass"
EQUIVALENT_PROPERTY = "owl:equivalentProperty"
SUBCLASS = "rdfs:subClassOf"

LEXICAL = "semapv:LexicalMatching"
SEMANTIC = "semapv:SemanticSimilarityThresholdMatching"
COMPOSITE = "semapv:CompositeMatching"
MANUAL = "semapv:ManualMappingCuration"
UNSPECIFIED = "semapv:UnspecifiedMatching"

# About 95% of the mappings at or above this are right, so a merge takes them unreviewed.
CONFIDENT = 0.9

Decision = typing.Literal["", "accepted", "rejected"]
Meaning = typing.Literal["equivalent", "under", "over", "other"]

_MEANINGS: dict[str, Meaning] = {
    EQUIVALENT_CLASS: "equivalent",
    EQUIVALENT_PROPERTY: "equivalent",
    "skos:exactMatch": "equivalent",
    SUBCLASS: "under",
    "rdfs:subPropertyOf": "under",
    "skos:broadMatch": "under",
    "skos:narrowMatch": "over",
}
PREDICATES = (*_MEANINGS, "skos:closeMatch", "skos:relatedMatch")


@dataclass(frozen=True)
class Mapping:
    """`subject` and `object` are IRIs. `predicate` is a CURIE where its prefix is a standard one."""

    subject: str
    predicate: str
    object: str
    confidence: float | None = None
    justification: str = UNSPECIFIED
    reason: str = ""
    decision: Decision = ""
    # A name or an ORCID, and an ISO date, where the file gives them.
    reviewer: str = ""
    date: str = ""

    @property
    def meaning(self) -> Meaning:
        """How the subject stands to the object, logically."""
        return meaning_of(self.predicate)


def meaning_of(predicate: str) -> Meaning:
    return _MEANINGS.get(predicate, "other")
