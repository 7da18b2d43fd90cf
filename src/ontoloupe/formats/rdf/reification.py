"""Annotations on axioms and on annotations, which RDF states beside the triple that they are on."""

from collections import defaultdict
from collections.abc import Collection

from ontoloupe.errors import LimitError
from ontoloupe.formats.rdf.entities import Entities
from ontoloupe.formats.rdf.graph import TYPE, Graph, Statement
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation
from ontoloupe.ontology.limits import MAX_NESTING

Notes = dict[Statement, tuple[Annotation, ...]]

_SOURCE = v.OWL + "annotatedSource"
_PROPERTY = v.OWL + "annotatedProperty"
_TARGET = v.OWL + "annotatedTarget"
_OWN_PREDICATES = {TYPE, _SOURCE, _PROPERTY, _TARGET}


class Reifications:
    def __init__(self, graph: Graph, entities: Entities) -> None:
        self._graph = graph
        # By the subject of the annotated triple: the rest of that triple, and the reifying node.
        self._nodes: defaultdict[str, list[tuple[Statement, str]]] = defaultdict(list)
        for node in entities.of_type(v.OWL + "Axiom") + entities.of_type(v.OWL + "Annotation"):
            self._add(node)

    def subjects(self) -> Collection[str]:
        return self._nodes.keys()

    def take(self, subject: str, depth: int = 0) -> Notes:
        """The annotations on each of a subject's statements. They are given out only once."""
        if depth > MAX_NESTING:
            raise LimitError(f"an annotation is nested more than {MAX_NESTING} levels deep")
        notes: Notes = {}
        for statement, node in self._nodes.pop(subject, ()):
            found = self.annotations_of(node, _OWN_PREDICATES, depth + 1)
            known = notes.get(statement)
            notes[statement] = tuple(dict.fromkeys(known + found)) if known else found
        return notes

    def annotations_of(
        self, node: str, but: Collection[str], depth: int = 0
    ) -> tuple[Annotation, ...]:
        """What is said of a node that stands for an axiom, `but` for the axiom's own parts."""
        own = [s for s in self._graph.statements[node] if s.property not in but]
        if len(own) < 2 and node not in self._nodes:
            return tuple(own)
        return tuple(with_notes(own, self.take(node, depth)))

    def _add(self, node: str) -> None:
        fields = self._graph.fields(node)
        source, predicate, target = fields.get(_SOURCE), fields.get(_PROPERTY), fields.get(_TARGET)
        self._graph.consumed.add(node)
        if isinstance(source, str) and isinstance(predicate, str) and target is not None:
            self._nodes[source].append((Statement(predicate, target), node))
        else:
            self._graph.skipped["owl:Axiom without its triple"] += 1


def with_notes(statements: list[Statement], notes: Notes) -> list[Annotation]:
    """The statements, once each, with their annotations. One only reified counts as stated."""
    if not notes:
        return list(dict.fromkeys(statements))
    merged: Notes = dict.fromkeys(statements, ())
    merged.update(notes)
    return [Annotation(s.property, s.value, on) if on else s for s, on in merged.items()]
