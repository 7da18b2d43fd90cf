"""Reads OBO Graphs JSON. Several graphs in one file are merged, and the first names the whole."""

from functools import cache
from pathlib import Path
from typing import cast

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.canonical import AxiomSet, expression
from ontoloupe.formats.obographs import schema
from ontoloupe.formats.obographs.annotations import Annotator
from ontoloupe.formats.text import decode
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, AxiomKind, EntityKind, Expression, Literal, Term
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.identifiers import expand

_NODE_KINDS: dict[str, EntityKind] = {"CLASS": "Class", "INDIVIDUAL": "NamedIndividual"}
_PROPERTY_KINDS: dict[str, EntityKind] = {
    "OBJECT": "ObjectProperty",
    "DATA": "DataProperty",
    "ANNOTATION": "AnnotationProperty",
}
_IS_A = {"is_a", "subClassOf", "rdfs:subClassOf", v.RDFS + "subClassOf"}
_SUBPROPERTY = {"subPropertyOf", "rdfs:subPropertyOf", v.RDFS + "subPropertyOf"}
_INVERSE = {"inverseOf", "owl:inverseOf", v.OWL + "inverseOf"}
_TYPE = {"type", "rdf:type", v.RDF + "type"}
_NODES_PER_REPORT = 5000


def read(content: bytes, path: Path) -> Document:
    document = Document("OBO Graphs JSON")
    file = schema.parse(decode(content), path, document.skipped)
    if not any(graph.nodes or graph.edges for graph in file.graphs):
        raise FileError(path, "the file states nothing")
    if isinstance(file.context, dict):
        names = {k: iri for k, iri in file.context.items() if isinstance(iri, str)}
        document.prefixes = {k: iri for k, iri in names.items() if not k.startswith("@")}
    _Reader(document, path).read(file)
    return document


