"""The classes that a table's names stand for."""

import re
from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from ontoloupe.axioms.candidates import THING
from ontoloupe.errors import ConceptError, UnknownConceptError
from ontoloupe.library.resolution import Resolver
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.identifiers import Prefixes, split_iri

if TYPE_CHECKING:
    from ontoloupe.api.curation.context import Context


def is_iri(name: str) -> bool:
    return bool(re.match(r"[A-Za-z][\w+.-]*://|urn:", name))


class ClassNames:
    """Numbers classes as `Pairs` do. `problems` says why each foreign name is so."""

    def __init__(self, context: "Context", *, offers: bool = True) -> None:
        self._context = context
        self._ontology = context.ontology
        self._resolver = Resolver(context.ontology.index, offers=offers)
        self._numbers = {v.THING: THING, "owl:Thing": THING}
        self.problems: dict[str, str] = {}
        self.notices = self._resolver.notices

    def __getitem__(self, name: str) -> int:
        if name not in self._numbers:
            try:
                self._numbers[name] = self._resolve(name)
            except ConceptError as error:
                self.problems[name] = self._explained(name, error)
                self._numbers[name] = THING - len(self.problems)
        return self._numbers[name]

    def iri(self, name: str) -> str:
        """The IRI of a name, or the name itself where it is foreign."""
        number = self.distinct(name)
        if number >= 0:
            return self._context.extended.concepts[number].iri
        return v.THING if number == THING else name

    def distinct(self, name: str) -> int:
        """The number in `Context.extended`, where an outside equivalent is not its twin."""
        return self._outside.get(name, self[name])

    def _resolve(self, name: str) -> int:
        if name in self._outside:
            hierarchy = self._context.extended.hierarchy
            return int(hierarchy.members[hierarchy.node_of[self._outside[name]]].min())
        # Data about an ontology often gives bare local names, which may also be others' labels.
        records = self._ontology.index.records
        own = [n for n in records.with_iri(self._namespace + name) if n in records.concepts]
        return own[0] if own else self._resolver.concept(name)

    def _explained(self, name: str, error: ConceptError) -> str:
        if isinstance(error, UnknownConceptError) and not error.candidates and ":" in name:
            local = self._ontology.search(split_iri(name)[1] or name, 3)
            return str(UnknownConceptError(error.cause, None, [(h.id, h.label) for h in local]))
        return str(error)

    @cached_property
    def _outside(self) -> dict[str, int]:
        first = len(self._context.content.concepts)
        iris = [concept.iri for concept in self._context.extended.concepts[first:]]
        prefixes = Prefixes(self._ontology.index.prefixes.namespaces, iris)
        return {
            name: number
            for number, iri in enumerate(iris, first)
            for name in (iri, prefixes.compress(iri))
        }

    @cached_property
    def _namespace(self) -> str:
        records = self._ontology.index.records
        sampled = [
            records.heading(n).iri for n in records.concepts[:: len(records.concepts) // 200 + 1]
        ]
        return next(iter(Counter(split_iri(iri)[0] for iri in sampled).most_common(1)), ("", 0))[0]
