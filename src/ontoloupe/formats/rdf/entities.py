"""What kind of thing each name in a graph is. The same triple means other axioms for each kind."""

from collections import defaultdict

from ontoloupe.formats.rdf.graph import TYPE, Graph, Node, is_blank
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import AxiomKind, EntityKind, Literal

# The characteristics that only an object property can have.
CHARACTERISTICS: dict[str, AxiomKind] = {
    v.OWL + "InverseFunctionalProperty": "InverseFunctionalObjectProperty",
    v.OWL + "TransitiveProperty": "TransitiveObjectProperty",
    v.OWL + "SymmetricProperty": "SymmetricObjectProperty",
    v.OWL + "AsymmetricProperty": "AsymmetricObjectProperty",
    v.OWL + "ReflexiveProperty": "ReflexiveObjectProperty",
    v.OWL + "IrreflexiveProperty": "IrreflexiveObjectProperty",
}
FUNCTIONAL = v.OWL + "FunctionalProperty"
_DECLARATIONS: dict[str, EntityKind] = {
    v.OWL + "Class": "Class",
    v.RDFS + "Class": "Class",
    v.OWL + "DeprecatedClass": "Class",
    v.OWL + "ObjectProperty": "ObjectProperty",
    v.OWL + "DatatypeProperty": "DataProperty",
    v.OWL + "AnnotationProperty": "AnnotationProperty",
    v.OWL + "OntologyProperty": "AnnotationProperty",
    v.OWL + "NamedIndividual": "NamedIndividual",
    v.RDFS + "Datatype": "Datatype",
    v.OWL + "DataRange": "Datatype",
}
_PROPERTIES_OF_ANY_KIND = (v.RDF + "Property", FUNCTIONAL, v.OWL + "DeprecatedProperty")
_PROPERTY_KINDS: tuple[EntityKind, ...] = ("ObjectProperty", "DataProperty", "AnnotationProperty")
_BUILT_IN = (v.RDF, v.RDFS, v.OWL)
_BUILT_IN_CLASSES = {v.THING, v.NOTHING}
_BUILT_IN_PROPERTIES: dict[str, EntityKind] = {
    v.OWL + "topObjectProperty": "ObjectProperty",
    v.OWL + "bottomObjectProperty": "ObjectProperty",
    v.OWL + "topDataProperty": "DataProperty",
    v.OWL + "bottomDataProperty": "DataProperty",
}
_ANNOTATION_NAMESPACES = (*_BUILT_IN, v.OBO_IN_OWL, v.DC, v.DCTERMS, v.SKOS)


class Entities:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._instances = _instances_by_type(graph)
        self._kinds: defaultdict[EntityKind, set[str]] = defaultdict(set)
        for rdf_type, instances in self._instances.items():
            if rdf_type in _DECLARATIONS:
                self._kinds[_DECLARATIONS[rdf_type]].update(instances)
            elif is_class(rdf_type):
                self._kinds["NamedIndividual"].update(instances)
        self.object_properties = set(self.of_type(v.OWL + "ObjectProperty"))
        self._declare_remaining_properties()

    def of_type(self, rdf_type: str) -> list[str]:
        return self._instances.get(rdf_type, [])

    def has_kind(self, node: str, kind: EntityKind) -> bool:
        return node in self._kinds[kind]

    def declared(self) -> dict[EntityKind, set[str]]:
        named = {k: {n for n in nodes if not is_blank(n)} for k, nodes in self._kinds.items()}
        return {kind: iris for kind, iris in named.items() if iris}

    def is_data_range(self, node: Node) -> bool:
        if isinstance(node, Literal):
            return False
        built_in = node.startswith(v.XSD) or node in v.BUILT_IN_DATATYPES
        return built_in or node in self._kinds["Datatype"]

    def stated_kind(self, iri: str) -> EntityKind | None:
        """The kind of a property, where the file or the standard gives it."""
        declared = (kind for kind in _PROPERTY_KINDS if iri in self._kinds[kind])
        return next(declared, _BUILT_IN_PROPERTIES.get(iri))

    def property_kind(self, iri: str) -> EntityKind:
        """The kind of a property, judged by its range and its superproperties if need be."""
        waiting, seen = [iri], {iri}
        for current in waiting:
            if kind := self.stated_kind(current):
                return kind
            for statement in self._graph.statements.get(current, ()):
                other = statement.value
                if statement.property == v.RDFS + "range":
                    return "DataProperty" if self.is_data_range(other) else "ObjectProperty"
                linked = statement.property == v.RDFS + "subPropertyOf" and other not in seen
                if linked and isinstance(other, str):
                    waiting.append(other)
                    seen.add(other)
        annotates = any(name.startswith(_ANNOTATION_NAMESPACES) for name in waiting)
        return "AnnotationProperty" if annotates else "ObjectProperty"

    def _declare_remaining_properties(self) -> None:
        for rdf_type in CHARACTERISTICS:
            unknown = [iri for iri in self.of_type(rdf_type) if not self.stated_kind(iri)]
            self._kinds["ObjectProperty"].update(unknown)
        # All are judged before any is recorded, so that the order of the triples does not matter.
        others = (iri for rdf_type in _PROPERTIES_OF_ANY_KIND for iri in self.of_type(rdf_type))
        for iri, kind in {iri: self.property_kind(iri) for iri in others}.items():
            self._kinds[kind].add(iri)


def is_class(rdf_type: str) -> bool:
    """Whether having this type makes a thing an individual, and not a part of the language."""
    return rdf_type in _BUILT_IN_CLASSES or not rdf_type.startswith((*_BUILT_IN, v.SWRL))


def _instances_by_type(graph: Graph) -> dict[str, list[str]]:
    instances: defaultdict[str, list[str]] = defaultdict(list)
    for subject, statements in graph.statements.items():
        for statement in statements:
            if statement.property == TYPE and isinstance(statement.value, str):
                instances[statement.value].append(subject)
    return {rdf_type: list(dict.fromkeys(nodes)) for rdf_type, nodes in instances.items()}
