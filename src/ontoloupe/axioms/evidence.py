"""Counting what individuals say of class axioms. Those with the same types are counted together."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from scipy.sparse import block_diag, csr_array, diags_array, eye_array, hstack

from ontoloupe.axioms.candidates import THING, Kind, Pairs
from ontoloupe.axioms.possibility import Counts
from ontoloupe.ontology.arrays import Indices, Mask, Vector, blocks
from ontoloupe.ontology.hierarchy import Hierarchy

_CELLS_AT_ONCE = 8e6


class Population:
    """Individuals in groups by their stated types.

    A type is a concept's number or, for a class that the ontology lacks, one below `THING`.
    Columns are the hierarchy's nodes, then those classes, and last owl:Thing.
    """

    def __init__(self, hierarchy: Hierarchy, assertions: Iterable[tuple[str, int]]) -> None:
        self._hierarchy = hierarchy
        types: dict[str, tuple[int, ...]] = {}
        for individual, number in assertions:
            known = types.get(individual, ())
            if number not in known:
                types[individual] = (*known, number)
        groups: dict[tuple[int, ...], list[str]] = {}
        for individual, numbers in types.items():
            groups.setdefault(tuple(sorted(numbers)), []).append(individual)
        self.types = list(groups)
        self.individuals = list(groups.values())
        self.sizes = np.array([len(group) for group in self.individuals], dtype=np.float64)

        stated = np.array([number for numbers in groups for number in numbers], dtype=np.int64)
        foreign = int(THING - stated.min(initial=THING))
        self._width = len(hierarchy) + foreign + 1
        rows = np.repeat(np.arange(len(groups)), [len(numbers) for numbers in groups])
        shape = len(groups), self._width
        self.stated = csr_array((np.ones(len(rows)), (rows, self.columns(stated))), shape).sign()
        above = block_diag([hierarchy.ancestors.matrix(), eye_array(foreign + 1)], format="csr")
        inherited = csr_array((self.stated @ above)[:, :-1])
        # Groups by the classes that they are members of.
        self.members = csr_array(hstack([inherited.sign(), csr_array(np.ones((len(groups), 1)))]))

    def __len__(self) -> int:
        return int(self.sizes.sum())

    def columns(self, numbers: Indices) -> Indices:
        outside = np.where(
            numbers == THING, self._width - 1, len(self._hierarchy) + THING - 1 - numbers
        )
        return np.where(numbers >= 0, self._hierarchy.node_of[np.maximum(numbers, 0)], outside)

    @cached_property
    def shared(self) -> csr_array:
        """How many individuals each two classes have in common."""
        return csr_array(self._extents @ diags_array(self.sizes) @ self.members)

    @cached_property
    def _extents(self) -> csr_array:
        return csr_array(self.members.T)

    def in_common(self, pairs: Pairs) -> Vector:
        left, right = self.columns(pairs).T
        return self.shared[left, right] if len(pairs) else np.empty(0)

    def count(self, kind: Kind, pairs: Pairs) -> Counts:
        """The pairs may hold concepts and owl:Thing."""
        left, right = self.columns(pairs).T
        extent, both = self.shared.diagonal(), self.in_common(pairs)
        either = extent[left] + extent[right] - both
        if kind == "subclass":
            return Counts(extent[left], both, self._against(left, right))
        if kind == "equivalent":
            return Counts(either, both, self._against(left, right) + self._against(right, left))
        support = either * (extent[left] > 0) * (extent[right] > 0)
        return Counts(support, support - both, both)

    def counterexamples(self, kind: Kind, pairs: Pairs, most: int) -> list[list[str]]:
        """A few individuals that speak against each axiom."""
        left, right = self.columns(pairs).T
        found: list[list[str]] = [[] for _ in pairs]
        for one, other in [(left, right), (right, left)][: 2 if kind == "equivalent" else 1]:
            for places, table, columns in self._tables(other, kind == "disjoint"):
                for place, column in zip(places.tolist(), columns.tolist(), strict=True):
                    groups = self._extents.indices[slice(*self._extents.indptr[one[place] :][:2])]
                    for group in groups[table[groups, column]][:most].tolist():
                        found[place] += self.individuals[group][:most]
        return [names[:most] for names in found]

    def _against(self, left: Indices, right: Indices) -> Vector:
        counts = np.zeros(len(left))
        for places, table, columns in self._tables(right, False):
            rows, row_of = np.unique(left[places], return_inverse=True)
            counts[places] = (self._extents[rows] @ (table * self.sizes[:, None]))[row_of, columns]
        return counts

    def _tables(
        self, classes: Indices, of_members: bool
    ) -> Iterator[tuple[Indices, Mask, Indices]]:
        """Tables of groups by some of the classes, with the places of those and their columns.

        A cell marks membership or else a group that is foreign to the class: it has a type that
        shares no individual with it.
        """
        distinct, column_of = np.unique(classes, return_inverse=True)
        type_counts = np.diff(self.stated.indptr)[:, None]
        for block in blocks(np.full(len(distinct), len(self.sizes) + self._width), _CELLS_AT_ONCE):
            if of_members:
                table = self._extents[distinct[block]].T.toarray() > 0
            else:
                table = self.stated @ self.shared[distinct[block]].sign().T.toarray() < type_counts
            places = np.flatnonzero((column_of >= block.start) & (column_of < block.stop))
            yield places, table, column_of[places] - block.start
