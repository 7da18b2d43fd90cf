"""The hierarchy a page at a time, so that a view is sent only what it shows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from ontoloupe.api.concept import Concept, Edge
from ontoloupe.ontology.arrays import Adjacency, Indices, distinct
from ontoloupe.ontology.vocabulary import OBO
from ontoloupe.text.folding import name_key

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

Order = Literal["size", "label"]

_PART_OF = OBO + "BFO_0000050"
_PART_OF_LABELS = {"part of", "is part of", "partof"}


@dataclass(frozen=True)
class Branch:
    """A page of a concept's children. The roots are the children of None."""

    parent: Concept | None
    total: int
    offset: int
    children: list[Concept]
    # Those of `children` that are parts of the parent and not kinds of it.
    parts: list[Concept]


class Browser:
    def __init__(self, ontology: "Ontology") -> None:
        self._ontology = ontology
        self._hierarchy = ontology.index.hierarchy

    @cached_property
    def parts(self) -> Adjacency:
        """For each node, the nodes that are stated to be part of it."""
        relations = self._ontology.index.relations
        edges = [np.empty(0, dtype=np.intp)] + [
            relations.edges(role.as_name().number)
            for role in self._ontology.relations
            if role.iri == _PART_OF or name_key(role.label.replace("_", " ")) in _PART_OF_LABELS
        ]
        found = np.concatenate(edges)
        size = len(self._hierarchy)
        return Adjacency.from_pairs(relations.objects[found], relations.subjects[found], size)

    def branch(
        self,
        parent: Concept | None,
        offset: int = 0,
        limit: int = 200,
        order: Order = "size",
        with_parts: bool = False,
    ) -> Branch:
        """Some of a concept's children: the largest first, or by label."""
        numbers = self._children(parent, order, with_parts)
        page = [Concept(self._ontology, n) for n in numbers[offset : offset + limit].tolist()]
        parts = []
        if parent and with_parts:
            kinds = set(self._hierarchy.children[parent.node].tolist())
            parts = [child for child in page if child.node not in kinds]
        return Branch(parent, len(numbers), offset, page, parts)

    def path_to(self, concept: Concept) -> list[Concept]:
        """A shortest way down from a root, ending with the concept."""
        came_from: dict[int, int | None] = {concept.node: None}
        waiting = [concept.node]
        for node in waiting:
            parents = self._hierarchy.parents[node].tolist()
            if not parents:
                break
            fresh = [parent for parent in parents if parent not in came_from]
            came_from |= dict.fromkeys(fresh, node)
            waiting += fresh
        path = []
        while (below := came_from[node]) is not None:
            path.append(self._ontology.concept_at(node))
            node = below
        return [*path, concept]

    def path_through(self, concepts: Sequence[Concept], with_parts: bool = False) -> list[Concept]:
        """A way down to the last concept, by those before it as far as each leads to the next."""
        path: list[Concept] = []
        for concept in concepts:
            is_child = path and concept.number in self._children(path[-1], "size", with_parts)
            path = [*path, concept] if is_child else self.path_to(concept)
        return path

    def places(self, path: Sequence[Concept], order: Order, with_parts: bool) -> list[int]:
        """Where each concept of a path stands among the children of the one before."""
        return [
            int(np.argmax(self._children(parent, order, with_parts) == child.number))
            for parent, child in zip([None, *path], path, strict=False)
        ]

    def incoming(self, concept: Concept, offset: int, limit: int) -> tuple[list[Edge], int]:
        """A page of the relations that point at a concept, and how many there are."""
        numbers = np.flatnonzero(self._ontology.index.relations.objects == concept.node)
        return self._ontology.edges(numbers[offset : offset + limit]), len(numbers)

    def _children(self, parent: Concept | None, order: Order, with_parts: bool) -> Indices:
        hierarchy = self._hierarchy
        nodes = hierarchy.children[parent.node] if parent else hierarchy.roots
        if parent and with_parts:
            nodes = distinct(np.concatenate([nodes, self.parts[parent.node]]))
        numbers = hierarchy.concepts_of(nodes)
        if order == "size":
            sizes = hierarchy.descendant_count[hierarchy.node_of[numbers]]
            return numbers[np.argsort(-sizes, kind="stable")]
        ordered = sorted(numbers.tolist(), key=lambda n: _natural(Concept(self._ontology, n).label))
        return np.array(ordered, dtype=np.intp)


def _natural(label: str) -> str:
    """A key that puts "type 2" before "type 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name_key(label))
