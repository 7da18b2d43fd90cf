"""Rewrites each ALC axiom as graded inclusions over ⊓, ¬ and ∃."""

import re
from itertools import combinations, permutations
from typing import Literal as OneOf
from typing import NamedTuple

from ontoloupe.ontology.axioms import Axiom, Expression, Literal, Term
from ontoloupe.ontology.vocabulary import NOTHING, OWL, THING

_DEGREE = re.compile(r"""<Degree\s[^>]*?\bvalue\s*=\s*["']\s*(\d*\.?\d+(?:[eE]-?\d+)?)\s*["']""")
_BUILT_IN_ROLES = (OWL + "topObjectProperty", OWL + "bottomObjectProperty")

Operator = OneOf["top", "class", "individual", "not", "and", "some"]


class Formula(NamedTuple):
    operator: Operator
    # The IRI of the class, the individual or the role.
    name: str = ""
    operands: "tuple[Formula, ...]" = ()


class Inclusion(NamedTuple):
    """Holds when t-norm(lower, degree) ≤ upper at every element."""

    lower: Formula
    upper: Formula


class OutsideAlcError(Exception):
    """The axiom uses something that ALC lacks."""


TOP = Formula("top")
BOTTOM = Formula("not", operands=(TOP,))


def inclusions_of(axiom: Axiom) -> list[Inclusion]:
    """An assertion C(a) becomes {a} ⊑ C, and R(a, b) becomes {a} ⊑ ∃R.{b}."""
    match axiom.kind, axiom.arguments:
        case "SubClassOf", (lower, upper):
            return [Inclusion(_formula(lower), _formula(upper))]
        case "EquivalentClasses", terms:
            return [Inclusion(*pair) for pair in permutations(map(_formula, terms), 2)]
        case "DisjointClasses", terms:
            return [
                Inclusion(_all(*pair), BOTTOM) for pair in combinations(map(_formula, terms), 2)
            ]
        case "DisjointUnion", (whole, *parts):
            union = Expression("ObjectUnionOf", tuple(parts))
            covering = inclusions_of(Axiom("EquivalentClasses", (whole, union)))
            return covering + inclusions_of(Axiom("DisjointClasses", tuple(parts)))
        case "ObjectPropertyDomain", (role, domain):
            return [Inclusion(_some(role, TOP), _formula(domain))]
        case "ObjectPropertyRange", (role, filler):
            return [Inclusion(TOP, _not(_some(role, _not(_formula(filler)))))]
        case "ClassAssertion", (concept, str(individual)):
            return [Inclusion(Formula("individual", individual), _formula(concept))]
        case "ObjectPropertyAssertion", (role, str(source), str(target)):
            related = _some(role, Formula("individual", target))
            return [Inclusion(Formula("individual", source), related)]
        case "NegativeObjectPropertyAssertion", arguments:
            [(individual_set, related)] = inclusions_of(Axiom("ObjectPropertyAssertion", arguments))
            return [Inclusion(individual_set, _not(related))]
    raise OutsideAlcError


def degree_of(axiom: Axiom) -> float:
    """The degree in the axiom's Fuzzy OWL 2 label, or else 1."""
    for annotation in axiom.annotations:
        if (
            annotation.property.endswith("fuzzyLabel")
            and isinstance(annotation.value, Literal)
            and (found := _DEGREE.search(annotation.value.text))
        ):
            return min(float(found[1]), 1.0)
    return 1.0


def _formula(term: Term) -> Formula:
    match term:
        case str():
            return {THING: TOP, NOTHING: BOTTOM}.get(term) or Formula("class", term)
        case Expression("ObjectIntersectionOf", operands):
            return _all(*map(_formula, operands))
        case Expression("ObjectUnionOf", operands):
            return _not(_all(*(_not(_formula(operand)) for operand in operands)))
        case Expression("ObjectComplementOf", (operand,)):
            return _not(_formula(operand))
        case Expression("ObjectSomeValuesFrom", (role, filler)):
            return _some(role, _formula(filler))
        case Expression("ObjectAllValuesFrom", (role, filler)):
            return _not(_some(role, _not(_formula(filler))))
    raise OutsideAlcError


def _all(*operands: Formula) -> Formula:
    # Sorted, so that more axioms share a shape.
    return Formula("and", operands=tuple(sorted(operands))) if operands else TOP


def _not(operand: Formula) -> Formula:
    return operand.operands[0] if operand.operator == "not" else Formula("not", "", (operand,))


def _some(role: Term, filler: Formula) -> Formula:
    if not isinstance(role, str) or role in _BUILT_IN_ROLES:
        raise OutsideAlcError
    return Formula("some", role, (filler,))
