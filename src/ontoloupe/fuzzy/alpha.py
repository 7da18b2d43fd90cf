"""The α-interpretation: Definition 4 of the FuzzyVis paper.

V is never formed. Leaves with the same parents, a family, differ only where one of them is itself
the drawn leaf. So V is a base matrix, with a row for each inner node and each family and a column
for each drawn family, in which every drawn leaf and its ancestors are then raised to 1.
"""

from dataclasses import dataclass

import numpy as np

from ontoloupe.fuzzy.alpha_runs import RunProduct, Runs, sparse
from ontoloupe.fuzzy.interpretation import Interpretation
from ontoloupe.fuzzy.logics import Logic
from ontoloupe.ontology.arrays import Adjacency, Indices, Vector


@dataclass(frozen=True)
class AlphaArrays:
    # The distinct drawn leaves, and for each element of the domain its place among them.
    leaves: Indices
    draws: Indices
    base: Runs
    # The base's row for each node, and its column for each of `leaves`.
    row_of: Indices
    column_of: Indices
    # For each node, the places in `leaves` that lie at or under it, and 1 − base there.
    below: Adjacency
    raises: Vector
    norms: Vector


class Alpha(Interpretation):
    """The domain is the draws, in their order."""

    def __init__(self, arrays: AlphaArrays, logic: Logic) -> None:
        self._arrays = arrays
        self.logic = logic
        self.norms = arrays.norms
        self._base = RunProduct(arrays.base, int(arrays.column_of.max()) + 1)
        self._raises = sparse(arrays.below, len(arrays.leaves), arrays.raises)

    def vector(self, node: int) -> Vector:
        arrays = self._arrays
        by_leaf = arrays.base.row(arrays.row_of[node])[arrays.column_of]
        by_leaf[arrays.below[node]] = 1
        return by_leaf[arrays.draws]

    def dot(self, query: Vector) -> Vector:
        arrays = self._arrays
        by_leaf = _totals(arrays.draws, query)
        products = self._base(_totals(arrays.column_of, by_leaf))[arrays.row_of]
        products += self._raises @ by_leaf
        return products


def _totals(groups: Indices, values: Vector) -> Vector:
    return np.bincount(groups, values).astype(np.float64, copy=False)
