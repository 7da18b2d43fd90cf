"""What the hierarchy and the stated disjointness say of many pairs of concepts at once."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.axioms.candidates import THING, Pairs, as_pairs
from ontoloupe.ontology.arrays import Indices, Mask, blocks
from ontoloupe.ontology.content import Content, numbers_of
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.ontology.structure import disjoint_groups

_PAIRS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Taxonomy:
    hierarchy: Hierarchy
    # As asserted, each once.
    disjoint_pairs: Pairs

    @classmethod
    def of(cls, content: Content) -> Self:
        numbers = numbers_of(content.concepts)
        known = {
            pair
            for group in disjoint_groups(content.axioms)
            for pair in combinations(sorted(numbers[iri] for iri in group if iri in numbers), 2)
        }
        return cls(content.hierarchy, as_pairs(sorted(known)))

    def is_under(self, pairs: Pairs) -> Mask:
        """Whether the left concept is at or under the right."""
        known, nodes = self._nodes(pairs)
        under: Mask = (pairs[:, 0] == pairs[:, 1]) | (pairs[:, 1] == THING)
        keys = nodes[:, 0].astype(np.int64) << 32 | nodes[:, 1]
        under[known] = self._closure[np.searchsorted(self._closure[:-1], keys)] == keys
        return under

    def are_disjoint(self, pairs: Pairs) -> Mask:
        """Whether the concepts lie under two that are stated to be disjoint."""
        return self._meet(pairs, self._excluded, self._above)

    def overlap(self, pairs: Pairs) -> Mask:
        """Whether some concept lies at or under both."""
        return self._meet(pairs, self._below, self._below)

    def would_clash(self, pairs: Pairs) -> Mask:
        """Whether the left concept, or one below it, is disjoint from the right."""
        return self._meet(pairs, self._excluded_below, self._above)

    def _nodes(self, pairs: Pairs) -> tuple[Indices, Indices]:
        known = np.flatnonzero((pairs >= 0).all(axis=1))
        return known, self.hierarchy.node_of[pairs[known]]

    def _meet(self, pairs: Pairs, left: csr_array, right: csr_array) -> Mask:
        known, nodes = self._nodes(pairs)
        found = np.zeros(len(pairs), dtype=bool)
        costs = np.diff(left.indptr)[nodes[:, 0]] + np.diff(right.indptr)[nodes[:, 1]]
        for block in blocks(costs, 20 * _PAIRS_AT_ONCE):
            both = left[nodes[block, 0]] * right[nodes[block, 1]]
            found[known[block]] = np.diff(both.indptr) > 0
        return found

    @cached_property
    def _closure(self) -> Indices:
        """Each node and ancestor as one sorted key, with an end mark."""
        ancestors = self.hierarchy.ancestors
        return np.append(ancestors.rows().astype(np.int64) << 32 | ancestors.indices, -1)

    @cached_property
    def _above(self) -> csr_array:
        return self.hierarchy.ancestors.matrix()

    @cached_property
    def _below(self) -> csr_array:
        """Without the classes that are unsatisfiable already: no new axiom is to blame for those."""
        is_sound = np.diff((self._above * self._excluded).indptr) == 0
        below = csr_array(self.hierarchy.descendants.matrix() * is_sound)
        below.eliminate_zeros()
        return below

    @cached_property
    def _excluded(self) -> csr_array:
        """For each node, the nodes that it or an ancestor is stated to be disjoint with."""
        one, other = self.hierarchy.node_of[self.disjoint_pairs].T
        stated = csr_array((np.ones(len(one)), (one, other)), self._above.shape)
        return csr_array(self._above @ (stated + stated.T))

    @cached_property
    def _excluded_below(self) -> csr_array:
        return csr_array(self._below @ self._excluded)
