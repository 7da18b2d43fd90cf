"""Axioms in words, after the Manchester syntax."""

import re
from collections.abc import Callable

from ontoloupe.ontology.axioms import Axiom, Expression, Literal, Term

Namer = Callable[[str], str]

_INFIX = {
    "IntersectionOf": " and ",
    "UnionOf": " or ",
    "PropertyChain": " o ",
    "SomeValuesFrom": " some ",
    "AllValuesFrom": " only ",
    "HasValue": " value ",
}
_BOUNDS = {"MinCardinality": "min", "MaxCardinality": "max", "ExactCardinality": "exactly"}
_LINKING_WORDS = {
    "SubClassOf": "SubClassOf",
    "EquivalentClasses": "EquivalentTo",
    "DisjointClasses": "DisjointWith",
    "SubPropertyOf": "SubPropertyOf",
    "EquivalentProperties": "EquivalentTo",
    "DisjointProperties": "DisjointWith",
    "InverseProperties": "InverseOf",
    "PropertyDomain": "Domain",
    "PropertyRange": "Range",
    "SameIndividual": "SameAs",
    "DifferentIndividuals": "DifferentFrom",
}


def render_axiom(axiom: Axiom, name: Namer) -> str:
    parts = [render_term(argument, name) for argument in axiom.arguments]
    kind = _shape(axiom.kind)
    if kind in _LINKING_WORDS and len(parts) == 2:
        return f"{parts[0]} {_LINKING_WORDS[kind]} {parts[1]}"
    if kind == "ClassAssertion":
        return f"{parts[1]} Type {parts[0]}"
    if kind.endswith("PropertyAssertion"):
        fact = f"{parts[1]} {parts[0]} {parts[2]}"
        return f"not ({fact})" if kind.startswith("Negative") else fact
    if kind == "DisjointUnion":
        return f"{parts[0]} DisjointUnionOf {', '.join(parts[1:])}"
    return f"{kind.removesuffix('Property')}: {', '.join(parts)}"


def render_term(term: Term, name: Namer) -> str:
    if isinstance(term, str):
        label = name(term)
        return f"'{label}'" if " " in label else label
    if isinstance(term, Literal):
        return term.text if term.datatype else f'"{term.text}"'
    if isinstance(term, int):
        return str(term)
    parts = []
    for argument in term.arguments:
        text = render_term(argument, name)
        parts.append(f"({text})" if isinstance(argument, Expression) else text)
    kind = _shape(term.kind)
    if kind in _INFIX:
        return _INFIX[kind].join(parts)
    if kind in _BOUNDS:
        return " ".join([parts[1], _BOUNDS[kind], parts[0], *parts[2:]])
    match kind:
        case "ComplementOf":
            return f"not {parts[0]}"
        case "InverseOf":
            return f"inverse {parts[0]}"
        case "HasSelf":
            return f"{parts[0]} Self"
        case "DatatypeRestriction":
            return f"{parts[0]}[{' '.join(parts[1:])}]"
    return "{" + ", ".join(parts) + "}"


def _shape(kind: str) -> str:
    """The kind of a construct, whichever sort of property it is about."""
    return re.sub(r"Object|Data(?!type)|Annotation", "", kind)
