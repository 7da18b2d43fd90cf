"""Relations between concepts other than is-a: the axioms `C ⊑ R some D`, as arrays."""

from dataclasses import dataclass

import numpy as np

from ontoloupe.ontology.arrays import Adjacency, Indices, Mask, Vector, distinct
from ontoloupe.ontology.hierarchy import Hierarchy


@dataclass(frozen=True)
class Relations:
    """One edge for each subject node, object property and object node."""

    subjects: Indices
    properties: Indices
    objects: Indices
    # For each property: itself and all below it.
    subproperties: Adjacency
    transitive: Mask

    def edges(self, role: int) -> Indices:
        """The edges of a property and of its sub-properties."""
        return np.flatnonzero(np.isin(self.properties, self.subproperties[role]))

    def exists(self, hierarchy: Hierarchy, role: int, filler: Vector) -> Vector:
        """At each node, the filler's highest degree at a successor of it or of an ancestor."""
        degrees = self._step(hierarchy, self.edges(role), filler)
        for chained in self.subproperties[role][self.transitive[self.subproperties[role]]]:
            edges = self.edges(chained)
            reached = self._step(hierarchy, edges, filler)
            while True:
                further = self._step(hierarchy, edges, np.maximum(filler, reached))
                if np.array_equal(further, reached):
                    break
                reached = further
            degrees = np.maximum(degrees, reached)
        return degrees

    def _step(self, hierarchy: Hierarchy, edges: Indices, filler: Vector) -> Vector:
        stated = np.zeros(len(hierarchy))
        np.maximum.at(stated, self.subjects[edges], filler[self.objects[edges]])
        holders = distinct(self.subjects[edges])
        positions, lengths = hierarchy.descendants.positions(holders)
        inherited = np.zeros(len(hierarchy))
        np.maximum.at(
            inherited, hierarchy.descendants.indices[positions], np.repeat(stated[holders], lengths)
        )
        return inherited
