"""Equivalent classes and properties: candidates, scores, and a coherent one-to-one choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from ontoloupe import progress
from ontoloupe.alignment.coherence import Coherence
from ontoloupe.alignment.matching.classes import class_evidence
from ontoloupe.alignment.matching.evidence import Evidence
from ontoloupe.alignment.matching.properties import property_evidence
from ontoloupe.alignment.matching.reasons import Reasons
from ontoloupe.alignment.matching.scoring import LIKELY, confidences, log_odds
from ontoloupe.alignment.matching.search import best_of_each
from ontoloupe.alignment.matching.signatures import Signatures
from ontoloupe.alignment.side import Side
from ontoloupe.ontology.mappings import EQUIVALENT_CLASS, EQUIVALENT_PROPERTY, Mapping
from ontoloupe.text.encoders import TextEncoder

_RUNNERS_UP = 3
# Less confident alternatives are not worth an editor's glance.
_NEAR_MISS = 0.03


@dataclass(frozen=True)
class Matching:
    """Both lists have the most confident first."""

    mappings: list[Mapping]
    # Runners-up of the mapped subjects, and near misses of the others.
    alternatives: list[Mapping]


def match(
    source: Side, target: Side, *, encoder: TextEncoder | None, decided: Sequence[Mapping] = ()
) -> Matching:
    """No pair that the user has `decided` is returned, nor either end of an accepted equivalence."""
    coherence = Coherence(source, target)
    for mapping in decided:
        if mapping.decision == "accepted":
            coherence.add(mapping)
    signatures = Signatures(source), Signatures(target)
    evidence = class_evidence(*signatures, encoder, decided)
    parts = [_choose(evidence, EQUIVALENT_CLASS, coherence)]

    classes = {mapping.subject: mapping.object for mapping in parts[0].mappings}
    classes |= {evidence.entities[a].iri: evidence.entities[b].iri for a, b in evidence.anchors}
    for properties in (
        (source.roles, target.roles),
        (source.data_properties, target.data_properties),
    ):
        if all(properties):
            evidence = property_evidence(properties, signatures, classes, encoder, decided)
            parts.append(_choose(evidence, EQUIVALENT_PROPERTY, None))
    return Matching(
        _best_first([mapping for part in parts for mapping in part.mappings]),
        _best_first([mapping for part in parts for mapping in part.alternatives]),
    )


def _choose(evidence: Evidence, predicate: str, coherence: Coherence | None) -> Matching:
    """The most confident first, each unless an end is taken or it conflicts with those before it."""
    pairs, chances = evidence.pairs, confidences(evidence)

    def bare(place: int) -> Mapping:
        one, other = (evidence.entities[end].iri for end in pairs[place])
        return Mapping(one, predicate, other, round(float(chances[place]), 3))

    is_taken = np.zeros(len(evidence.entities), dtype=bool)
    chosen, conflicts = [], {}
    likely = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances >= LIKELY)]
    for rank, place in enumerate(likely):
        if rank % 1000 == 0:
            progress.report("Choosing mappings", rank / len(likely))
        if is_taken[pairs[place]].any():
            continue
        if coherence:
            if conflict := coherence.conflict(mapping := bare(place)):
                conflicts[place] = f" Left out: {conflict.explanation}"
                continue
            coherence.add(mapping)
        chosen.append(place)
        is_taken[pairs[place]] = True

    # A runner-up is worth a glance if it would have had a chance without the winner.
    is_shown = np.where(is_taken[pairs[:, 0]], expit(log_odds(evidence)), chances) >= _NEAR_MISS
    is_shown[chosen] = False
    rest = np.flatnonzero(is_shown)
    rest = rest[best_of_each(pairs[rest, 0], chances[rest], _RUNNERS_UP)]
    reasons = Reasons(evidence, dict([*evidence.anchors.tolist(), *pairs[chosen].tolist()]))

    def explained(place: int) -> Mapping:
        reason = reasons.reason(place) + conflicts.get(place, "")
        return replace(bare(place), justification=reasons.justification(place), reason=reason)

    return Matching(
        [explained(place) for place in chosen], [explained(place) for place in rest.tolist()]
    )


def _best_first(mappings: list[Mapping]) -> list[Mapping]:
    return sorted(mappings, key=lambda mapping: -(mapping.confidence or 0))
