"""A document made sense of: its concepts, their hierarchy and their relations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

import numpy as np

from ontoloupe import progress
from ontoloupe.errors import LimitError
from ontoloupe.ontology import limits
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.arrays import Adjacency, Indices
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.entities import Entity, describe
from ontoloupe.ontology.hierarchy import Hierarchy, strong_components
from ontoloupe.ontology.identifiers import Prefixes
from ontoloupe.ontology.relations import Relations
from ontoloupe.ontology.structure import Structure

_OBSOLETE_CLASS = v.OBO_IN_OWL + "ObsoleteClass"
_NAMED_IN_A_WARNING = 5


@dataclass(frozen=True)
class Model:
    """Each list of entities is in CURIE order, and the arrays refer to positions in them."""

    document: Document
    concepts: list[Entity]
    obsolete: list[Entity]
    # The object properties.
    roles: list[Entity]
    # Data and annotation properties, individuals and datatypes, which are only ever named.
    others: list[Entity]
    hierarchy: Hierarchy
    relations: Relations
    prefixes: Prefixes
    warnings: list[str]

    @classmethod
    def of(cls, document: Document, inferred: Sequence[tuple[str, str]] = ()) -> Self:
        """`inferred` holds further pairs of a class and a superclass, from a reasoner."""
        progress.report("Collecting concepts")
        structure = Structure.of(document.axioms)
        class_iris = _class_iris(document, structure)
        role_iris = document.declared["ObjectProperty"] | {r for _, r, _ in structure.relations}
        other_iris = set().union(*document.declared.values()) - class_iris - role_iris
        prefixes = Prefixes(document.prefixes, class_iris | role_iris | other_iris)

        def entities(iris: Iterable[str]) -> list[Entity]:
            found = [
                describe(iri, prefixes.compress(iri), document.annotations, prefixes.namespaces)
                for iri in iris
            ]
            return sorted(found, key=attrgetter("id"))

        classes = entities(class_iris)
        _complete(classes, document, structure)
        concepts = [entity for entity in classes if not entity.obsolete]
        roles = entities(role_iris)
        numbers = {entity.iri: number for number, entity in enumerate(concepts)}
        subclasses = _numbered(structure.subclasses, numbers)
        edges = np.hstack([subclasses, _numbered([*structure.equivalents, *inferred], numbers)])
        hierarchy = Hierarchy.from_edges(len(concepts), *edges)
        return cls(
            document=document,
            concepts=concepts,
            obsolete=[entity for entity in classes if entity.obsolete],
            roles=roles,
            others=entities(other_iris),
            hierarchy=hierarchy,
            relations=_relations(structure, numbers, roles, hierarchy),
            prefixes=prefixes,
            warnings=[*document.warnings, *_undeclared(concepts), *_loops(concepts, subclasses)],
        )


def _class_iris(document: Document, structure: Structure) -> set[str]:
    """The declared classes and both ends of each is-a edge, but for owl:Thing and owl:Nothing."""
    named = document.declared["Class"].union(*structure.subclasses) - {v.THING, v.NOTHING}
    if len(named) > limits.MAX_CONCEPTS:
        raise LimitError(f"{len(named):,} classes is past the limit of {limits.MAX_CONCEPTS:,}")
    return {iri for iri in named if not iri.startswith("_:")}


def _complete(classes: list[Entity], document: Document, structure: Structure) -> None:
    """Fill in what an entity's own annotations do not tell."""
    declared = document.declared["Class"]
    retired = {lower for lower, upper in structure.subclasses if upper == _OBSOLETE_CLASS}
    # RDFS vocabularies define their terms in comments; OBO ontologies keep editors' notes there.
    comments_define = sum(bool(e.comments) - bool(e.definitions) for e in classes) > 0
    for entity in classes:
        entity.declared = entity.iri in declared
        entity.imported = entity.iri in document.imported
        entity.obsolete |= entity.iri in retired
        if comments_define and not entity.definitions:
            entity.definitions, entity.comments = entity.comments, ()


def _numbered(pairs: list[tuple[str, str]], numbers: Mapping[str, int]) -> Indices:
    """The pairs whose ends are both known, as two rows of numbers."""
    ends = np.array([numbers.get(iri, -1) for pair in pairs for iri in pair], dtype=np.int32)
    both = ends.reshape(-1, 2)
    return both[(both >= 0).all(axis=1)].T


def _relations(
    structure: Structure, concepts: Mapping[str, int], roles: list[Entity], hierarchy: Hierarchy
) -> Relations:
    numbers = {role.iri: number for number, role in enumerate(roles)}
    triples = {
        (concepts[subject], numbers[role], concepts[target])
        for subject, role, target in structure.relations
        if subject in concepts and target in concepts
    }
    subjects, properties, objects = np.array(sorted(triples), dtype=np.int32).reshape(-1, 3).T
    ladder = Hierarchy.from_edges(len(roles), *_numbered(structure.subproperties, numbers))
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


def _undeclared(concepts: list[Entity]) -> list[str]:
    names = [entity.id for entity in concepts if not entity.declared]
    return [f"Undeclared, but named in the hierarchy: {_some(names)}."] if names else []


def _loops(concepts: list[Entity], subclasses: Indices) -> list[str]:
    """A warning for each cycle of is-a edges, which is more often a slip than meant."""
    lower, upper = subclasses
    group = strong_components(len(concepts), lower, upper)
    looped = np.isin(group, group[lower[group[lower] == group[upper]]])
    loops: dict[int, list[str]] = {}
    for number in np.flatnonzero(looped):
        loops.setdefault(group[number], []).append(concepts[number].id)
    warnings = [
        f"A subclass loop (cycle) makes these equivalent: {_some(names)}."
        for names in loops.values()
        if len(names) > 1
    ]
    if selves := [names[0] for names in loops.values() if len(names) == 1]:
        warnings.append(f"Stated to be its own subclass: {_some(selves)}.")
    return warnings


def _some(names: list[str]) -> str:
    more = len(names) - _NAMED_IN_A_WARNING
    return ", ".join(names[:_NAMED_IN_A_WARNING]) + (f" and {more:,} more" if more > 0 else "")
