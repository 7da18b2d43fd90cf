"""Ranking concepts against a query, with the rules that keep raw similarity from misleading."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontoloupe.fuzzy.composition import Composer
from ontoloupe.fuzzy.expressions import (
    And,
    Named,
    Or,
    Query,
    concepts_in,
    in_labels,
    literals,
    normal_form,
)
from ontoloupe.fuzzy.interpretation import Similarity
from ontoloupe.fuzzy.verdicts import FALSE, TRUE, UNDECIDED, Judge
from ontoloupe.ontology.arrays import Indices, Mask, Vector

Scores = NDArray[np.float32]

# Below this peak, a hit owes its score to little more than a shared root.
WEAK_PEAK = 2e-7
_MOST_NESTING_NOTICES = 3
_SAMPLE_STEP = 16


@dataclass(frozen=True)
class Ranking:
    """`scores` and `exact` cover every concept; `hits` are the concepts to show, best first.

    Operands and mere containers score 0 in `scores`.
    """

    hits: list[int]
    hit_scores: list[float]
    scores: Scores
    exact: Mask
    # The query's highest membership.
    peak: float
    notices: list[str]


def best(scores: Scores, k: int) -> Indices:
    """The places of the k highest scores above 0, a tie going to the earlier place."""
    if k <= 0:
        return np.empty(0, dtype=np.intp)
    # The kth of a sample is a floor for the kth of all, and far cheaper to find.
    sample = scores[::_SAMPLE_STEP]
    floor = np.partition(sample, -k)[-k] if k < len(sample) else 0
    places = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    if len(places) > _SAMPLE_STEP * k:
        places = places[scores[places] >= np.partition(scores[places], -k)[-k]]
    return places[np.argsort(-scores[places], kind="stable")[:k]]


class Ranker:
    def __init__(self, composer: Composer, judge: Judge, similarity: Similarity) -> None:
        self._composer = composer
        self._judge = judge
        self._similarity = similarity
        self._hierarchy = composer.hierarchy

    def rank(self, query: Query, k: int, keep_operands: bool) -> Ranking:
        normal = normal_form(query)
        vector = self._composer.embed(query)
        peak = float(vector.max())
        verdicts = self._judge.verdicts(normal)
        scores = self._scores(self._balanced(normal, vector), verdicts)
        exact = (verdicts == TRUE).take(self._hierarchy.node_of)
        notices = self._nested_operands(normal)
        if not peak:
            return Ranking([], [], scores, exact, peak, [*notices, self._composer.why_empty(query)])

        if not keep_operands:
            scores[[concept.number for concept in concepts_in(query)]] = 0
        # Sheer size makes these resemble the query, though they hold what it rules out.
        containers = self._judge.containers(normal) & (verdicts == UNDECIDED)
        held_back = self._hierarchy.concepts_of(np.flatnonzero(containers))
        held_scores = scores[held_back]
        scores[held_back] = 0

        hits = best(scores, k)
        if isinstance(normal, Or):
            hits = self._with_each_alternative(normal, hits, scores, k, notices)
        hit_scores = scores[hits].tolist()
        last = best(held_scores, k - len(hits))
        hit_scores += np.minimum(held_scores[last], min(hit_scores, default=np.inf)).tolist()

        if not hit_scores:
            notices.append("No concept is left once the query's own and those it excludes are out.")
        elif peak < WEAK_PEAK:
            notices.append(
                f"These concepts have little in common: the query peaks at {peak:.0e}. "
                "Read the hits as weak leads, whatever their scores."
            )
        chosen = [*hits.tolist(), *held_back[last].tolist()]
        return Ranking(chosen, hit_scores, scores, exact, peak, notices)

    def _balanced(self, normal: Query, vector: Vector) -> Vector:
        nodes = [self._composer.node(part) for part in normal.parts if isinstance(part, Named)]
        if isinstance(normal, And) and len(nodes) > 1:
            return self._composer.interpretation.balanced(vector, nodes)
        return vector

    def _scores(self, vector: Vector, verdicts: NDArray[np.int8]) -> Scores:
        """Each concept's similarity, in single precision so that rounding does not break ties."""
        if not vector.any():
            return np.zeros(len(self._hierarchy.node_of), dtype=np.float32)
        scores = self._similarity(self._composer.interpretation, vector).astype(np.float32)
        scores[verdicts == FALSE] = 0
        return scores.take(self._hierarchy.node_of)

    def _with_each_alternative(
        self, query: Or, hits: Indices, eligible: Scores, k: int, notices: list[str]
    ) -> Indices:
        """Share half of the places among the alternatives, or the largest would take them all."""
        if len(query.operands) > k:
            notices.append(f"{k} hits cannot show all {len(query.operands)} alternatives.")
            return hits
        share = max(1, k // (2 * len(query.operands)))
        reserved = []
        for alternative in query.operands:
            verdicts = self._judge.verdicts(alternative)
            exact = (verdicts == TRUE).take(self._hierarchy.node_of)
            found = best(eligible * exact, share).tolist()
            # Scoring an alternative by itself costs as much as the whole query did.
            if len(found) < share:
                scores = self._scores(self._composer.embed(alternative), verdicts)
                found += best(scores * (eligible > 0) * ~exact, share - len(found)).tolist()
            reserved += found
        chosen = np.array(sorted(list(dict.fromkeys([*reserved, *hits]))[:k]), dtype=np.intp)
        return chosen[best(eligible[chosen], k)]

    def _nested_operands(self, normal: Query) -> list[str]:
        named = {
            self._composer.node(atom): atom
            for atom, _ in literals(normal)
            if isinstance(atom, Named)
        }
        notices = [
            f"{in_labels(lower)} lies under {in_labels(named[ancestor])}."
            for node, lower in named.items()
            for ancestor in self._hierarchy.ancestors[node].tolist()
            if ancestor != node and ancestor in named
        ]
        return notices[:_MOST_NESTING_NOTICES]
