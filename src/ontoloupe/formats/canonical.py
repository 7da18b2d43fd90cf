"""One form for each expression and axiom, so that every syntax gives the same ones."""

from collections.abc import Iterable
from itertools import chain

from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import (
    Annotation,
    Axiom,
    AxiomKind,
    Expression,
    ExpressionKind,
    Literal,
    Term,
)

_CONNECTIVES = {"ObjectIntersectionOf", "ObjectUnionOf", "DataIntersectionOf", "DataUnionOf"}
_UNORDERED = _CONNECTIVES | {
    "ObjectOneOf",
    "DataOneOf",
    "",
    "EquivalentClasses",
    "DisjointClasses",
    "EquivalentObjectProperties",
    "DisjointObjectProperties",
    "InverseObjectProperties",
    "EquivalentDataProperties",
    "DisjointDataProperties",
    "SameIndividual",
    "DifferentIndividuals",
}
_PLAIN_TEXT = {v.XSD + "string", v.RDF + "langString", v.RDF + "PlainLiteral"}


def literal(text: str, language: str = "", datatype: str = "") -> Literal:
    """A value, without the datatypes that only say it is text."""
    return Literal(text, language.lower(), "" if datatype in _PLAIN_TEXT else datatype)


def expression(kind: ExpressionKind, arguments: Iterable[Term]) -> Term:
    """An expression with its sets in order. An intersection or union of one is that one."""
    if kind not in _CONNECTIVES:
        return Expression(kind, _ordered(kind, arguments))
    operands = _ordered(kind, set(arguments))
    return operands[0] if len(operands) == 1 else Expression(kind, operands)


class AxiomSet:
    """Axioms in the order first stated. One stated twice has the annotations of both."""

    def __init__(self) -> None:
        self._annotations: dict[tuple[AxiomKind, tuple[Term, ...]], tuple[Annotation, ...]] = {}

    def add(
        self, kind: AxiomKind, arguments: tuple[Term, ...], annotations: tuple[Annotation, ...] = ()
    ) -> None:
        key = kind, arguments if kind == "SubClassOf" else _ordered(kind, arguments)
        known = self._annotations.setdefault(key, ())
        if annotations:
            self._annotations[key] = tuple(sorted({*known, *annotations}, key=repr))

    def to_list(self) -> list[Axiom]:
        return [Axiom(kind, terms, notes) for (kind, terms), notes in self._annotations.items()]


def _ordered(kind: str, arguments: Iterable[Term]) -> tuple[Term, ...]:
    if kind in _UNORDERED:
        return tuple(sorted(arguments, key=_names_first))
    if kind == "DatatypeRestriction":
        datatype, *rest = arguments
        facets = sorted(zip(rest[::2], rest[1::2], strict=True), key=repr)
        return (datatype, *chain(*facets))
    if kind == "DisjointUnion":
        first, *others = arguments
        return (first, *sorted(others, key=_names_first))
    return tuple(arguments)


def _names_first(term: Term) -> tuple[bool, str]:
    return (False, term) if isinstance(term, str) else (True, repr(term))
