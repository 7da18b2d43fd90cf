"""Interpretations that are simply a matrix of memberships: imported, random or learned."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ontoloupe.fuzzy.interpretation import Interpretation
from ontoloupe.fuzzy.logics import Logic
from ontoloupe.ontology.arrays import Vector


@dataclass(frozen=True)
class Vectors:
    """One row of memberships for each node."""

    memberships: NDArray[np.float32]
    norms: Vector

    @classmethod
    def of(cls, matrix: Vector) -> Self:
        rows = np.ascontiguousarray(matrix, dtype=np.float32)
        return cls(rows, np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.float64)))


class Dense(Interpretation):
    def __init__(self, vectors: Vectors, logic: Logic) -> None:
        self._memberships = vectors.memberships
        self.norms = vectors.norms
        self.logic = logic

    def vector(self, node: int) -> Vector:
        return np.array(self._memberships[node], dtype=np.float64)

    def dot(self, query: Vector) -> Vector:
        # Scaled, because a far-fetched conjunction underflows single precision.
        peak = query.max() or 1.0
        products: Vector = self._memberships @ (query / peak).astype(np.float32)
        scaled: Vector = peak * products.astype(np.float64)
        return scaled


def random_vectors(nodes: int, size: int, seed: int) -> Vectors:
    """The baseline: every membership drawn uniformly."""
    return Vectors.of(np.random.default_rng(seed).random((nodes, size), dtype=np.float32))
