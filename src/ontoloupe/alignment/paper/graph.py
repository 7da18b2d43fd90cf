"""Both ontologies as one graph, which is all that an encoder sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np

from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.arrays import Adjacency, Indices
from ontoloupe.ontology.axioms import signature, subjects
from ontoloupe.ontology.content import Content, numbered, numbers_of
from ontoloupe.ontology.entities import Entity, in_language

Triple = tuple[str, str, str]

# An axiom that makes thousands of classes disjoint would otherwise give millions of triples.
_MOST_OBJECTS = 16


@dataclass(frozen=True)
class Graph:
    domain: Content
    top: Content
    # Each class once, the top level's first.
    classes: list[Entity]
    # Where each concept of the domain is in `classes`.
    domain_rows: Indices

    @classmethod
    def of(cls, domain: Content, top: Content) -> Self:
        shared = numbers_of(top.concepts)
        classes = [*top.concepts, *(c for c in domain.concepts if c.iri not in shared)]
        numbers = numbers_of(classes)
        rows = np.array([numbers[concept.iri] for concept in domain.concepts], dtype=np.int32)
        return cls(domain, top, classes, rows)

    @cached_property
    def triples(self) -> list[Triple]:
        """Sorted, so that a seed gives the same walks whatever the syntax of the files."""
        return sorted(
            {
                triple
                for content in (self.top, self.domain)
                for triples in (_hierarchy, _relations, _mentions)
                for triple in triples(content)
            }
        )

    def neighbours(self, *, rooted: bool = False) -> Adjacency:
        """The classes that an axiom other than a disjointness joins, in both directions.

        With `rooted`, owl:Thing is a last vertex, which joins the two ontologies.
        """
        numbers = numbers_of(self.classes) | ({v.THING: len(self.classes)} if rooted else {})
        pairs = [(s, o) for s, p, o in self.triples if s != o and p != "DisjointClasses"]
        one, other = numbered(pairs, numbers)
        return Adjacency.from_pairs(np.r_[one, other], np.r_[other, one], len(numbers))


def description(entity: Entity) -> str:
    """What a text encoder reads of a class."""
    definition = in_language(entity.definitions, "en")
    return f"{entity.label()}: {definition}" if definition else entity.label()


def _hierarchy(content: Content) -> Iterator[Triple]:
    hierarchy = content.hierarchy
    for concept, node in zip(content.concepts, hierarchy.node_of.tolist(), strict=True):
        parents = [content.concepts[p].iri for p in hierarchy.concepts_of(hierarchy.parents[node])]
        for parent in parents or [v.THING]:
            yield concept.iri, "SubClassOf", parent


def _relations(content: Content) -> Iterator[Triple]:
    """Existential restrictions, and an edge from each property's domain to its range."""
    relations, members = content.relations, content.hierarchy.members
    for subject, role, target in zip(
        relations.subjects, relations.properties, relations.objects, strict=True
    ):
        one, other = (content.concepts[members[node][0]].iri for node in (subject, target))
        yield one, content.roles[role].iri, other

    ends: dict[tuple[str, str], list[str]] = {}
    for axiom in content.axioms:
        if axiom.kind in ("ObjectPropertyDomain", "ObjectPropertyRange"):
            for name in subjects(axiom):
                ends.setdefault((axiom.kind, name), []).extend(signature(axiom.arguments[1:]))
    for entity in content.roles:
        for one in ends.get(("ObjectPropertyDomain", entity.iri), ()):
            for other in ends.get(("ObjectPropertyRange", entity.iri), [])[:_MOST_OBJECTS]:
                yield one, entity.iri, other


def _mentions(content: Content) -> Iterator[Triple]:
    """From what each axiom is about to the other names in it."""
    for axiom in content.axioms:
        names = sorted(set(signature(axiom.arguments)))
        for subject in subjects(axiom):
            for name in islice((name for name in names if name != subject), _MOST_OBJECTS):
                yield subject, axiom.kind, name
