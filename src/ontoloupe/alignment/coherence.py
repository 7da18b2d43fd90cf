"""Whether a mapping fits two hierarchies and the mappings so far, judged without a reasoner.

It follows named superclasses and stated disjointness only. A conflict that it finds is real; one
that needs restrictions or properties is left to the reasoner.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ontoloupe.alignment.side import Side
from ontoloupe.ontology.entities import Entity
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.ontology.structure import disjoint_groups

Edge = tuple[int, int]


@dataclass(frozen=True)
class Conflict:
    kind: Literal["cycle", "unsatisfiable"]
    explanation: str


class Coherence:
    """Both hierarchies as one graph, which mappings join. Mappings of anything but classes are ignored."""

    def __init__(self, source: Side, target: Side) -> None:
        self._source_size = len(source.hierarchy)
        self._entities: list[Entity] = []
        self._up: list[list[int]] = []
        self._down: list[list[int]] = []
        # Each group holds classes that are disjoint from each other.
        self._groups: list[set[int]] = []
        self._groups_of: defaultdict[int, list[int]] = defaultdict(list)
        self._source, self._target = self._take(source), self._take(target)
        for iri, node in self._source.items():
            if iri in self._target:
                self._link([(node, self._target[iri]), (self._target[iri], node)])

    def add(self, mapping: Mapping) -> None:
        self._link(self._edges(mapping))

    def conflict(self, mapping: Mapping) -> Conflict | None:
        """What would newly go wrong if the mapping were added."""
        edges = self._edges(mapping)
        if not edges:
            return None
        above = _reach(self._up, [upper for _, upper in edges])
        return self._clash(edges, above) or self._cycle(edges, above)

    def _take(self, side: Side) -> dict[str, int]:
        """Add a hierarchy to the graph, and return the node of each IRI."""
        hierarchy, offset = side.hierarchy, len(self._up)
        firsts = hierarchy.members.indices[hierarchy.members.indptr[:-1]]
        self._entities += [side.concepts[first] for first in firsts]
        self._up += [[] for _ in firsts]
        self._down += [[] for _ in firsts]
        lower, upper = hierarchy.parents.rows() + offset, hierarchy.parents.indices + offset
        self._link(zip(lower.tolist(), upper.tolist(), strict=True))
        numbers = (hierarchy.node_of + offset).tolist()
        nodes = {entity.iri: node for entity, node in zip(side.concepts, numbers, strict=True)}
        for iris in disjoint_groups(side.axioms):
            group = {nodes[iri] for iri in iris if iri in nodes}
            for node in group:
                self._groups_of[node].append(len(self._groups))
            self._groups.append(group)
        return nodes

    def _link(self, edges: Iterable[Edge]) -> None:
        for lower, upper in edges:
            self._up[lower].append(upper)
            self._down[upper].append(lower)

    def _edges(self, mapping: Mapping) -> list[Edge]:
        """From lower to upper. A mapping may run from the target to the source."""
        one = self._source.get(mapping.subject, self._target.get(mapping.subject))
        other = self._target.get(mapping.object, self._source.get(mapping.object))
        if one is None or other is None or mapping.meaning == "other":
            return []
        under, over = (one, other), (other, one)
        return {"equivalent": [under, over], "under": [under], "over": [over]}[mapping.meaning]

    def _clash(self, edges: list[Edge], above: set[int]) -> Conflict | None:
        for lower, upper in edges:
            gained = _reach(self._up, [upper]) - _reach(self._up, [lower])
            if not any(node in self._groups_of for node in gained):
                continue
            below = _reach(self._down, [lower])
            for one, other in self._disjoint(gained, above | _reach(self._up, below)):
                victims = below if other in above else below & _reach(self._down, [other])
                for victim in sorted(victims, key=lambda node: (node != lower, node)):
                    before = _reach(self._up, [victim])
                    if not any(self._disjoint(before, before)):
                        return Conflict(
                            "unsatisfiable",
                            f"{self._label(victim)} would be both {self._label(one)} and "
                            f"{self._label(other)}, which are disjoint.",
                        )
        return None

    def _disjoint(self, some: set[int], others: set[int]) -> Iterator[Edge]:
        for node in sorted(some):
            for group in self._groups_of.get(node, ()):
                yield from ((node, other) for other in self._groups[group] & others - {node})

    def _cycle(self, edges: list[Edge], above: set[int]) -> Conflict | None:
        loop = sorted(_reach(self._down, [lower for lower, _ in edges if lower in above], above))
        for in_source in (True, False):
            nodes = [node for node in loop if (node < self._source_size) == in_source]
            if len(nodes) < 2:
                continue
            already = _reach(self._down, nodes[:1], _reach(self._up, nodes[:1]))
            if apart := [node for node in nodes if node not in already]:
                return Conflict(
                    "cycle",
                    f"{self._label(nodes[0])} and {self._label(apart[0])}, which the "
                    f"{'source' if in_source else 'target'} keeps apart, would become equivalent.",
                )
        return None

    def _label(self, node: int) -> str:
        return f"“{self._entities[node].label()}”"


def _reach(
    edges: list[list[int]], starts: Iterable[int], within: set[int] | None = None
) -> set[int]:
    """The starts and all that they lead to."""
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        for node in edges[waiting.pop()]:
            if node not in seen and (within is None or node in within):
                seen.add(node)
                waiting.append(node)
    return seen
