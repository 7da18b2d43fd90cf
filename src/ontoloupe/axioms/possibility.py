"""The possibilistic score of an axiom, from the evidence for and against it."""

from typing import NamedTuple

import numpy as np

from ontoloupe.ontology.arrays import Vector


class Counts(NamedTuple):
    """u, u⁺ and u⁻, for each of some axioms."""

    support: Vector
    confirmations: Vector
    counterexamples: Vector


def possibility(counts: Counts) -> Vector:
    return 1 - _arc(counts.counterexamples, counts.support)


def necessity(counts: Counts) -> Vector:
    return np.where(counts.counterexamples == 0, _arc(counts.confirmations, counts.support), 0)


def acceptance(counts: Counts) -> Vector:
    """The acceptance/rejection index (ARI), from −1 to 1. Without support it is 0."""
    return necessity(counts) + possibility(counts) - 1


def _arc(part: Vector, support: Vector) -> Vector:
    return np.sqrt(1 - (1 - part / np.maximum(support, 1)) ** 2)
