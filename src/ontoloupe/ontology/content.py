"""Concepts and axioms, with the hierarchy and relations that they state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ontoloupe.ontology.arrays import Adjacency, Indices
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.ontology.entities import Entity
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.ontology.relations import Relations
from ontoloupe.ontology.structure import Structure


@dataclass(frozen=True)
class Content:
    """Both lists of entities are in CURIE order, and the arrays refer to positions in them."""

    concepts: list[Entity]
    # The object properties.
    roles: list[Entity]
    axioms: list[Axiom]
    hierarchy: Hierarchy
    relations: Relations

    def with_axioms(self, axioms: list[Axiom]) -> "Content":
        """The same concepts, as other axioms arrange them."""
        return Content(
            self.concepts,
            self.roles,
            axioms,
            *arrange(self.concepts, self.roles, Structure.of(axioms)),
        )


def arrange(
    concepts: list[Entity],
    roles: list[Entity],
    structure: Structure,
    inferred: Sequence[tuple[str, str]] = (),
) -> tuple[Hierarchy, Relations]:
    numbers = numbers_of(concepts)
    edges = numbered([*structure.subclasses, *structure.equivalents, *inferred], numbers)
    hierarchy = Hierarchy.from_edges(len(concepts), *edges)
    return hierarchy, _relations(structure, numbers, roles, hierarchy)


def numbers_of(entities: Sequence[Entity]) -> dict[str, int]:
    return {entity.iri: number for number, entity in enumerate(entities)}


def numbered(pairs: list[tuple[str, str]], numbers: Mapping[str, int]) -> Indices:
    """The pairs whose ends are both known, as two rows of numbers."""
    ends = np.array([numbers.get(iri, -1) for pair in pairs for iri in pair], dtype=np.int32)
    both = ends.reshape(-1, 2)
    return both[(both >= 0).all(axis=1)].T


def _relations(
    structure: Structure, concepts: Mapping[str, int], roles: list[Entity], hierarchy: Hierarchy
) -> Relations:
    numbers = numbers_of(roles)
    triples = {
        (concepts[subject], numbers[role], concepts[target])
        for subject, role, target in structure.relations
        if subject in concepts and target in concepts
    }
    subjects, properties, objects = np.array(sorted(triples), dtype=np.int32).reshape(-1, 3).T
    ladder = Hierarchy.from_edges(len(roles), *numbered(structure.subproperties, numbers))
    below = [ladder.concepts_of(ladder.descendants[node]) for node in ladder.node_of]
    return Relations(
        subjects=hierarchy.node_of[subjects],
        properties=properties.copy(),
        objects=hierarchy.node_of[objects],
        subproperties=Adjacency(
            np.cumsum([0, *map(len, below)]), np.concatenate([np.empty(0, np.int32), *below])
        ),
        transitive=np.array([role.iri in structure.transitive for role in roles], dtype=bool),
    )
