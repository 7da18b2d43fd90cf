"""Triples, grouped by their subject."""

from collections import Counter
from dataclasses import dataclass, field

from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Literal

Node = str | Literal
# A predicate with its object. Most triples are annotations, so they start out in that shape.
Statement = Annotation

TYPE = v.RDF + "type"
FIRST = v.RDF + "first"
REST = v.RDF + "rest"
NIL = v.RDF + "nil"


class MalformedError(ValueError):
    """Triples that do not make the OWL construct that they start. They are counted and skipped."""


@dataclass
class Graph:
    # A triple that the file repeats is repeated here.
    statements: dict[str, list[Statement]] = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    # How many named graphs were merged into this one.
    merged: int = 0
    # Nodes that only spell out a list, an expression or an axiom, and have been read as that.
    consumed: set[str] = field(default_factory=set)

    def fields(self, node: Node) -> dict[str, Node]:
        """A node's objects by predicate, for nodes that have one of each."""
        if isinstance(node, Literal):
            raise MalformedError("a literal where a resource belongs")
        return {s.property: s.value for s in self.statements.get(node, ())}

    def items(self, head: Node) -> list[Node]:
        """The members of an RDF list."""
        members: dict[Node, Node] = {}
        while head != NIL:
            cell = self.fields(head)
            if head in members or FIRST not in cell or REST not in cell:
                raise MalformedError("a broken list")
            members[head] = cell[FIRST]
            self.consumed.add(resource(head))
            head = cell[REST]
        return list(members.values())

    def consume_tree(self, root: str) -> None:
        """Set aside a node and all blank nodes that hang from it."""
        waiting, seen = [root], set()
        while waiting:
            node = waiting.pop()
            if node not in seen:
                seen.add(node)
                self.consumed.add(node)
                objects = (s.value for s in self.statements.get(node, ()))
                waiting.extend(o for o in objects if isinstance(o, str) and is_blank(o))


def is_blank(node: str) -> bool:
    return node[:2] == "_:"


def resource(node: Node | None) -> str:
    """A node that has to be an IRI or a blank node."""
    if not isinstance(node, str):
        raise MalformedError("a literal or nothing where a resource belongs")
    return node
