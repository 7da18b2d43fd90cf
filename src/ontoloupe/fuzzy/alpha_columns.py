"""Lines 5 to 8 of Algorithm 2, for many drawn leaves at once."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoloupe.fuzzy.logics import Logic
from ontoloupe.ontology.arrays import Indices, Vector, firsts, ranges
from ontoloupe.ontology.hierarchy import Hierarchy

Block = NDArray[Any]


class Fold:
    """Combines consecutive groups of rows, in pairs, so that a huge group takes few steps."""

    def __init__(self, lengths: Indices) -> None:
        self._firsts = np.cumsum(lengths) - lengths
        rank = ranges(np.zeros_like(lengths), lengths)
        remaining = np.repeat(lengths, lengths) - rank
        strides = (1 << step for step in range(int(lengths.max() - 1).bit_length()))
        self._steps = [
            (np.flatnonzero((rank % (2 * stride) == 0) & (remaining > stride)), stride)
            for stride in strides
        ]

    def __call__(self, combine: Callable[[Block, Block], Block], rows: Block) -> Block:
        """One row for each group. Overwrites `rows`."""
        for left, stride in self._steps:
            rows[left] = combine(rows[left], rows[left + stride])
        return rows.take(self._firsts, axis=0)


class Columns:
    """The columns of the base matrix, in which a drawn leaf counts as its own sibling.

    Its rows are the inner nodes, then the families of leaves.
    """

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._hierarchy = hierarchy
        inner = hierarchy.inner_count
        _, first, family_of = np.unique(
            hierarchy.families()[0][inner:], return_index=True, return_inverse=True
        )
        self.row_of = np.concatenate([np.arange(inner), inner + family_of])
        # One node for each row.
        self.heads = np.concatenate([np.arange(inner), inner + first])

        # The distance that stands for "no common ancestor".
        self._apart = int(hierarchy.depth.max()) + 1
        self._distance_type = np.min_scalar_type(self._apart)
        entries, lengths = hierarchy.ancestors.positions(self.heads[inner:])
        # A leaf's entry for itself goes to a spare row, where nothing is ever near.
        self._ancestors = np.minimum(hierarchy.ancestors.indices[entries], inner)
        self._distances = hierarchy.distances[entries].astype(self._distance_type)[:, None]
        self._nearest = Fold(lengths)
        self._levels = self._bottom_up()

    def __len__(self) -> int:
        return len(self.heads)

    @property
    def column_bytes(self) -> int:
        """About the most memory that a column takes while it is computed."""
        widest = max((len(children) for _, children, _ in self._levels), default=0)
        return 3 * len(self._ancestors) * self._distance_type.itemsize + 24 * (len(self) + widest)

    def memberships(self, leaves: Indices, alpha: float, logic: Logic) -> Vector:
        """The column of each of the leaves."""
        powers = np.append(float(alpha) ** np.arange(self._apart), 0)
        block = np.empty((len(self), len(leaves)))
        block[self._hierarchy.inner_count :] = powers[self._leaf_distances(leaves)]
        for nodes, children, fold in self._levels:
            block[nodes] = fold(logic.t_conorm, block[children])
        return block

    def in_order(self, leaves: Indices) -> Indices:
        """The leaves, with those of like columns together.

        A column depends only on the leaf's distances to its ancestors, and the larger an ancestor
        is, the more rows it bears on.
        """
        hierarchy = self._hierarchy
        entries, lengths = hierarchy.ancestors.positions(leaves)
        rank = np.argsort(np.argsort(-hierarchy.descendant_count, kind="stable"))
        owners = np.repeat(np.arange(len(leaves)), lengths)
        keys = rank[hierarchy.ancestors.indices[entries]] << 32 | hierarchy.distances[entries]
        # Big-endian bytes compare as the numbers do.
        packed = keys[np.lexsort((keys, owners))].astype(">u8").tobytes()
        bounds = (8 * np.cumulative_sum(lengths, include_initial=True)).tolist()
        profiles = [packed[start:stop] for start, stop in pairwise(bounds)]
        return leaves[sorted(range(len(leaves)), key=profiles.__getitem__)]

    def _leaf_distances(self, leaves: Indices) -> Indices:
        """d(L, L′) for each family L′ and each of the leaves L."""
        hierarchy, inner = self._hierarchy, self._hierarchy.inner_count
        entries, lengths = hierarchy.ancestors.positions(leaves)
        up = np.full((inner + 1, len(leaves)), self._apart, self._distance_type)
        ancestors = np.minimum(hierarchy.ancestors.indices[entries], inner)
        up[ancestors, np.repeat(np.arange(len(leaves)), lengths)] = hierarchy.distances[entries]
        up[inner] = self._apart
        through = up.take(self._ancestors, axis=0)
        return self._nearest(np.minimum, np.maximum(through, self._distances, out=through))

    def _bottom_up(self) -> list[tuple[slice, Indices, Fold]]:
        """The inner nodes of each depth, deepest first, with their children's rows."""
        children, inner = self._hierarchy.children, self._hierarchy.inner_count
        bounds = [*np.flatnonzero(firsts(self._hierarchy.depth[:inner])).tolist(), inner]
        levels = []
        for start, stop in pairwise(bounds):
            entries, lengths = children.positions(np.arange(start, stop))
            rows = self.row_of[children.indices[entries]]
            levels.append((slice(start, stop), rows, Fold(lengths)))
        return levels[::-1]
