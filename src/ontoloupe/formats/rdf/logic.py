"""The triples that are logical axioms, after "OWL 2: Mapping to RDF Graphs"."""

from collections.abc import Callable, Set
from typing import cast

from ontoloupe.formats.canonical import expression
from ontoloupe.formats.rdf.entities import CHARACTERISTICS, FUNCTIONAL, Entities, is_class
from ontoloupe.formats.rdf.expressions import CONSTRUCTORS, INVERSE_OF, PARTS, Expressions
from ontoloupe.formats.rdf.graph import TYPE, Graph, MalformedError, Node, is_blank, resource
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import AxiomKind, Expression, Literal, Term

# An axiom's kind and arguments, or None for a triple that is only a part of something else.
Found = tuple[AxiomKind, tuple[Term, ...]] | None

_CLASS_AXIOMS: dict[str, AxiomKind] = {
    v.RDFS + "subClassOf": "SubClassOf",
    v.OWL + "equivalentClass": "EquivalentClasses",
    v.OWL + "disjointWith": "DisjointClasses",
}
_INDIVIDUAL_AXIOMS: dict[str, AxiomKind] = {
    v.OWL + "sameAs": "SameIndividual",
    v.OWL + "differentFrom": "DifferentIndividuals",
}
# The gap takes Object, Data or Annotation.
_PROPERTY_AXIOMS = {
    v.RDFS + "subPropertyOf": "Sub{}PropertyOf",
    v.OWL + "equivalentProperty": "Equivalent{}Properties",
    v.OWL + "propertyDisjointWith": "Disjoint{}Properties",
}
_DOMAIN, _RANGE = v.RDFS + "domain", v.RDFS + "range"
_MEMBERS, _DISTINCT_MEMBERS = v.OWL + "members", v.OWL + "distinctMembers"
_SOURCE, _ASSERTED = v.OWL + "sourceIndividual", v.OWL + "assertionProperty"
_TARGET, _TARGET_VALUE = v.OWL + "targetIndividual", v.OWL + "targetValue"

# The axioms that have a node of their own, and the predicates that spell them.
NODE_AXIOMS = (
    "AllDisjointClasses",
    "AllDisjointProperties",
    "AllDifferent",
    "NegativePropertyAssertion",
)
NODE_AXIOM_PARTS = {TYPE, _MEMBERS, _DISTINCT_MEMBERS, _SOURCE, _ASSERTED, _TARGET, _TARGET_VALUE}


