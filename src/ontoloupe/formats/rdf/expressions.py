"""Class expressions, data ranges and property expressions from the triples that spell them."""

from collections.abc import Set
from typing import NamedTuple, cast

from ontoloupe.errors import LimitError
from ontoloupe.formats.canonical import expression
from ontoloupe.formats.rdf.entities import Entities
from ontoloupe.formats.rdf.graph import Graph, MalformedError, Node, is_blank, resource
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Expression, ExpressionKind, Literal, Term
from ontoloupe.ontology.limits import check_depth

SET_OPERATORS = {
    v.OWL + "intersectionOf": "IntersectionOf",
    v.OWL + "unionOf": "UnionOf",
    v.OWL + "complementOf": "ComplementOf",
    v.OWL + "oneOf": "OneOf",
}
_QUANTIFIERS = {
    v.OWL + "someValuesFrom": "SomeValuesFrom",
    v.OWL + "allValuesFrom": "AllValuesFrom",
}
_CARDINALITIES = {
    v.OWL + "minCardinality": "MinCardinality",
    v.OWL + "maxCardinality": "MaxCardinality",
    v.OWL + "cardinality": "ExactCardinality",
    v.OWL + "minQualifiedCardinality": "MinCardinality",
    v.OWL + "maxQualifiedCardinality": "MaxCardinality",
    v.OWL + "qualifiedCardinality": "ExactCardinality",
}
_HAS_VALUE, _HAS_SELF = v.OWL + "hasValue", v.OWL + "hasSelf"
_ON_PROPERTY, _ON_PROPERTIES = v.OWL + "onProperty", v.OWL + "onProperties"
_ON_CLASS, _ON_DATA_RANGE = v.OWL + "onClass", v.OWL + "onDataRange"
_ON_DATATYPE, _FACETS = v.OWL + "onDatatype", v.OWL + "withRestrictions"
_DATA_COMPLEMENT = v.OWL + "datatypeComplementOf"
INVERSE_OF = v.OWL + "inverseOf"

# Each of these makes its subject an expression. The parts only say more about one.
CONSTRUCTORS = {
    *SET_OPERATORS,
    *_QUANTIFIERS,
    *_CARDINALITIES,
    _HAS_VALUE,
    _HAS_SELF,
    _ON_DATATYPE,
    _DATA_COMPLEMENT,
}
PARTS = {_ON_PROPERTY, _ON_PROPERTIES, _ON_CLASS, _ON_DATA_RANGE, _FACETS}

# Blank nodes can be shared, so that a few triples spell an expression of astronomical size.
_MAX_PARTS = 1_000_000


class _Shape(NamedTuple):
    """One level of an expression: its finished arguments, and the nodes of the rest."""

    kind: str
    arguments: tuple[Term, ...] = ()
    operands: tuple[Node, ...] = ()


class _Built(NamedTuple):
    term: Term
    depth: int = 0
    parts: int = 1


