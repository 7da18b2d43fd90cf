"""Corese's similarity of concepts, and the similarity of axioms that is built on it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ontoloupe.axioms.candidates import THING, Kind, Pairs
from ontoloupe.ontology.arrays import Adjacency, Indices, Vector, blocks, distinct
from ontoloupe.ontology.content import Content, numbered, numbers_of
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.ontology.structure import Structure

# The top two nodes of a `Lineage`: owl:Thing, and one for all classes that the ontology lacks.
_TOP, _STRANGER, _ADDED = 0, 1, 2
# A climb costs less than twice its last step, so two climbs cost less than this many.
_STEPS = 4
# Corese scales by 2^M. Much past this depth, that rounds nearly all similarities to 0.
_DEEPEST_SCALE = 20
_CELLS_AT_ONCE = 2_000_000


def is_symmetric(kind: Kind) -> bool:
    return kind != "subclass"


def stated_edges(content: Content) -> Indices:
    """The asserted is-a edges, as a row of subclasses and a row of superclasses."""
    return numbered(Structure.of(content.axioms).subclasses, numbers_of(content.concepts))


@dataclass(frozen=True)
class Meeting:
    """Where pairs of concepts meet: at their deepest common ancestor."""

    depth: Indices
    # Both climbs, in units of 2^-depth so that no depth makes them underflow.
    climbs: Vector

    @classmethod
    def from_ranks(cls, ranks: Vector) -> Self:
        depth = np.ceil(-ranks / _STEPS)
        return cls(depth.astype(np.int32), ranks + _STEPS * depth)

    def distance(self) -> Vector:
        return np.ldexp(self.climbs, -self.depth)


class Lineage:
    """The hierarchy under owl:Thing. What a climb costs is worked out when first needed."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._node_of = np.concatenate([hierarchy.node_of + _ADDED, [_STRANGER, _TOP]])
        self.depth = np.concatenate([[1, 2], hierarchy.depth + 2])
        self.greatest_depth = int(self.depth.max())
        self.ancestors = _with_top(hierarchy.ancestors, np.arange(len(hierarchy)))
        self.parents = _with_top(hierarchy.parents, hierarchy.roots)
        # For each entry of `ancestors`, the climb in units of its last step. Like depth, it
        # follows the longest way: a stray parent near the top is no short cut.
        self._climbs = np.zeros(len(self.ancestors.indices))
        self._climbs[self.ancestors.indptr[_STRANGER]] = 1
        self._is_climbed = np.arange(len(self.depth)) < _ADDED

    @classmethod
    def stated(cls, content: Content) -> Self:
        """As Corese sees an ontology: its is-a edges, and none of its equivalences."""
        return cls(Hierarchy.from_edges(len(content.concepts), *stated_edges(content)))

    def nodes(self, concepts: Indices) -> Indices:
        return self._node_of[np.maximum(concepts, THING - 1)]

    def ancestry(self, concepts: Indices) -> tuple[Indices, Indices, Vector]:
        """Each concept's position, once for each of its ancestors; the ancestor; the climb."""
        nodes = self.nodes(concepts)
        places, counts = self.ancestors.positions(nodes)
        above = self.ancestors.indices[places]
        if not self._is_climbed[nodes].all():
            self._climb(distinct(above[~self._is_climbed[above]]))
        return np.repeat(np.arange(len(nodes)), counts), above, self._climbs[places]

    def ranks(self, above: Indices, climbs: Vector) -> Vector:
        """Orders common ancestors in one number: the deepest first, then the cheapest."""
        ranks: Vector = climbs - _STEPS * self.depth[above]
        return ranks

    def meet(self, pairs: Pairs) -> Meeting:
        """Where the two sides of each pair meet."""
        rows, above, climbs = self.ancestry(pairs[:, 0])
        other_rows, other_above, other_climbs = self.ancestry(pairs[:, 1])
        _, left, right = np.intersect1d(
            rows << 32 | above, other_rows << 32 | other_above, True, return_indices=True
        )
        best = np.zeros(len(pairs))
        np.minimum.at(best, rows[left], self.ranks(above[left], climbs[left] + other_climbs[right]))
        same = pairs[:, 0] == pairs[:, 1]
        best[same] = self.ranks(self.nodes(pairs[same, 0]), np.zeros(1))
        return Meeting.from_ranks(best)

    def similarity(self, meeting: Meeting) -> Vector:
        greatest = min(self.greatest_depth, _DEEPEST_SCALE)
        scale = 2**greatest / 100 / (2 * (1 - 2.0**-greatest))
        similarity: Vector = 1 / (1 + meeting.distance() * scale)
        return similarity

    def _climb(self, nodes: Indices) -> None:
        """Level by level from the top: a climb is a step to a parent, then that parent's climb."""
        for depth in distinct(self.depth[nodes]):
            level = nodes[self.depth[nodes] == depth]
            places, counts = self.ancestors.positions(level)
            keys = np.repeat(level.astype(np.int64), counts) << 32 | self.ancestors.indices[places]
            steps, parent_counts = self.parents.positions(level)
            parents = self.parents.indices[steps]
            onward, counts = self.ancestors.positions(parents)
            above = self.ancestors.indices[onward]
            starts = np.repeat(np.repeat(level.astype(np.int64), parent_counts), counts)
            first_step = np.ldexp(1.0, self.depth[above] - np.repeat(self.depth[parents], counts))
            targets = places[np.searchsorted(keys, starts << 32 | above)]
            np.maximum.at(self._climbs, targets, first_step + self._climbs[onward])
        self._is_climbed[nodes] = True