class Logic:
    """`rules` maps each predicate with a logical meaning to the function that reads its triples."""

    def __init__(self, graph: Graph, entities: Entities) -> None:
        self._graph = graph
        self._entities = entities
        self._expressions = Expressions(graph, entities)
        self._term = self._expressions.term
        self._property = self._expressions.property
        self.rules: dict[str, Callable[[str, str, Node], Found]] = {
            TYPE: self._type,
            INVERSE_OF: self._inverse,
            v.OWL + "disjointUnionOf": self._disjoint_union,
            v.OWL + "propertyChainAxiom": self._chain,
            v.OWL + "hasKey": self._key,
            **dict.fromkeys(_CLASS_AXIOMS, self._between_classes),
            **dict.fromkeys(_INDIVIDUAL_AXIOMS, self._between_individuals),
            **dict.fromkeys(_PROPERTY_AXIOMS, self._between_properties),
            **dict.fromkeys((_DOMAIN, _RANGE), self._domain_or_range),
            **dict.fromkeys(CONSTRUCTORS | PARTS, self._definition),
        }

    def expression_nodes(self) -> Set[str]:
        """The blank nodes that have been read as expressions so far."""
        return self._expressions.nodes()

    def node_axiom(self, node: str, name: str) -> Found:
        """The axiom at a node whose type is one of `NODE_AXIOMS`."""
        fields = self._graph.fields(node)
        if name == "NegativePropertyAssertion":
            on, source = self._property(fields.get(_ASSERTED)), resource(fields.get(_SOURCE))
            if _TARGET_VALUE in fields:
                return "NegativeDataPropertyAssertion", (on, source, fields[_TARGET_VALUE])
            return "NegativeObjectPropertyAssertion", (on, source, resource(fields.get(_TARGET)))
        members = self._graph.items(fields.get(_MEMBERS) or fields.get(_DISTINCT_MEMBERS, ""))
        if len(members) < 2:
            raise MalformedError("fewer than two members")
        if name == "AllDifferent":
            return "DifferentIndividuals", tuple(map(resource, members))
        if name == "AllDisjointClasses":
            return "DisjointClasses", tuple(map(self._term, members))
        return self._property_axiom("Disjoint{}Properties", members)

    def assertion(self, subject: str, predicate: str, value: Node) -> Found:
        """The fact that a triple with an object or data property states, if it is no annotation."""
        has_kind = self._entities.has_kind
        if not has_kind(subject, "NamedIndividual"):
            # Files often give a class its label or definition with a data property.
            is_schema = has_kind(subject, "Class") or self._entities.stated_kind(subject)
            plain = isinstance(value, Literal) or has_kind(predicate, "AnnotationProperty")
            if is_schema and (plain or predicate not in self._entities.object_properties):
                return None
        if isinstance(value, Literal):
            fits = has_kind(predicate, "DataProperty")
            return ("DataPropertyAssertion", (predicate, subject, value)) if fits else None
        fits = has_kind(predicate, "ObjectProperty")
        return ("ObjectPropertyAssertion", (predicate, subject, value)) if fits else None

    def _type(self, subject: str, predicate: str, value: Node) -> Found:
        rdf_type = resource(value)
        if rdf_type == FUNCTIONAL:
            return self._property_axiom("Functional{}Property", [subject])
        if rdf_type in CHARACTERISTICS:
            if self._family([subject]) != "Object":
                raise MalformedError("a characteristic that only object properties have")
            return CHARACTERISTICS[rdf_type], (self._property(subject),)
        return ("ClassAssertion", (self._term(rdf_type), subject)) if is_class(rdf_type) else None

    def _between_classes(self, subject: str, predicate: str, value: Node) -> Found:
        kind = _CLASS_AXIOMS[predicate]
        if kind == "EquivalentClasses" and self._entities.is_data_range(subject):
            return "DatatypeDefinition", (self._term(subject, True), self._term(value, True))
        return kind, (self._term(subject), self._term(value))

    def _between_individuals(self, subject: str, predicate: str, value: Node) -> Found:
        return _INDIVIDUAL_AXIOMS[predicate], (subject, resource(value))

    def _between_properties(self, subject: str, predicate: str, value: Node) -> Found:
        return self._property_axiom(_PROPERTY_AXIOMS[predicate], [subject, value])

    def _definition(self, subject: str, predicate: str, value: Node) -> Found:
        if is_blank(subject) or predicate in PARTS:
            return None
        data = self._entities.is_data_range(subject)
        defined = self._expressions.definition(subject, predicate, value, data)
        return "DatatypeDefinition" if data else "EquivalentClasses", (subject, defined)

    def _disjoint_union(self, subject: str, predicate: str, value: Node) -> Found:
        return "DisjointUnion", (self._term(subject), *map(self._term, self._graph.items(value)))

    def _inverse(self, subject: str, predicate: str, value: Node) -> Found:
        if is_blank(subject):
            return None
        return "InverseObjectProperties", (subject, self._property(value))

    def _chain(self, subject: str, predicate: str, value: Node) -> Found:
        links = tuple(map(self._property, self._graph.items(value)))
        chain = Expression("ObjectPropertyChain", links)
        return "SubObjectPropertyOf", (chain, self._property(subject))

    def _key(self, subject: str, predicate: str, value: Node) -> Found:
        keys = self._graph.items(value)
        data = [key for key in keys if self._family([key]) == "Data"]
        groups = ([key for key in keys if key not in data], data)
        lists = (expression("", map(self._property, group)) for group in groups)
        return "HasKey", (self._term(subject), *lists)

    def _domain_or_range(self, subject: str, predicate: str, value: Node) -> Found:
        family, is_range = self._family([subject]), predicate == _RANGE
        data = is_range and (family == "Data" or self._entities.is_data_range(value))
        if data and family == "Object":
            raise MalformedError("a datatype as the range of an object property")
        kind = cast(AxiomKind, f"{family}Property{'Range' if is_range else 'Domain'}")
        return kind, (self._property(subject), self._term(value, data))

    def _property_axiom(self, pattern: str, properties: list[Node]) -> Found:
        family = self._family(properties)
        if family == "Annotation" and not pattern.startswith("Sub"):
            raise MalformedError("an axiom that annotation properties cannot have")
        return cast(AxiomKind, pattern.format(family)), tuple(map(self._property, properties))

    def _family(self, properties: list[Node]) -> str:
        """Whether these are Object, Data or Annotation properties. A declared one decides."""
        names = [resource(node) for node in properties]
        stated = next(filter(None, map(self._entities.stated_kind, names)), None)
        return (stated or self._entities.property_kind(names[0])).removesuffix("Property")
