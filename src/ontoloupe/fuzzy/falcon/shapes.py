"""Inclusions that differ only in their names share a shape, and are evaluated together."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ontoloupe.fuzzy.falcon.inclusions import Operator
from ontoloupe.ontology.arrays import Indices, Vector


class Shape(NamedTuple):
    """A formula without its names, which each inclusion of a group gives in a row of numbers."""

    operator: Operator
    # Where the row has the class, the individual or the link; -1 for none.
    column: int = -1
    role: int = -1
    operands: "tuple[Shape, ...]" = ()


BOTTOM_SHAPE = Shape("not", operands=(Shape("top"),))
_DISJOINT_SHAPE = Shape("and", operands=(Shape("class", 0), Shape("class", 1)))


def _is_positive(shape: Shape) -> bool:
    """Whether more memberships never make it less true."""
    if shape.operator == "not":
        return _is_negative(shape.operands[0])
    return all(map(_is_positive, shape.operands))


def _is_negative(shape: Shape) -> bool:
    if shape.operator == "not":
        return _is_positive(shape.operands[0])
    return shape.operator not in ("class", "some") and all(map(_is_negative, shape.operands))


def is_definite(shape: Shape, rising: bool = True) -> bool:
    """Whether it asks for no union, which is a conjunction that has to fall."""
    if shape.operator == "and" and not rising:
        return False
    return all(is_definite(part, rising != (shape.operator == "not")) for part in shape.operands)


@dataclass(frozen=True)
class Group:
    """Inclusions of one shape."""

    lower: Shape
    upper: Shape
    names: Indices
    degrees: Vector
    axioms: Indices

    @property
    def is_atomic(self) -> bool:
        return self.lower.operator == self.upper.operator == "class"

    @cached_property
    def is_horn(self) -> bool:
        """Whether its consequences follow without a choice between cases."""
        return _is_positive(self.lower) and is_definite(self.upper)

    @property
    def is_disjointness(self) -> bool:
        return (self.lower, self.upper) == (_DISJOINT_SHAPE, BOTTOM_SHAPE)