def _with_top(upward: Adjacency, under_top: Indices) -> Adjacency:
    """The same links among a lineage's nodes, with one to owl:Thing from the given nodes."""
    added = np.concatenate([[_TOP, _STRANGER], under_top + _ADDED])
    rows = np.concatenate([added, upward.rows() + _ADDED])
    columns = np.concatenate([np.full(len(added), _TOP), upward.indices + _ADDED])
    return Adjacency.from_pairs(rows, columns, len(upward) + _ADDED)


class ConceptSimilarity:
    """The concept similarity matrix: fixed columns, and rows for whichever concepts are asked."""

    def __init__(self, lineage: Lineage, columns: Indices) -> None:
        self.lineage = lineage
        self.columns = columns
        positions, above, climbs = lineage.ancestry(columns)
        self._columns_under = Adjacency.from_pairs(above, positions, len(lineage.depth))
        self._ranks = lineage.ranks(above, climbs)[np.lexsort((positions, above))]

    def meet(self, concepts: Indices) -> Meeting:
        """Where each concept meets each column."""
        width = len(self.columns)
        best = np.zeros((len(concepts), width))
        for block in blocks(np.full(len(concepts), width), _CELLS_AT_ONCE):
            rows, above, climbs = self.lineage.ancestry(concepts[block])
            places, counts = self._columns_under.positions(above)
            cells = np.repeat(rows * width, counts) + self._columns_under.indices[places]
            ranks = np.repeat(climbs, counts) + self._ranks[places]
            np.minimum.at(best[block].reshape(-1), cells, ranks)
        if concepts.min(initial=0) < THING:
            best[(concepts[:, None] == self.columns) & (self.columns < THING)] = -2 * _STEPS
        return Meeting.from_ranks(best)

    def rows(self, concepts: Indices) -> Vector:
        return self.lineage.similarity(self.meet(concepts))


def axiom_similarity(kind: Kind, concepts: Vector, rows: Pairs, columns: Pairs) -> Vector:
    """The axiom similarity matrix. The axioms' sides are positions in the matrix `concepts`."""
    to_left, to_right = concepts[:, columns[:, 0]], concepts[:, columns[:, 1]]
    sums: Vector = to_left[rows[:, 0]] + to_right[rows[:, 1]]
    if is_symmetric(kind):
        np.maximum(sums, to_right[rows[:, 0]] + to_left[rows[:, 1]], out=sums)
    sums /= 2
    return sums


def sides(pairs: Pairs) -> tuple[Indices, Pairs]:
    """The concepts that the axioms name, and the axioms as positions among them."""
    concepts = distinct(pairs.ravel())
    return concepts, np.searchsorted(concepts, pairs)
