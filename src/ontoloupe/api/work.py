"""The user's saved work. It names concepts by IRI, so it survives a new release."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from msgspec import json

from ontoloupe.api.concept import Concept
from ontoloupe.api.highlights import Rule
from ontoloupe.api.pasting import names_in
from ontoloupe.api.querying import resolve_query
from ontoloupe.errors import ConceptError, ObsoleteConceptError, OptionError, QueryError
from ontoloupe.fuzzy.expressions import Named, Operand, Query, in_labels, quoted, written
from ontoloupe.library.resolution import Resolver
from ontoloupe.library.saved import Shelf

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

# Looking for what a name may have meant is slow, and nobody reads more advice than this.
_MOST_ADVISED = 20


@dataclass(frozen=True)
class SavedConcept:
    """`concept` is the concept itself, its successor where it was replaced, or else None."""

    iri: str
    label: str
    status: Literal["live", "replaced", "obsolete", "missing"]
    concept: Concept | None


@dataclass(frozen=True)
class SavedQuery:
    """`problem` says what a new release changed. `query` is None where it no longer resolves."""

    name: str
    text: str
    query: Query | None
    problem: str | None


@dataclass(frozen=True)
class SavedRule:
    """`usable` is false where a new release took away a concept that it names."""

    key: str
    rule: Rule
    usable: bool
    problem: str | None


@dataclass(frozen=True)
class _Stored:
    """A query by IRIs, and in labels for the day that those no longer resolve."""

    in_iris: str
    in_labels: str


class Work:
    def __init__(self, ontology: "Ontology") -> None:
        self.pins = ConceptList(ontology, "pin")
        self.collection = ConceptList(ontology, "collected")
        self.queries = Queries(ontology, "query")
        self.rules = Rules(ontology, "rule")


class _Saved:
    def __init__(self, ontology: "Ontology", kind: str) -> None:
        self._ontology = ontology
        self._shelf = Shelf(ontology.library.home, ontology.entry.id, kind)

    def remove(self, *keys: str) -> None:
        """Remove items by their IRIs, names or keys."""
        self._shelf.delete(keys)

    def _store(self, query: str | Operand) -> _Stored:
        tree = resolve_query(self._ontology, query)[0]
        return _Stored(written(tree, lambda name: quoted(name.iri)), in_labels(tree))

    def _restore(self, name: str, stored: _Stored) -> SavedQuery:
        try:
            tree, notices = resolve_query(self._ontology, stored.in_iris)
        except QueryError as error:
            return SavedQuery(name, stored.in_labels, None, error.cause)
        return SavedQuery(name, self._ontology.spell(tree), tree, " ".join(notices) or None)


class ConceptList(_Saved):
    """The pins, or the collection."""

    def all(self) -> list[SavedConcept]:
        return [self._concept(iri, label) for iri, label in self._shelf.items().items()]

    def add(self, *concepts: Concept) -> None:
        self._shelf.put({concept.iri: concept.label for concept in concepts})

    def paste(self, text: str) -> list[tuple[str, ConceptError]]:
        """Add a list of identifiers or names. Returns those that could not be added, and why."""
        found: list[Concept] = []
        failed: list[tuple[str, ConceptError]] = []
        for name in names_in(self._ontology, text):
            try:
                found.append(self._ontology.resolve(name, offers=len(failed) < _MOST_ADVISED))
            except ConceptError as error:
                failed.append((name, error))
        self.add(*found)
        return failed

    def _concept(self, iri: str, label: str) -> SavedConcept:
        try:
            concept = self._ontology.resolve(iri, offers=False)
        except ObsoleteConceptError:
            return SavedConcept(iri, label, "obsolete", None)
        except ConceptError:
            return SavedConcept(iri, label, "missing", None)
        if concept.iri == iri:
            return SavedConcept(iri, concept.label, "live", concept)
        return SavedConcept(iri, label, "replaced", concept)


class Queries(_Saved):
    def all(self) -> list[SavedQuery]:
        items = self._shelf.items().items()
        return [self._restore(name, json.decode(value, type=_Stored)) for name, value in items]

    def save(self, name: str, query: str | Operand) -> None:
        """Save a query, in place of any other of that name."""
        if not name.strip():
            raise OptionError("A saved query needs a name.")
        self._shelf.put({name.strip(): json.encode(self._store(query)).decode()})


class Rules(_Saved):
    def all(self) -> list[SavedRule]:
        return [self._rule(key, value) for key, value in self._shelf.items().items()]

    def _rule(self, key: str, value: str) -> SavedRule:
        rule, stored = json.decode(value, type=tuple[Rule, _Stored | None])
        if stored is None:
            return SavedRule(key, rule, True, None)
        saved = self._restore(key, stored)
        if rule.kind == "query":
            rule = replace(rule, value=saved.text)
        elif isinstance(saved.query, Named):
            # A bare name, not a query, so it has no quotes.
            concept = self._ontology.resolve(saved.query.iri)
            name = Resolver(self._ontology.index).spelling(concept.number, concept.label)
            rule = replace(rule, value=name)
        return SavedRule(key, rule, saved.query is not None, saved.problem)

    def save(self, key: str, rule: Rule) -> None:
        """Save a rule, in place of any other of that key."""
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", rule.colour):
            raise OptionError(f"{rule.colour!r} is not a colour. Write it as #2f6fde.")
        # Refuses a rule that cannot be applied.
        self._ontology.highlighter.count(rule)
        stored = None
        if rule.kind == "under":
            stored = self._store(self._ontology.resolve(rule.value))
        elif rule.kind == "query":
            stored = self._store(rule.value)
        self._shelf.put({key: json.encode((rule, stored)).decode()})
