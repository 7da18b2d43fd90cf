"""A document made sense of: its concepts, their hierarchy and their relations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

import numpy as np

from ontoloupe import progress
from ontoloupe.errors import LimitError
from ontoloupe.ontology import limits
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.content import Content, arrange, numbered, numbers_of
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.entities import Entity, describe
from ontoloupe.ontology.hierarchy import strong_components
from ontoloupe.ontology.identifiers import Prefixes
from ontoloupe.ontology.structure import Structure

_OBSOLETE_CLASS = v.OBO_IN_OWL + "ObsoleteClass"
_NAMED_IN_A_WARNING = 5


@dataclass(frozen=True)
class Model(Content):
    """The content of a file, with all else that an index keeps of it."""

    document: Document
    obsolete: list[Entity]
    # Data and annotation properties, individuals and datatypes, which are only ever named.
    others: list[Entity]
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
        hierarchy, relations = arrange(concepts, roles, structure, inferred)
        subclasses = numbered(structure.subclasses, numbers_of(concepts))
        return cls(
            document=document,
            concepts=concepts,
            obsolete=[entity for entity in classes if entity.obsolete],
            roles=roles,
            others=entities(other_iris),
            hierarchy=hierarchy,
            relations=relations,
            axioms=document.axioms,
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


def _undeclared(concepts: list[Entity]) -> list[str]:
    names = [entity.id for entity in concepts if not entity.declared]
    return [f"Undeclared, but named in the hierarchy: {some_of(names)}."] if names else []


def _loops(concepts: list[Entity], subclasses: Indices) -> list[str]:
    """A warning for each cycle of is-a edges, which is more often a slip than meant."""
    lower, upper = subclasses
    group = strong_components(len(concepts), lower, upper)
    looped = np.isin(group, group[lower[group[lower] == group[upper]]])
    loops: dict[int, list[str]] = {}
    for number in np.flatnonzero(looped):
        loops.setdefault(group[number], []).append(concepts[number].id)
    warnings = [
        f"A subclass loop (cycle) makes these equivalent: {some_of(names)}."
        for names in loops.values()
        if len(names) > 1
    ]
    if selves := [names[0] for names in loops.values() if len(names) == 1]:
        warnings.append(f"Stated to be its own subclass: {some_of(selves)}.")
    return warnings


def some_of(names: list[str]) -> str:
    """The first few names, for a message."""
    more = len(names) - _NAMED_IN_A_WARNING
    return ", ".join(names[:_NAMED_IN_A_WARNING]) + (f" and {more:,} more" if more > 0 else "")
