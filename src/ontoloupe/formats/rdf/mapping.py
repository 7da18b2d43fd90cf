"""From a graph to a document: the header, then each subject's axioms and annotations."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.canonical import AxiomSet
from ontoloupe.formats.rdf.entities import Entities
from ontoloupe.formats.rdf.expressions import CONSTRUCTORS, PARTS
from ontoloupe.formats.rdf.graph import FIRST, Graph, MalformedError, Statement, is_blank
from ontoloupe.formats.rdf.logic import NODE_AXIOM_PARTS, NODE_AXIOMS, Found, Logic
from ontoloupe.formats.rdf.reification import Reifications, with_notes
from ontoloupe.formats.rdf.rules import RULE_PARTS, Rules
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import IS_DEPRECATED, Annotation
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.identifiers import split_iri

_IMPORTS, _VERSION_IRI = v.OWL + "imports", v.OWL + "versionIRI"
_SUBJECTS_PER_REPORT = 5000


def to_document(graph: Graph, syntax: str, path: Path) -> Document:
    if not graph.statements:
        raise FileError(path, "the file states nothing")
    if graph.merged:
        graph.skipped["name of a merged graph"] = graph.merged
    return _Mapping(graph, Document(syntax, prefixes=graph.prefixes, skipped=graph.skipped)).run()


class _Mapping:
    def __init__(self, graph: Graph, document: Document) -> None:
        self._graph = graph
        self._document = document
        self._entities = Entities(graph)
        self._logic = Logic(graph, self._entities)
        self._reifications = Reifications(graph, self._entities)
        self._axioms = AxiomSet()
        self._ontologies = self._entities.of_type(v.OWL + "Ontology")
        declared = document.declared
        declared.update(self._entities.declared())
        properties = declared.get("ObjectProperty", set()) | declared.get("DataProperty", set())
        # Every other predicate makes an annotation.
        self._logical = {p for p in properties if not p.startswith(v.RDFS)} | set(self._logic.rules)

    def run(self) -> Document:
        self._set_rules_aside()
        for name in NODE_AXIOMS:
            for node in self._entities.of_type(v.OWL + name):
                self._node_axiom(node, name)
        self._subjects()
        self._drop_structure()
        self._mark_deprecated()
        self._header()
        self._document.axioms = self._axioms.to_list()
        return self._document

    def _set_rules_aside(self) -> None:
        rules = Rules(self._graph, self._entities)
        for rule in self._entities.of_type(v.SWRL + "Imp"):
            with suppress(MalformedError):
                notes = self._reifications.annotations_of(rule, RULE_PARTS)
                self._document.rules.append(rules.rule(rule, notes))
            self._graph.consume_tree(rule)
            self._document.skipped["SWRL rule"] += 1

    def _node_axiom(self, node: str, name: str) -> None:
        self._graph.consumed.add(node)
        notes = self._reifications.annotations_of(node, NODE_AXIOM_PARTS)
        self._add(name, notes, self._logic.node_axiom, node, name)

    def _subjects(self) -> None:
        statements, consumed = self._graph.statements, self._graph.consumed
        # An expression that has been read may still be the subject of a general inclusion.
        done = consumed - self._logic.expression_nodes()
        only_reified = [s for s in self._reifications.subjects() if s not in statements]
        subjects = [s for s in (*statements, *only_reified) if s not in done]
        for count, subject in enumerate(subjects):
            if count % _SUBJECTS_PER_REPORT == 0:
                progress.report("Reading axioms", count / len(subjects))
            self._subject(subject, statements.get(subject, []))

    def _subject(self, subject: str, statements: list[Statement]) -> None:
        statements = with_notes(statements, self._reifications.take(subject))
        logical = self._logical
        kept = [s for s in statements if s.property not in logical or not self._axiom(subject, s)]
        if kept:
            self._document.annotations[subject] = kept

    def _axiom(self, subject: str, statement: Statement) -> bool:
        """Read a triple as logic, and say whether it was."""
        predicate, value, notes = statement.property, statement.value, statement.annotations
        if rule := self._logic.rules.get(predicate):
            self._add(predicate, notes, rule, subject, predicate, value)
            return True
        if subject in self._ontologies:
            return False
        if found := self._logic.assertion(subject, predicate, value):
            self._axioms.add(*found, notes)
        return found is not None

    def _add(
        self, name: str, notes: tuple[Annotation, ...], rule: Callable[..., Found], *parts: object
    ) -> None:
        try:
            found = rule(*parts)
        except MalformedError as error:
            self._document.skipped[f"{split_iri(name)[1]} with {error}"] += 1
            return
        if found:
            self._axioms.add(*found, notes)
        elif notes:
            self._document.skipped["annotation on a declaration"] += len(notes)

    def _drop_structure(self) -> None:
        """Lists and facets looked like annotations until their axioms were read."""
        annotations, skipped = self._document.annotations, self._document.skipped
        expressions, consumed = self._logic.expression_nodes(), self._graph.consumed
        for node in annotations.keys() & consumed:
            if is_blank(node):
                remarks = annotations.pop(node)
                if node in expressions:
                    skipped["annotation on an expression"] += len(remarks)
        spelling = CONSTRUCTORS | PARTS
        statements = self._graph.statements
        unread = (node for node in statements if node not in consumed and is_blank(node))
        for node in [n for n in unread if any(s.property in spelling for s in statements[n])]:
            skipped["expression in no axiom"] += 1
            self._graph.consume_tree(node)
        for node in annotations.keys() & consumed:
            if is_blank(node) and FIRST in self._graph.fields(node):
                del annotations[node]

    def _mark_deprecated(self) -> None:
        for name in ("DeprecatedClass", "DeprecatedProperty"):
            for iri in self._entities.of_type(v.OWL + name):
                if IS_DEPRECATED not in self._document.annotations[iri]:
                    self._document.annotations[iri].append(IS_DEPRECATED)

    def _header(self) -> None:
        """The ontology is the first that no other imports. Those it imports may be typed too."""
        document = self._document
        stated = (a for node in self._ontologies for a in document.annotations.get(node, ()))
        imports = [a.value for a in stated if a.property == _IMPORTS and isinstance(a.value, str)]
        document.imports = list(dict.fromkeys(imports))
        if not self._ontologies:
            return
        node = min(self._ontologies, key=lambda ontology: ontology in imports)
        document.iri = None if is_blank(node) else node
        for annotation in document.annotations.pop(node, ()):
            if annotation.property == _VERSION_IRI and isinstance(annotation.value, str):
                document.version_iri = annotation.value
            elif annotation.property != _IMPORTS:
                document.header.append(annotation)
