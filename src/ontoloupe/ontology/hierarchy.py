"""The is-a hierarchy as arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ontoloupe.ontology.arrays import Adjacency, Indices, Mask
from ontoloupe.ontology.closure import close, longest_depths


@dataclass(frozen=True)
class Hierarchy:
    """An acyclic graph whose nodes are groups of equivalent concepts.

    Concepts are numbered by the caller. Nodes are numbered so that a parent comes before its
    children, and every inner node before every leaf.
    """

    node_of: Indices
    members: Adjacency
    parents: Adjacency
    children: Adjacency
    # Both include the node itself.
    ancestors: Adjacency
    descendants: Adjacency
    # The shortest distance to each entry of `ancestors`.
    distances: Indices
    # By the longest path; a root has depth 0.
    depth: Indices
    # Distinct concepts strictly below.
    descendant_count: Indices

    @classmethod
    def from_edges(cls, concepts: int, subclasses: Indices, superclasses: Indices) -> Self:
        """The hierarchy of is-a edges among `concepts` concepts, each cycle made one node."""
        group = strong_components(concepts, subclasses, superclasses)
        size = int(group.max(initial=-1)) + 1
        between = group[subclasses] != group[superclasses]
        lower, upper = group[subclasses[between]], group[superclasses[between]]
        depth = longest_depths(Adjacency.from_pairs(lower, upper, size))

        is_leaf = np.bincount(upper, minlength=size) == 0
        level = np.where(is_leaf, size, depth)
        first_member = np.full(size, concepts)
        np.minimum.at(first_member, group, np.arange(concepts))
        order = np.lexsort((first_member, level))
        number = np.empty(size, dtype=np.int32)
        number[order] = np.arange(size)

        asserted = Adjacency.from_pairs(number[lower], number[upper], size)
        parents, ancestors, distances = close(asserted, level[order])
        node_of = number[group]
        members = Adjacency.from_pairs(node_of, np.arange(concepts), size)
        weights = members.lengths()
        at_or_below = np.bincount(ancestors.indices, weights[ancestors.rows()], size)
        return cls(
            node_of=node_of,
            members=members,
            parents=parents,
            children=parents.transposed(),
            ancestors=ancestors,
            descendants=ancestors.transposed(),
            distances=distances,
            depth=depth[order],
            descendant_count=(at_or_below - weights).astype(np.int32),
        )

    def __len__(self) -> int:
        return len(self.depth)

    @cached_property
    def inner_count(self) -> int:
        """How many nodes have children. They are the first so many."""
        return int(np.count_nonzero(self.children.lengths()))

    @cached_property
    def roots(self) -> Indices:
        return np.flatnonzero(self.parents.lengths() == 0)

    def families(self) -> tuple[Indices, Indices]:
        """A number for each node that those with the same parents share, and one node of each."""
        packed = self.parents.indices.tobytes()
        bounds = (self.parents.indptr * self.parents.indices.itemsize).tolist()
        head_of: dict[bytes, int] = {}
        heads = [
            head_of.setdefault(packed[bounds[node] : bounds[node + 1]], node)
            for node in range(len(self))
        ]
        distinct_heads, family_of = np.unique(np.array(heads, dtype=np.int32), return_inverse=True)
        return family_of.astype(np.int32), distinct_heads

    def concepts_of(self, nodes: Indices) -> Indices:
        """The concepts that make up the given nodes, in order."""
        return np.sort(self.members.gather(nodes))

    def under(self, node: int) -> Mask:
        """Marks the node and all below it."""
        mask = np.zeros(len(self), dtype=bool)
        mask[self.descendants[node]] = True
        return mask

    def is_under(self, lower: int, upper: int) -> bool:
        """Whether `lower` is `upper` or lies below it."""
        return upper in self.ancestors[lower].tolist()


def strong_components(size: int, sources: Indices, targets: Indices) -> Indices:
    """A number for each vertex, shared by those that reach each other."""
    from scipy.sparse.csgraph import connected_components

    graph = Adjacency.from_pairs(sources, targets, size).matrix()
    return connected_components(graph, connection="strong")[1]
