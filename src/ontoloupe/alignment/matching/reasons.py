"""The evidence for a pair, in words that an editor can check."""

from ontoloupe.alignment.matching.evidence import Evidence
from ontoloupe.ontology.mappings import COMPOSITE, LEXICAL


def explain(evidence: Evidence, place: int) -> tuple[str, str]:
    """A justification and a reason."""
    one, other = evidence.texts[place]
    if evidence.measures["same"][place]:
        return LEXICAL, f"Same name: “{one}” and “{other}”."
    return COMPOSITE, f"Similar names: “{one}” and “{other}”."
