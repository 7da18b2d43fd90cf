"""What lies around each class, and whether the surroundings of two classes match."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import block_diag, csr_array

from ontoloupe.alignment.matching.search import row_products
from ontoloupe.alignment.matching.signatures import Signatures
from ontoloupe.alignment.side import Side
from ontoloupe.ontology.arrays import Indices, Vector
from ontoloupe.text.wording import counted

# Two matched classes propose all pairs of their children, if there are no more than this.
_MOST_CHILD_PAIRS = 100


@dataclass(frozen=True)
class Neighbours:
    """Entity by entity, numbered as in `Names`."""

    # Superclasses, and the objects of relations such as part-of.
    parents: csr_array
    # The classes at the other end of a property, by its domain and range.
    linked: csr_array

    @classmethod
    def of(cls, source: Signatures, target: Signatures) -> Self:
        return cls(
            csr_array(block_diag([_parents(source.side), _parents(target.side)], format="csr")),
            csr_array(block_diag([source.links(), target.links()], format="csr")),
        )

    @classmethod
    def none(cls, size: int) -> Self:
        return cls(csr_array((size, size)), csr_array((size, size)))

    @cached_property
    def above(self) -> csr_array:
        """Parents, and grandparents at half the weight."""
        return csr_array(self.parents.maximum(0.5 * (self.parents @ self.parents).sign()))

    @cached_property
    def below(self) -> csr_array:
        return csr_array(self.above.T)

    def kinds(self) -> dict[str, csr_array]:
        return {"above": self.above, "below": self.below, "linked": self.linked}

    def children_of(self, matched: Indices) -> Indices:
        """Pairs of children of the matched pairs."""
        children = csr_array(self.parents.T)
        small = np.diff(children.indptr)[matched].prod(axis=1) <= _MOST_CHILD_PAIRS
        return np.column_stack(
            (children[matched[small, 0]].T @ children[matched[small, 1]]).nonzero()
        )


def agreement(around: csr_array, pairs: Indices, matched: Indices) -> tuple[Vector, Vector]:
    """The cosine of each pair's matched neighbours, and whether both ends have any."""
    places = np.repeat(np.arange(len(matched)), 2)
    seen = csr_array(around @ counted(matched.ravel(), places, (around.shape[0], len(matched))))
    seen.sort_indices()
    lengths = np.sqrt(seen.power(2).sum(axis=1))[pairs].prod(axis=1)
    shared = row_products(seen, pairs[:, 0], seen, pairs[:, 1])
    return shared / np.maximum(lengths, 1e-9), np.sign(lengths)


def _parents(side: Side) -> csr_array:
    hierarchy, relations = side.hierarchy, side.relations
    lower = np.concatenate([hierarchy.parents.rows(), relations.subjects])
    upper = np.concatenate([hierarchy.parents.indices, relations.objects])
    first_member = hierarchy.members.indices[hierarchy.members.indptr[:-1]]
    edges = counted(lower, first_member[upper], (len(hierarchy), len(side.concepts)))
    return csr_array(edges.sign()[hierarchy.node_of])
