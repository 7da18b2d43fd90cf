"""What the walk interpretation stores. `walk` names the matrices."""

from dataclasses import dataclass

from ontoloupe.ontology.arrays import Adjacency, Indices, Vector


@dataclass(frozen=True)
class WalkMatrices:
    family_of: Indices
    # Family by inner node: the strict ancestors, and U's values in the same places.
    lineage: Adjacency
    climb: Vector
    # Sᵀ: the diagonal, and for each node the links that arrive at it.
    stay: Vector
    arrivals: Adjacency
    arrival_chances: Vector
    norms: Vector
