"""What ranking needs of a fuzzy interpretation, and the similarities that it can then give."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from ontoloupe.errors import OptionError, QueryError
from ontoloupe.fuzzy.logics import PRODUCT, Logic
from ontoloupe.ontology.arrays import Vector


class Interpretation(ABC):
    """Gives each node of the hierarchy a vector of memberships in [0, 1] over one domain."""

    # The length of each node's vector.
    norms: Vector
    # The logic that it was built with.
    logic: Logic = PRODUCT

    @abstractmethod
    def vector(self, node: int) -> Vector:
        """The node's memberships."""

    @abstractmethod
    def dot(self, query: Vector) -> Vector:
        """The dot product of every node's vector with the query."""

    def exists(self, role: int, filler: Vector, logic: Logic) -> Vector:
        """The memberships of `role some filler`."""
        raise QueryError("This embedding knows no relations, so it cannot answer 'some'.")

    def balanced(self, conjunction: Vector, operands: list[int]) -> Vector:
        """A conjunction of these nodes, rid of any bias that this interpretation is known for."""
        return conjunction

    def degree(self, vector: Vector, node: int) -> float:
        """How far a node belongs to a fuzzy set: by default, the share of it that lies inside."""
        own = self.vector(node)
        total = own.sum()
        return float(np.minimum(own, vector).sum() / total) if total else 0.0

    def link(self, source: int, target: int) -> int | None:
        """The node at or under `target` that `source` is most strongly linked to, if any."""
        return None


Similarity = Callable[[Interpretation, Vector], Vector]


def cosine(interpretation: Interpretation, query: Vector) -> Vector:
    # The squares of a far-fetched conjunction would underflow.
    scaled = query / query.max()
    products = interpretation.dot(scaled / np.sqrt(np.einsum("i,i", scaled, scaled)))
    return np.minimum(products / np.maximum(interpretation.norms, 1e-300), 1)


def euclidean(interpretation: Interpretation, query: Vector) -> Vector:
    """1 / (1 + distance), and 0 for a node that shares nothing with the query."""
    products = interpretation.dot(query)
    squared = interpretation.norms**2 - 2 * products + np.einsum("i,i", query, query)
    return np.where(products > 0, 1 / (1 + np.sqrt(np.maximum(squared, 0))), 0)


def dot_product(interpretation: Interpretation, query: Vector) -> Vector:
    return interpretation.dot(query)


SIMILARITIES: dict[str, Similarity] = {"cosine": cosine, "euclidean": euclidean, "dot": dot_product}


def similarity_named(name: str) -> Similarity:
    if similarity := SIMILARITIES.get(name.lower()):
        return similarity
    raise OptionError(f"There is no similarity {name!r}. Choose from {', '.join(SIMILARITIES)}.")
