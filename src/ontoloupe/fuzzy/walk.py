"""The walk interpretation: μ_C(x) is the chance that one random step from x lands on or under C.

With A[c, y] = 1 where y ⊑ c, S the chances of staying or following a link, and U the chance of
climbing to an ancestor divided by that ancestor's size, the vectors are V = A (Sᵀ + Aᵀ Uᵀ).
V is never formed. Nodes with the same parents, a family, share their rows of U and of the strict
ancestors, so those matrices are kept with one row a family.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.fuzzy.interpretation import Interpretation
from ontoloupe.fuzzy.logics import PRODUCT, Logic
from ontoloupe.fuzzy.walk_matrices import WalkMatrices
from ontoloupe.ontology.arrays import Indices, Vector
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.ontology.relations import Relations

# Picking rows beats a product with the whole matrix only for a subtree under this share.
_SMALL_SUBTREE = 1 / 20
# A membership this near to 1 is 1, so that the negation of a root is empty and not noise.
_ROUNDING = 1e-11
# Under every operand a conjunction is near 1, and elsewhere near 0.
_INSIDE = 0.25
# The power at which small and large operands get equally many of the first hits.
_BALANCE = 0.1


class Walk(Interpretation):
    """The domain is the nodes themselves."""

    def __init__(
        self,
        hierarchy: Hierarchy,
        relations: Relations,
        matrices: WalkMatrices,
        logic: Logic = PRODUCT,
    ) -> None:
        self.logic = logic
        self._hierarchy = hierarchy
        self._relations = relations
        self._matrices = matrices
        self.norms = matrices.norms
        self._inner = hierarchy.inner_count
        # NumPy would widen narrower indices again at every use.
        self._family_of = matrices.family_of.astype(np.intp)
        lineage = matrices.lineage
        shape = len(lineage), self._inner
        self._climb: csr_array[np.float64] = csr_array(
            (matrices.climb, lineage.indices, lineage.indptr), shape
        )
        ones = np.ones(len(lineage.indices))
        self._lineage: csr_array[np.float64] = csr_array(
            (ones, lineage.indices, lineage.indptr), shape
        )
        self._arrivals = matrices.arrivals.matrix(matrices.arrival_chances)
        self._climb_t, self._lineage_t = self._climb.T, self._lineage.T

    def vector(self, node: int) -> Vector:
        below = self._hierarchy.descendants[node]
        size = len(self._hierarchy)
        if len(below) < _SMALL_SUBTREE * size:
            overlaps = np.bincount(self._hierarchy.ancestors.gather(below), minlength=self._inner)
            memberships = self._climbing(overlaps)
            links = self._matrices.arrivals.positions(below)[0]
            sources = self._matrices.arrivals.indices[links]
            np.add.at(memberships, sources, self._matrices.arrival_chances[links])
        else:
            inside = self._hierarchy.under(node).astype(np.float64)
            memberships = self._arrivals.T @ inside
            memberships += self._climbing(self._sum_below(inside))
        inner = memberships[below] + self._matrices.stay[below]
        memberships[below] = np.where(inner > 1 - _ROUNDING, 1, inner)
        return memberships

    def dot(self, query: Vector) -> Vector:
        climbed: Vector = self._climb_t @ self._by_family(query)
        landed = (self._lineage @ climbed)[self._family_of]
        landed[: self._inner] += climbed
        landed += self._arrivals @ query
        landed += self._matrices.stay * query
        return self._sum_below(landed)

    def exists(self, role: int, filler: Vector, logic: Logic) -> Vector:
        return self._relations.exists(self._hierarchy, role, filler)

    def balanced(self, conjunction: Vector, operands: list[int]) -> Vector:
        # A walker is likelier to stray into a large subtree than into a small one, so the
        # conjunction is highest inside its smallest operand, for no reason but size.
        below = [self._hierarchy.descendants[node] for node in operands]
        largest = max(map(len, below))
        balanced = conjunction.copy()
        for nodes in below:
            strays = nodes[conjunction[nodes] < _INSIDE]
            balanced[strays] *= (len(nodes) / largest) ** _BALANCE
        return balanced

    def degree(self, vector: Vector, node: int) -> float:
        return float(vector[node])

    def link(self, source: int, target: int) -> int | None:
        departures, below = self._departures, self._hierarchy.descendants[target]
        row = slice(departures.indptr[source], departures.indptr[source + 1])
        ends = departures.indices[row]
        inside = below.take(below.searchsorted(ends), mode="clip") == ends
        return int(ends[(departures.data[row] * inside).argmax()]) if inside.any() else None

    @cached_property
    def _departures(self) -> csr_array:
        return self._arrivals.T.tocsr()

    def _by_family(self, values: Vector) -> Vector:
        return np.bincount(self._family_of, values, len(self._matrices.lineage)).astype(
            np.float64, copy=False
        )

    def _climbing(self, overlaps: Vector | Indices) -> Vector:
        """U · overlaps: the chance of climbing and landing in a set with these overlaps."""
        chances: Vector = self._climb @ overlaps[: self._inner].astype(np.float64)
        return chances[self._family_of]

    def _sum_below(self, values: Vector) -> Vector:
        """A · values, in place."""
        values[: self._inner] += self._lineage_t @ self._by_family(values)
        return values