class Expressions:
    def __init__(self, graph: Graph, entities: Entities) -> None:
        self._graph = graph
        self._entities = entities
        self._built: dict[str, _Built] = {}

    def nodes(self) -> Set[str]:
        return self._built.keys()

    def term(self, node: Node, data: bool = False) -> Term:
        """The class expression at a node or, with `data`, the data range."""
        name = resource(node)
        return self._build(name, data, ()).term if is_blank(name) else name

    def definition(self, iri: str, constructor: str, value: Node, data: bool) -> Term:
        """What a constructor says of a named class, as OWL 1 allowed."""
        fields = self._graph.fields(iri) | {constructor: value}
        return self._assemble(self._shape(constructor, fields, data), (iri,)).term

    def property(self, node: Node | None) -> Term:
        name = resource(node)
        if not is_blank(name):
            return name
        inverted = resource(self._graph.fields(name).get(INVERSE_OF))
        if is_blank(inverted):
            raise MalformedError("the inverse of a property without a name")
        return Expression("ObjectInverseOf", (inverted,))

    def _build(self, node: Node, data: bool, above: tuple[str, ...]) -> _Built:
        name = resource(node)
        if not is_blank(name):
            return _Built(name)
        if name not in self._built:
            if name in above:
                raise MalformedError("an expression that contains itself")
            check_depth(len(above) + 1)
            fields, data = self._graph.fields(name), data or self._entities.is_data_range(name)
            shapes = [self._shape(p, fields, data) for p in fields if p in CONSTRUCTORS]
            if not shapes:
                raise MalformedError("a blank node that is no expression")
            built = []
            for shape in shapes:
                built.append(self._assemble(shape, (*above, name)))
            # OWL 1 allowed a minimum and a maximum in one restriction.
            self._built[name] = built[0] if len(built) == 1 else _joined(_conjunction(data), built)
            self._graph.consumed.add(name)
        return self._built[name]

    def _assemble(self, shape: _Shape, above: tuple[str, ...]) -> _Built:
        # Plain loops, because a comprehension would spend a third frame on each level.
        operands = []
        for operand in shape.operands:
            operands.append(self._build(operand, shape.kind.startswith("Data"), above))
        return _joined(shape, operands)

    def _shape(self, constructor: str, fields: dict[str, Node], data: bool) -> _Shape:
        value = fields[constructor]
        if constructor in SET_OPERATORS:
            return self._set_operation(SET_OPERATORS[constructor], value, data)
        if constructor == _DATA_COMPLEMENT:
            return _Shape("DataComplementOf", operands=(value,))
        if constructor == _ON_DATATYPE:
            facets = [self._facet(item) for item in self._graph.items(fields.get(_FACETS, ""))]
            parts = (part for facet in facets for part in facet)
            return _Shape("DatatypeRestriction", (resource(value), *parts))
        return self._restriction(constructor, fields)

    def _set_operation(self, name: str, value: Node, data: bool) -> _Shape:
        members = (value,) if name == "ComplementOf" else tuple(self._graph.items(value))
        if name == "OneOf":
            data = data or any(isinstance(member, Literal) for member in members)
            return _Shape(_family(data) + name, arguments=members)
        return _Shape(_family(data) + name, operands=members)

    def _facet(self, node: Node) -> tuple[Term, Term]:
        fields = self._graph.fields(node)
        pairs = [(facet, value) for facet, value in fields.items() if isinstance(value, Literal)]
        if len(pairs) != 1:
            raise MalformedError("a facet without exactly one value")
        self._graph.consumed.add(resource(node))
        return pairs[0]

    def _restriction(self, constructor: str, fields: dict[str, Node]) -> _Shape:
        value = fields[constructor]
        if _ON_PROPERTIES in fields and constructor in _QUANTIFIERS:
            properties = tuple(map(resource, self._graph.items(fields[_ON_PROPERTIES])))
            return _Shape("Data" + _QUANTIFIERS[constructor], properties, (value,))
        on = self.property(fields.get(_ON_PROPERTY))
        if constructor == _HAS_SELF:
            return _Shape("ObjectHasSelf", (on,))
        if constructor == _HAS_VALUE:
            return _Shape(_family(isinstance(value, Literal)) + "HasValue", (on, value))
        if constructor in _QUANTIFIERS:
            return _Shape(self._family_of(on, value) + _QUANTIFIERS[constructor], (on,), (value,))
        filler = fields.get(_ON_CLASS) or fields.get(_ON_DATA_RANGE)
        family = "Data" if _ON_DATA_RANGE in fields else self._family_of(on, filler)
        fillers = () if filler is None or filler in (v.THING, v.RDFS + "Literal") else (filler,)
        return _Shape(family + _CARDINALITIES[constructor], (_count(value), on), fillers)

    def _family_of(self, on: Term, filler: Node | None) -> str:
        if filler and self._entities.is_data_range(filler):
            return "Data"
        return _family(isinstance(on, str) and self._entities.property_kind(on) == "DataProperty")


def _joined(shape: _Shape, operands: list[_Built]) -> _Built:
    arguments = (*shape.arguments, *(operand.term for operand in operands))
    if not arguments and shape.kind.startswith("Object"):
        return _Built(v.THING if shape.kind == "ObjectIntersectionOf" else v.NOTHING)
    depth = 1 + max((operand.depth for operand in operands), default=0)
    parts = 1 + len(shape.arguments) + sum(operand.parts for operand in operands)
    check_depth(depth)
    if parts > _MAX_PARTS:
        raise LimitError(f"an expression has more than {_MAX_PARTS:,} parts")
    return _Built(expression(cast(ExpressionKind, shape.kind), arguments), depth, parts)


def _conjunction(data: bool) -> _Shape:
    return _Shape(_family(data) + "IntersectionOf")


def _family(data: bool) -> str:
    return "Data" if data else "Object"


def _count(value: Node) -> int:
    digits = value.text.strip().removeprefix("+") if isinstance(value, Literal) else ""
    if not digits.isdecimal() or len(digits) > 18:
        raise MalformedError("a cardinality that is not a count")
    return int(digits)
