"""Balanced sets of accepted and rejected axioms, drawn from an ontology."""

from collections.abc import Callable
from itertools import combinations
from typing import Literal, get_args

import numpy as np

from ontoloupe.axioms.candidates import FUNCTIONAL, Kind, Pairs, as_pairs
from ontoloupe.axioms.similarity import is_symmetric, stated_edges
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Adjacency, Indices, Mask, Vector
from ontoloupe.ontology.content import Content

Negatives = Literal["random", "opposite"]

OPPOSITE: dict[Kind, Kind] = {
    "subclass": "disjoint",
    "equivalent": "disjoint",
    "disjoint": "subclass",
}
# Drawing stops once this many rounds in a row have found nothing new.
_PATIENCE = 3
_DRAWS = 20_000


def sample_axioms(
    content: Content, kind: Kind, size: int, negatives: Negatives = "random", seed: int = 0
) -> tuple[Pairs, Vector]:
    """At most `size` axioms: the first half hold and are labelled 1, the rest are labelled 0."""
    if size < 2:
        raise OptionError("A balanced set needs a size of at least 2.")
    if negatives not in get_args(Negatives):
        raise OptionError(f"Negatives must be random or opposite, not {negatives!r}.")
    if seed < 0:
        raise OptionError("The seed must not be negative.")
    sampler = _Sampler(content, kind, np.random.default_rng(seed))
    accepted = sampler.holding(kind, size // 2)
    if not len(accepted):
        raise OptionError(f"The ontology has no {FUNCTIONAL[kind]} axiom between named classes.")
    if negatives == "random":
        rejected = sampler.random(len(accepted))
        cause = f"The ontology entails {FUNCTIONAL[kind]} for every pair of its classes."
    else:
        rejected = sampler.holding(OPPOSITE[kind], len(accepted))
        cause = (
            f"The ontology has no {FUNCTIONAL[OPPOSITE[kind]]} axiom between named classes to take "
            "negatives from. Use random negatives."
        )
    if not len(rejected):
        raise OptionError(cause)
    return np.vstack([accepted[: len(rejected)], rejected]), np.repeat([1.0, 0.0], len(rejected))


class _Sampler:
    def __init__(self, content: Content, kind: Kind, random: np.random.Generator) -> None:
        self._content = content
        self._kind = kind
        self._random = random
        self._taxonomy = Taxonomy.of(content)
        self._is_live = np.array([not c.obsolete for c in content.concepts], dtype=bool)

    def holding(self, kind: Kind, count: int) -> Pairs:
        """Axioms of a kind, asserted ones first. Those of another kind serve as negatives."""
        asserted = self._random.permutation(self._asserted(kind))
        holds = kind == self._kind
        return self._collect(asserted, lambda: self._inherited(kind, asserted), count, holds)

    def random(self, count: int) -> Pairs:
        def draw() -> Pairs:
            return self._random.choice(np.flatnonzero(self._is_live), (_DRAWS, 2))

        return self._collect(draw(), draw, count, holds=False)

    def _collect(self, start: Pairs, draw: Callable[[], Pairs], count: int, holds: bool) -> Pairs:
        found, idle = self._usable(start, holds), 0
        while len(start) and len(found) < count and idle < _PATIENCE:
            more = self._usable(np.vstack([found, draw()]), holds)
            found, idle = more, idle + 1 if len(more) == len(found) else 0
        return found[:count]

    def _usable(self, pairs: Pairs, holds: bool) -> Pairs:
        """In order, each once, those between two live concepts that hold, or that do not."""
        pairs = pairs[(pairs[:, 0] != pairs[:, 1]) & self._is_live[pairs].all(axis=1)]
        pairs = pairs[self._is_entailed(pairs) == holds].astype(np.int64)
        keys = np.sort(pairs, axis=1) if is_symmetric(self._kind) else pairs
        usable: Pairs = pairs[
            np.sort(np.unique(keys[:, 0] << 32 | keys[:, 1], return_index=True)[1])
        ]
        return usable

    def _is_entailed(self, pairs: Pairs) -> Mask:
        if self._kind == "disjoint":
            return self._taxonomy.are_disjoint(pairs)
        under = self._taxonomy.is_under(pairs)
        return (
            under if self._kind == "subclass" else under & self._taxonomy.is_under(pairs[:, ::-1])
        )

    def _asserted(self, kind: Kind) -> Pairs:
        if kind == "disjoint":
            return self._taxonomy.disjoint_pairs
        if kind == "subclass":
            return np.unique(stated_edges(self._content).T, axis=0)
        members = self._content.hierarchy.members
        groups = [members[node] for node in np.flatnonzero(members.lengths() > 1).tolist()]
        pairs = [pair for group in groups for pair in combinations(group, 2)]
        return as_pairs(pairs)

    def _inherited(self, kind: Kind, asserted: Pairs) -> Pairs:
        """What follows from asserted axioms, each as likely as any other to be the source."""
        hierarchy = self._content.hierarchy
        sources = self._random.choice(asserted, _DRAWS)
        if kind == "equivalent":
            return sources
        left, right = hierarchy.node_of[sources].T
        onward = hierarchy.descendants if kind == "disjoint" else hierarchy.ancestors
        nodes = [self._one_of(hierarchy.descendants, left), self._one_of(onward, right)]
        return np.column_stack([self._one_of(hierarchy.members, side) for side in nodes])

    def _one_of(self, choices: Adjacency, rows: Indices) -> Indices:
        places = self._random.integers(choices.indptr[rows], choices.indptr[rows + 1])
        return choices.indices[places]