class _Reader:
    def __init__(self, document: Document, path: Path) -> None:
        self._document = document
        self._path = path
        self._iri = cache(lambda name: expand(name, document.prefixes))
        self._annotations = Annotator(self._iri).of
        self._axioms = AxiomSet()
        self._kinds: dict[str, EntityKind] = {}

    def read(self, file: schema.GraphFile) -> None:
        self._header(file)
        for graph in file.graphs:
            self._nodes(graph)
        for graph in file.graphs:
            self._logic(graph)
        self._document.axioms = self._axioms.to_list()

    def _header(self, file: schema.GraphFile) -> None:
        document, (first, *others) = self._document, file.graphs
        document.iri = first.id or None
        document.version_iri = (first.meta and first.meta.version) or None
        document.header = self._annotations(file.meta) + self._annotations(first.meta)
        if first.lbl:
            document.header.append(Annotation(v.LABEL, Literal(first.lbl)))
        if others:
            document.skipped["header of a merged graph"] += len(others)

    def _nodes(self, graph: schema.Graph) -> None:
        # Among typed nodes, one without a type is only the subject of some annotations.
        typed = any(node.type for node in graph.nodes)
        remarks = cache(lambda: _annotation_properties(graph))
        for done, node in enumerate(graph.nodes):
            if done % _NODES_PER_REPORT == 0:
                progress.report(f"Reading {self._path.name}", done / len(graph.nodes))
            iri = self._iri(node.id)
            kind = _NODE_KINDS.get(node.type) if typed else "Class"
            if node.type == "PROPERTY":
                kind = _PROPERTY_KINDS.get(node.property_type) or (
                    "AnnotationProperty" if node.id in remarks() else "ObjectProperty"
                )
            if kind:
                self._kinds[iri] = kind
                self._document.declared[kind].add(iri)
            label = [Annotation(v.LABEL, Literal(node.lbl))] if node.lbl else []
            if found := label + self._annotations(node.meta):
                self._document.annotations[iri] += found

    def _logic(self, graph: schema.Graph) -> None:
        for edge in graph.edges:
            self._edge(edge)
        for nodes in graph.equivalent_nodes_sets:
            self._equivalence(nodes)
        for definition in graph.logical_definition_axioms:
            self._definition(definition)
        for domains in graph.domain_range_axioms:
            self._domains(domains)
        for chain in graph.property_chain_axioms:
            self._chain(chain)

    def _add(self, kind: str, meta: schema.Meta | None, *arguments: Term) -> None:
        notes = tuple(self._annotations(meta)) if meta else ()
        self._axioms.add(cast(AxiomKind, kind), arguments, notes)

    def _edge(self, edge: schema.Edge) -> None:
        subject, target, meta = self._iri(edge.sub), self._iri(edge.obj), edge.meta
        if edge.pred in _IS_A and not self._kinds.get(subject, "").endswith("Property"):
            self._add("SubClassOf", meta, subject, target)
        elif edge.pred in _IS_A or edge.pred in _SUBPROPERTY:
            self._add(f"Sub{self._property_kind(subject)}Of", meta, subject, target)
        elif edge.pred in _INVERSE:
            self._add("InverseObjectProperties", meta, subject, target)
        elif edge.pred in _TYPE:
            self._add("ClassAssertion", meta, target, subject)
        else:
            self._relation(subject, self._iri(edge.pred), target, meta)

    def _relation(self, subject: str, role: str, target: str, meta: schema.Meta | None) -> None:
        kinds = self._kinds
        if kinds.get(role) == "AnnotationProperty":
            notes = tuple(self._annotations(meta))
            self._document.annotations[subject].append(Annotation(role, target, notes))
        elif kinds.get(subject) == "NamedIndividual" and kinds.get(target) != "Class":
            self._add("ObjectPropertyAssertion", meta, role, subject, target)
        elif kinds.get(subject) == "NamedIndividual":
            self._add("ClassAssertion", meta, self._some(role, target), subject)
        else:
            self._add("SubClassOf", meta, subject, self._some(role, target))

    def _some(self, role: str, filler: str) -> Expression:
        return Expression("ObjectSomeValuesFrom", (self._iri(role), self._iri(filler)))

    def _equivalence(self, nodes: schema.EquivalentNodes) -> None:
        members = set(map(self._iri, nodes.node_ids))
        if len(members) < 2:
            self._document.skipped["equivalent node set with fewer than two members"] += 1
        else:
            self._add("EquivalentClasses", nodes.meta, *members)

    def _definition(self, definition: schema.LogicalDefinition) -> None:
        whole = [r for r in definition.restrictions if r and r.property_id and r.filler_id]
        parts: list[Term] = [self._some(r.property_id, r.filler_id) for r in whole]
        parts += map(self._iri, definition.genus_ids)
        # What is left of a definition is necessary, but no longer sufficient.
        partial = len(whole) < len(definition.restrictions) or len(parts) < 2
        if partial:
            self._document.skipped["missing part of a logical definition"] += 1
        if parts:
            self._add(
                "SubClassOf" if partial else "EquivalentClasses",
                definition.meta,
                self._iri(definition.defined_class_id),
                expression("ObjectIntersectionOf", parts),
            )

    def _domains(self, axiom: schema.DomainRange) -> None:
        role = self._iri(axiom.predicate_id)
        kind = self._property_kind(role)
        for name in axiom.domain_class_ids:
            self._add(f"{kind}Domain", axiom.meta, role, self._iri(name))
        for name in axiom.range_class_ids:
            self._add(f"{kind}Range", axiom.meta, role, self._iri(name))
        for edge in axiom.all_values_from_edges:
            only = Expression("ObjectAllValuesFrom", (self._iri(edge.pred), self._iri(edge.obj)))
            self._add("SubClassOf", edge.meta, self._iri(edge.sub), only)

    def _chain(self, chain: schema.Chain) -> None:
        if len(chain.chain_predicate_ids) < 2:
            self._document.skipped["property chain with fewer than two links"] += 1
            return
        links = Expression("ObjectPropertyChain", tuple(map(self._iri, chain.chain_predicate_ids)))
        self._add("SubObjectPropertyOf", chain.meta, links, self._iri(chain.predicate_id))

    def _property_kind(self, iri: str) -> str:
        kind = self._kinds.get(iri, "")
        return kind if kind.endswith("Property") else "ObjectProperty"


def _annotation_properties(graph: schema.Graph) -> set[str]:
    """Older files do not give a property's kind, so its use has to tell."""
    metas = (node.meta for node in graph.nodes if node.meta)
    used = {value.pred for meta in metas for value in meta.basic_property_values}
    built_in = {node.id for node in graph.nodes if node.id.startswith((v.OBO_IN_OWL, v.RDFS))}
    return (used | built_in | {v.DEFINITION}) - {edge.pred for edge in graph.edges}
