"""A trained FALCON model. Querying one needs no PyTorch."""

from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from ontoloupe.fuzzy.dense import Dense, Vectors
from ontoloupe.fuzzy.logics import Logic
from ontoloupe.ontology.arrays import Indices, Vector


@dataclass(frozen=True)
class FalconArrays:
    """The memberships, and each pair of elements that a role relates to a degree above 0."""

    vectors: Vectors
    roles: Indices
    sources: Indices
    targets: Indices
    degrees: Vector


class Satisfaction(Struct, frozen=True):
    """How well the models satisfy the axioms of one kind."""

    count: int
    # The mean over axioms and models of 1 − the axiom's worst violation at any element.
    degree: float


class FalconReport(Struct, frozen=True):
    satisfaction: dict[str, Satisfaction]
    # How many axioms of each kind were left out.
    outside_alc: dict[str, int]
    # Of each model.
    size: int
    models: int
    steps: int
    device: str


class Falcon(Dense):
    def __init__(self, arrays: FalconArrays, logic: Logic) -> None:
        super().__init__(arrays.vectors, logic)
        self._arrays = arrays

    def exists(self, role: int, filler: Vector, logic: Logic) -> Vector:
        arrays = self._arrays
        pairs = np.flatnonzero(arrays.roles == role)
        reached = logic.t_norm(arrays.degrees[pairs], filler[arrays.targets[pairs]])
        memberships = np.zeros(len(filler))
        np.maximum.at(memberships, arrays.sources[pairs], reached)
        return memberships
