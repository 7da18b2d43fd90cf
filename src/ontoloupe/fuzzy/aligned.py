"""An interpretation that was built on another release, matched to this one by IRI."""

import numpy as np

from ontoloupe.errors import QueryError
from ontoloupe.fuzzy.interpretation import Interpretation
from ontoloupe.fuzzy.logics import Logic
from ontoloupe.ontology.arrays import Indices, Vector


class Aligned(Interpretation):
    """`rows` and `roles` give each node's and role's old number, or -1 where it is new."""

    def __init__(self, old: Interpretation, rows: Indices, roles: Indices) -> None:
        self._old = old
        self._rows = rows
        self._roles = roles
        self.logic = old.logic
        self.norms = self._by_node(old.norms)

    def vector(self, node: int) -> Vector:
        row = int(self._rows[node])
        return self._old.vector(row) if row >= 0 else np.zeros_like(self._old.vector(0))

    def dot(self, query: Vector) -> Vector:
        return self._by_node(self._old.dot(query))

    def exists(self, role: int, filler: Vector, logic: Logic) -> Vector:
        if self._roles[role] < 0:
            raise QueryError(
                "This relation is newer than the embedding. Build the embedding again."
            )
        return self._old.exists(int(self._roles[role]), filler, logic)

    def _by_node(self, values: Vector) -> Vector:
        return np.where(self._rows >= 0, values[self._rows], 0)
