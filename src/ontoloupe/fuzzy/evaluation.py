"""The FuzzyVis paper's scenarios. They use raw similarity, without the rules of a query."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce

import numpy as np
from numpy.random import Generator

from ontoloupe import progress
from ontoloupe.fuzzy.interpretation import Interpretation, Similarity
from ontoloupe.fuzzy.logics import Logic
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.ontology.hierarchy import Hierarchy

Metrics = dict[str, float]

SAMPLES = 2000
_WALKS = 200
_LONGEST_WALK = 10
# Rounding is no violation.
_TOLERANCE = 1e-9


def reciprocal_rank_and_hit(scores: Vector, expected: int, k: int) -> tuple[float, float]:
    """A rank past k scores 0, and a tie its expected value."""
    above = int(np.count_nonzero(scores > scores[expected]))
    tied = int(np.count_nonzero(scores == scores[expected]))
    ranks = np.arange(above + 1, min(above + tied, k) + 1)
    return float((1 / ranks).sum() / tied), len(ranks) / tied


def ranking_metrics(outcomes: Iterable[tuple[float, float]]) -> Metrics:
    found = np.array(list(outcomes)).reshape(-1, 2)
    return (
        {"mrr": float(found[:, 0].mean()), "hits": float(found[:, 1].mean())} if len(found) else {}
    )


def sample(candidates: Indices, count: int, rng: Generator) -> list[int]:
    return [int(node) for node in rng.permutation(candidates)[:count]]


def troubling_structures(hierarchy: Hierarchy) -> dict[str, int]:
    """The paper's Table 5: what gives two concepts one α-embedding."""
    several = np.flatnonzero(hierarchy.parents.lengths() > 1)
    sharing = Counter(hierarchy.parents[node].tobytes() for node in several.tolist())
    return {
        "single_children": int(np.count_nonzero(hierarchy.children.lengths() == 1)),
        "intersection_matches": sum(count > 1 for count in sharing.values()),
    }


class Evaluator:
    """Each scenario gives no metrics where the hierarchy has no case of it."""

    def __init__(
        self,
        hierarchy: Hierarchy,
        interpretation: Interpretation,
        logic: Logic,
        similarity: Similarity,
        k: int = 10,
        samples: int = SAMPLES,
    ) -> None:
        self._hierarchy = hierarchy
        self._interpretation = interpretation
        self._vector = interpretation.vector
        self._logic = logic
        self._similarity = similarity
        self._k = k
        self._samples = samples

    def scores(self, query: Vector) -> Vector:
        """In single precision, so that equal vectors tie."""
        if not query.any():
            return np.zeros(len(self._hierarchy), dtype=np.float32)
        return self._similarity(self._interpretation, query).astype(np.float32)

    def both(self, one: int, other: int) -> Vector:
        return self.scores(self._logic.t_norm(self._vector(one), self._vector(other)))

    def union(self, rng: Generator) -> Metrics:
        """The union of a parent's children should find the parent."""
        children = self._hierarchy.children
        return ranking_metrics(
            reciprocal_rank_and_hit(self.scores(self._any_of(children[parent])), parent, self._k)
            for parent in self._cases("Union", children.lengths() > 1, rng)
        )

    def intersection(self, rng: Generator) -> Metrics:
        """The intersection of two of a concept's parents should find the concept."""
        parents = self._hierarchy.parents
        return ranking_metrics(
            reciprocal_rank_and_hit(self.both(*sample(parents[node], 2, rng)), node, self._k)
            for node in self._cases("Intersection", parents.lengths() > 1, rng)
        )

    def ablation(self, rng: Generator) -> Metrics:
        """A parent without one child should rank like the union of its other children."""
        overlaps = []
        for parent in self._cases("Ablation", self._hierarchy.children.lengths() > 1, rng):
            left_out, *others = rng.permutation(self._hierarchy.children[parent]).tolist()
            without = self._logic.t_norm(self._vector(parent), 1 - self._vector(left_out))
            one, other = (self._top(self.scores(q)) for q in (without, self._any_of(others)))
            overlaps.append(len(one & other) / min(self._k, len(self._hierarchy)))
        return {"overlap": float(np.mean(overlaps))} if overlaps else {}

    def subsumption(self, rng: Generator) -> Metrics:
        """The share of memberships in which a child exceeds its parent."""
        parents = self._hierarchy.parents
        children = parents.rows()
        shares = [
            np.mean(self._vector(children[edge]) > self._vector(parents.indices[edge]) + _TOLERANCE)
            for edge in self._cases("Subsumption", parents.indices >= 0, rng)
        ]
        return {"violations": float(np.mean(shares))} if shares else {}

    def random_walk(self, rng: Generator) -> Metrics:
        """The mean similarity at each distance along walks that never turn back."""
        hierarchy = self._hierarchy
        similarities: dict[int, list[float]] = {}
        for start in self._cases("Random walk", hierarchy.depth >= 0, rng, _WALKS):
            scores, path = self.scores(self._vector(start)), [start]
            while len(path) <= _LONGEST_WALK:
                steps = np.concatenate([hierarchy.parents[path[-1]], hierarchy.children[path[-1]]])
                if not len(steps := np.setdiff1d(steps, path)):
                    break
                path.append(int(rng.choice(steps)))
                similarities.setdefault(len(path) - 1, []).append(float(scores[path[-1]]))
        return {
            f"similarity@{d}": float(np.mean(found)) for d, found in sorted(similarities.items())
        }

    def _cases(
        self, scenario: str, valid: Mask, rng: Generator, most: int = SAMPLES**2
    ) -> Iterable[int]:
        cases = sample(np.flatnonzero(valid), min(most, self._samples), rng)
        for done, case in enumerate(cases):
            if done % 50 == 0:
                progress.report(f"Evaluating: {scenario}", done / len(cases))
            yield case

    def _any_of(self, nodes: Iterable[int]) -> Vector:
        return reduce(self._logic.t_conorm, map(self._vector, nodes))

    def _top(self, scores: Vector) -> set[int]:
        floor = np.partition(scores, -self._k)[-self._k] if self._k < len(scores) else -1
        places = np.flatnonzero(scores >= floor)
        return set(places[np.argsort(-scores[places], kind="stable")[: self._k]].tolist())
