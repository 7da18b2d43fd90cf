"""Concepts and relations, as users meet them."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ontoloupe.api.table import Record
from ontoloupe.fuzzy.expressions import Named, Operand, Query, Some, as_operand
from ontoloupe.library.resolution import Resolver
from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.axioms import Literal
from ontoloupe.ontology.entities import Entity, Synonym, Text, in_language
from ontoloupe.ontology.rendering import render_axiom

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology


class Term:
    """Something that an ontology names. `id` is its CURIE."""

    def __init__(self, ontology: "Ontology", number: int) -> None:
        self.ontology = ontology
        self.number = number
        self._index = ontology.index
        self.iri, self.id, self.label = self._index.records.heading(number)
        if ontology.language != "en":
            self.label = self._entity.label(ontology.language)

    @cached_property
    def _entity(self) -> Entity:
        return self._index.records.entity(self.number)

    @property
    def spelling(self) -> str:
        """How to write it in a query: its label, or its CURIE where the label is ambiguous."""
        return as_operand(Resolver(self._index).spelling(self.number, self.label))

    @property
    def labels(self) -> tuple[Text, ...]:
        """The labels in all languages."""
        return self._entity.labels

    @property
    def definition(self) -> str | None:
        return in_language(self._entity.definitions, self.ontology.language)

    @property
    def synonyms(self) -> tuple[Synonym, ...]:
        return self._entity.synonyms

    @property
    def comments(self) -> list[str]:
        return [comment.text for comment in self._entity.comments]

    @property
    def xrefs(self) -> tuple[str, ...]:
        return self._entity.xrefs

    @property
    def subsets(self) -> tuple[str, ...]:
        return self._entity.subsets

    @property
    def alt_ids(self) -> list[str]:
        """The identifiers that were merged into this one."""
        return [self._index.prefixes.compress(iri) for iri in self._entity.alt_ids]

    @property
    def annotations(self) -> list[tuple[str, str]]:
        """The annotations that no other field holds, as (property, value)."""
        return [
            (
                self.ontology.label_of(a.property),
                a.value.text if isinstance(a.value, Literal) else a.value,
            )
            for a in self._entity.other
        ]

    @property
    def axioms(self) -> list[str]:
        """The axioms about it, as they were asserted, written with labels."""
        axioms = self._index.records.axioms_about(self.number)
        return [render_axiom(axiom, self.ontology.label_of) for axiom in axioms]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Term) and other.iri == self.iri

    def __hash__(self) -> int:
        return hash(self.iri)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.id!r}, {self.label!r})"


class Relation(Term):
    """An object property."""

    def as_name(self) -> Named:
        return Named(self.iri, self.id, self.label, self.number - self._index.records.roles.start)

    @property
    def edge_count(self) -> int:
        """How often it, or a sub-property, relates two concepts."""
        return len(self._index.relations.edges(self.as_name().number))

    def some(self, filler: Operand) -> Query:
        """The query `relation some filler`."""
        return Some(self.as_name(), filler.as_query())


class Edge(NamedTuple):
    """The axiom `subject ⊑ relation some object`."""

    subject: "Concept"
    relation: Relation
    object: "Concept"


class Concept(Term, Operand):
    """A live class. Join concepts with `&`, `|` and `~` to make a query."""

    @property
    def node(self) -> int:
        """Its place in the hierarchy, which equivalent concepts share."""
        return int(self._index.hierarchy.node_of[self.number])

    @property
    def declared(self) -> bool:
        """False for a concept that the file names in its hierarchy but never declares."""
        return self._entity.declared

    @property
    def parents(self) -> "list[Concept]":
        """The nearest named superclasses, those inside intersections and equivalences included."""
        return self.ontology.concepts_of(self._index.hierarchy.parents[self.node])

    @property
    def children(self) -> "list[Concept]":
        return self.ontology.concepts_of(self._index.hierarchy.children[self.node])

    @property
    def ancestors(self) -> "list[Concept]":
        return self._others(self._index.hierarchy.ancestors[self.node])

    @property
    def descendants(self) -> "list[Concept]":
        return self._others(self._index.hierarchy.descendants[self.node])

    @property
    def equivalents(self) -> "list[Concept]":
        """The concepts stated equivalent to it, or in a subclass loop with it."""
        members = self._index.hierarchy.members[self.node].tolist()
        return [Concept(self.ontology, number) for number in members if number != self.number]

    @property
    def depth(self) -> int:
        """Its distance from a root by the longest path."""
        return int(self._index.hierarchy.depth[self.node])

    @property
    def descendant_count(self) -> int:
        return int(self._index.hierarchy.descendant_count[self.node])

    @property
    def relations(self) -> list[Edge]:
        """Its stated relations to other concepts, such as part of."""
        return self.ontology.edges((self._index.relations.subjects == self.node).nonzero()[0])

    def as_query(self) -> Named:
        return Named(self.iri, self.id, self.label, self.number)

    def heading(self) -> Record:
        return {"id": self.id, "iri": self.iri, "label": self.label}

    def record(self) -> Record:
        """All that `ontoloupe show` prints."""
        return {
            **self.heading(),
            "definition": self.definition,
            "labels": [{"text": t.text, "language": t.language} for t in self.labels],
            "synonyms": [
                {"text": s.text, "scope": s.scope, "language": s.language} for s in self.synonyms
            ],
            "comments": self.comments,
            "xrefs": list(self.xrefs),
            "alt_ids": self.alt_ids,
            "subsets": list(self.subsets),
            "declared": self.declared,
            "depth": self.depth,
            "descendant_count": self.descendant_count,
            "parents": [concept.heading() for concept in self.parents],
            "equivalents": [concept.heading() for concept in self.equivalents],
            "children": [concept.heading() for concept in self.children],
            "relations": [
                {"relation": edge.relation.label, **edge.object.heading()}
                for edge in self.relations
            ],
            "axioms": self.axioms,
            "annotations": [{"property": p, "value": value} for p, value in self.annotations],
        }

    def _others(self, nodes: Indices) -> "list[Concept]":
        return self.ontology.concepts_of(nodes[nodes != self.node])
