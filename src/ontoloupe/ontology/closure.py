"""The transitive closure and reduction of an acyclic graph, a level at a time."""

import itertools

import numpy as np

from ontoloupe import progress
from ontoloupe.errors import LimitError
from ontoloupe.ontology import limits
from ontoloupe.ontology.arrays import Adjacency, Indices, Mask, blocks, distinct, firsts, ranges

# An entry of the closure is packed as node, ancestor, distance, so that one sort orders all three.
_NODE_BITS = 23
_DISTANCE_BITS = 16
_BLOCK = 2_000_000


def longest_depths(parents: Adjacency) -> Indices:
    """Each node's distance from a root by the longest path."""
    children = parents.transposed()
    waiting = parents.lengths()
    depth = np.zeros(len(parents), dtype=np.int32)
    level: Indices = np.flatnonzero(waiting == 0)
    number = pairs = 0
    while len(level):
        depth[level] = number
        number += 1
        # A node has at least as many ancestors as it is deep.
        pairs += number * len(level)
        _check_size(pairs)
        reached = children.gather(level)
        np.subtract.at(waiting, reached, 1)
        level = distinct(reached[waiting[reached] == 0])
    return depth


def close(asserted: Adjacency, levels: Indices) -> tuple[Adjacency, Adjacency, Indices]:
    """Each node's nearest parents, its ancestors with itself, and the shortest distance to each.

    `levels` must not decrease, and must be lower for a parent than for its children.
    """
    size = len(asserted)
    closure = _Closure(size)
    children, parents = asserted.rows().astype(np.int64), asserted.indices
    nearest = np.ones(len(parents), dtype=bool)
    bounds = [*np.flatnonzero(firsts(levels)), size]
    for start, stop in itertools.pairwise(bounds):
        progress.report("Building the hierarchy", start / size)
        edges = slice(asserted.indptr[start], asserted.indptr[stop])
        costs = np.bincount(children[edges] - start, closure.lengths(parents[edges]), stop - start)
        for block in blocks(costs, _BLOCK):
            first, last = start + block.start, start + block.stop
            edges = slice(asserted.indptr[first], asserted.indptr[last])
            nearest[edges] = closure.extend(first, last, children[edges], parents[edges])
    reduced = Adjacency.from_pairs(children[nearest], parents[nearest], size)
    return reduced, *closure.finished()


def _check_size(pairs: int) -> None:
    if pairs > limits.MAX_CLOSURE:
        raise LimitError(
            f"the hierarchy has over {limits.MAX_CLOSURE:,} pairs of a concept and an ancestor, "
            "which is the limit"
        )


class _Closure:
    """The rows of the closure so far, each entry packed as ancestor and distance."""

    def __init__(self, size: int) -> None:
        self._indptr = np.zeros(size + 1, dtype=np.int64)
        self._entries = np.empty(4 * size, dtype=np.int64)

    def lengths(self, nodes: Indices) -> Indices:
        return self._indptr[nodes + 1] - self._indptr[nodes]

    def extend(self, first: int, last: int, children: Indices, parents: Indices) -> Mask:
        """Add the rows from `first` to `last`, and say which of their edges are not implied."""
        lengths = self.lengths(parents)
        entries = self._entries[ranges(self._indptr[parents], lengths)]
        reached = np.repeat(children, lengths) << (_NODE_BITS + _DISTANCE_BITS) | entries + 1

        # An edge is implied where its parent is also reached through another edge.
        pairs = np.sort(reached >> _DISTANCE_BITS)
        edges = children << _NODE_BITS | parents
        nearest: Mask = np.searchsorted(pairs, edges, "right") - np.searchsorted(pairs, edges) == 1

        nodes = np.arange(first, last, dtype=np.int64)
        themselves = (nodes << _NODE_BITS | nodes) << _DISTANCE_BITS
        reached = np.sort(np.concatenate([reached[np.repeat(nearest, lengths)], themselves]))
        self._append(first, last, reached[firsts(reached >> _DISTANCE_BITS)])
        return nearest

    def finished(self) -> tuple[Adjacency, Indices]:
        entries = self._entries[: self._indptr[-1]]
        ancestors = (entries >> _DISTANCE_BITS).astype(np.int32)
        return Adjacency(self._indptr.astype(np.int32), ancestors), entries.astype(np.uint16)

    def _append(self, first: int, last: int, reached: Indices) -> None:
        used = int(self._indptr[first])
        needed = used + len(reached)
        _check_size(needed)
        if needed > len(self._entries):
            grown = np.empty(2 * needed, dtype=np.int64)
            grown[:used] = self._entries[:used]
            self._entries = grown
        shift = _NODE_BITS + _DISTANCE_BITS
        self._entries[used:needed] = reached & (1 << shift) - 1
        ends = np.searchsorted(reached >> shift, np.arange(first, last), "right")
        self._indptr[first + 1 : last + 1] = used + ends
