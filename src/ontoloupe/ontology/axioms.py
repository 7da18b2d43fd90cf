"""Class expressions, axioms and annotations, shaped as in OWL 2's functional syntax.

A `str` is an IRI, or a blank node where it starts with `_:`. Arguments keep the order of that
syntax, so `SubClassOf(a ObjectSomeValuesFrom(r b))` is
`Axiom("SubClassOf", (a, Expression("ObjectSomeValuesFrom", (r, b))))`.
"""

import typing
from collections.abc import Iterator

from msgspec import Struct

from ontoloupe.ontology.vocabulary import DEPRECATED, XSD

ExpressionKind = typing.Literal[
    "ObjectIntersectionOf",
    "ObjectUnionOf",
    "ObjectComplementOf",
    "ObjectOneOf",
    "ObjectSomeValuesFrom",
    "ObjectAllValuesFrom",
    "ObjectHasValue",
    "ObjectHasSelf",
    "ObjectMinCardinality",
    "ObjectMaxCardinality",
    "ObjectExactCardinality",
    "DataSomeValuesFrom",
    "DataAllValuesFrom",
    "DataHasValue",
    "DataMinCardinality",
    "DataMaxCardinality",
    "DataExactCardinality",
    "DataIntersectionOf",
    "DataUnionOf",
    "DataComplementOf",
    "DataOneOf",
    "DatatypeRestriction",
    "ObjectInverseOf",
    "ObjectPropertyChain",
    "",  # a bare list in brackets, as HasKey has
]

AxiomKind = typing.Literal[
    "SubClassOf",
    "EquivalentClasses",
    "DisjointClasses",
    "DisjointUnion",
    "SubObjectPropertyOf",
    "EquivalentObjectProperties",
    "DisjointObjectProperties",
    "InverseObjectProperties",
    "ObjectPropertyDomain",
    "ObjectPropertyRange",
    "FunctionalObjectProperty",
    "InverseFunctionalObjectProperty",
    "ReflexiveObjectProperty",
    "IrreflexiveObjectProperty",
    "SymmetricObjectProperty",
    "AsymmetricObjectProperty",
    "TransitiveObjectProperty",
    "SubDataPropertyOf",
    "EquivalentDataProperties",
    "DisjointDataProperties",
    "DataPropertyDomain",
    "DataPropertyRange",
    "FunctionalDataProperty",
    "DatatypeDefinition",
    "HasKey",
    "SameIndividual",
    "DifferentIndividuals",
    "ClassAssertion",
    "ObjectPropertyAssertion",
    "NegativeObjectPropertyAssertion",
    "DataPropertyAssertion",
    "NegativeDataPropertyAssertion",
    "SubAnnotationPropertyOf",
    "AnnotationPropertyDomain",
    "AnnotationPropertyRange",
]

EntityKind = typing.Literal[
    "Class", "ObjectProperty", "DataProperty", "AnnotationProperty", "NamedIndividual", "Datatype"
]


class Literal(Struct, frozen=True, array_like=True, gc=False, tag="l"):
    """A value. Plain text, xsd:string included, has no datatype; a language is in lower case."""

    text: str
    language: str = ""
    datatype: str = ""


class Expression(Struct, frozen=True, array_like=True, gc=False, tag="e"):
    """A class expression, data range or property expression that is not a plain name."""

    kind: ExpressionKind
    arguments: "tuple[Term, ...]"


Term = str | int | Literal | Expression


class Annotation(Struct, frozen=True, array_like=True, gc=False):
    """A remark on an entity, an axiom, the ontology or another annotation."""

    property: str
    value: str | Literal
    annotations: "tuple[Annotation, ...]" = ()


class Axiom(Struct, frozen=True, array_like=True, gc=False):
    """One axiom, as it was asserted."""

    kind: AxiomKind
    arguments: tuple[Term, ...]
    annotations: tuple[Annotation, ...] = ()


def conjuncts(term: Term) -> Iterator[Term]:
    """The operands of an intersection, however nested, or else the term itself."""
    if isinstance(term, Expression) and term.kind == "ObjectIntersectionOf":
        for operand in term.arguments:
            yield from conjuncts(operand)
    else:
        yield term


def signature(terms: tuple[Term, ...]) -> Iterator[str]:
    """Every name in the terms, however deep."""
    for term in terms:
        if isinstance(term, str):
            yield term
        elif isinstance(term, Expression):
            yield from signature(term.arguments)


def subjects(axiom: Axiom) -> Iterator[str]:
    """The names that an axiom is about, under which an editor would show it."""
    match axiom.kind, axiom.arguments:
        case "SubClassOf", (Expression() as general, _):
            return signature((general,))
        case "ClassAssertion", (_, individual):
            return signature((individual,))
        case kind, (_, individual, _) if kind.endswith("PropertyAssertion"):
            return signature((individual,))
        case kind, terms if kind.startswith(("Equivalent", "Disjoint", "Same", "Different")):
            return (term for term in terms if isinstance(term, str))
    return signature(axiom.arguments[:1])


IS_DEPRECATED = Annotation(DEPRECATED, Literal("true", "", XSD + "boolean"))
