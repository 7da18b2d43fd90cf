"""Equivalent classes and properties: candidates, scores, and a coherent one-to-one choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from ontoloupe import progress
from ontoloupe.alignment.coherence import Coherence
from ontoloupe.alignment.matching.evidence import Evidence, gather, one_to_one
from ontoloupe.alignment.matching.neighbours import Neighbours, agreement
from ontoloupe.alignment.matching.reasons import explain
from ontoloupe.alignment.matching.scoring import ask_model, confidences
from ontoloupe.alignment.matching.search import best_of_each
from ontoloupe.alignment.matching.signatures import Signatures, fit
from ontoloupe.alignment.side import Side
from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.mappings import EQUIVALENT_CLASS, EQUIVALENT_PROPERTY, Mapping
from ontoloupe.text.encoders import TextEncoder

_LIKELY = 0.45
_RUNNERS_UP = 3
# Less confident alternatives are not worth an editor's glance.
_RUNNER_UP, _NEAR_MISS = 0.005, 0.05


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
    accepted = [mapping for mapping in decided if mapping.decision == "accepted"]
    for mapping in accepted:
        coherence.add(mapping)
    evidence = _classes(source, target, encoder, decided)
    parts = [_choose(evidence, EQUIVALENT_CLASS, coherence)]

    classes = {m.subject: m.object for m in parts[0].mappings}
    classes |= {evidence.entities[a].iri: evidence.entities[b].iri for a, b in evidence.anchors}
    signatures = Signatures(source), Signatures(target)
    for left, right in (
        (source.roles, target.roles),
        (source.data_properties, target.data_properties),
    ):
        evidence = gather(left, right, None, encoder, decided)
        _compare_signatures(evidence, signatures, classes)
        if encoder:
            evidence.measures["model"] = ask_model(evidence, encoder)
        parts.append(_choose(evidence, EQUIVALENT_PROPERTY, None))
    return Matching(
        _best_first([mapping for part in parts for mapping in part.mappings]),
        _best_first([mapping for part in parts for mapping in part.alternatives]),
    )


def _classes(
    source: Side, target: Side, encoder: TextEncoder | None, decided: Sequence[Mapping]
) -> Evidence:
    neighbours = Neighbours.of(source, target)
    evidence = gather(source.concepts, target.concepts, neighbours, encoder, decided)
    progress.report("Comparing neighbours")
    _compare_neighbours(evidence, neighbours, evidence.sure)
    if encoder:
        evidence.measures["model"] = ask_model(evidence, encoder)
    # The likely matches now support their own neighbours.
    chances = confidences(evidence)
    is_likely = chances >= _LIKELY
    likely = evidence.pairs[is_likely]
    matched = np.concatenate([evidence.anchors, likely[one_to_one(likely, chances[is_likely])]])
    _compare_neighbours(evidence, neighbours, matched)
    return evidence


def _compare_neighbours(evidence: Evidence, neighbours: Neighbours, matched: Indices) -> None:
    for name, around in (("above", neighbours.above), ("below", csr_array(neighbours.above.T))):
        evidence.measures[name], evidence.measures[f"{name}_known"] = agreement(
            around, evidence.pairs, matched
        )


def _compare_signatures(
    evidence: Evidence, signatures: tuple[Signatures, Signatures], classes: dict[str, str]
) -> None:
    iris = [(evidence.entities[a].iri, evidence.entities[b].iri) for a, b in evidence.pairs]
    for end, name in enumerate(("domain", "range")):
        evidence.measures[name] = np.array([fit(*signatures, *pair, end, classes) for pair in iris])
    evidence.measures["property"] = np.ones(len(iris))


def _choose(evidence: Evidence, predicate: str, coherence: Coherence | None) -> Matching:
    """The most confident first, each unless an end is taken or it conflicts with those before it."""
    progress.report("Choosing mappings")
    pairs, chances = evidence.pairs, confidences(evidence)

    def mapping_at(place: int) -> Mapping:
        one, other = (evidence.entities[end].iri for end in pairs[place])
        confidence = round(float(chances[place]), 3)
        return Mapping(one, predicate, other, confidence, *explain(evidence, place))

    is_taken = np.zeros(len(evidence.entities), dtype=bool)
    is_left = np.ones(len(pairs), dtype=bool)
    mappings, conflicts = [], {}
    for place in np.argsort(-chances, kind="stable")[: np.count_nonzero(chances >= _LIKELY)]:
        if is_taken[pairs[place]].any():
            continue
        mapping = mapping_at(place)
        if coherence:
            if conflict := coherence.conflict(mapping):
                reason = f"{mapping.reason} Left out: {conflict.explanation}"
                conflicts[place] = replace(mapping, reason=reason)
                continue
            coherence.add(mapping)
        mappings.append(mapping)
        is_taken[pairs[place]], is_left[place] = True, False

    floors = np.where(is_taken[pairs[:, 0]], _RUNNER_UP, _NEAR_MISS)
    rest = np.flatnonzero(is_left & (chances >= floors))
    rest = rest[best_of_each(pairs[rest, 0], chances[rest], _RUNNERS_UP)]
    return Matching(mappings, [conflicts.get(place) or mapping_at(place) for place in rest])


def _best_first(mappings: list[Mapping]) -> list[Mapping]:
    return sorted(mappings, key=lambda mapping: -(mapping.confidence or 0))
