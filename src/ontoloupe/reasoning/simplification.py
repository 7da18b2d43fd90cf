"""Sparing the reasoner the axioms that cannot change its answers about classes."""

from collections.abc import Sequence

from ontoloupe.ontology.axioms import Axiom, Expression, Term, conjuncts, signature
from ontoloupe.ontology.vocabulary import NOTHING, OWL, THING

_BOTTOM = OWL + "bottomObjectProperty"
# These only ever add edges between individuals.
_EDGE_MAKERS = {
    "SubObjectPropertyOf",
    "EquivalentObjectProperties",
    "InverseObjectProperties",
    "TransitiveObjectProperty",
    "SymmetricObjectProperty",
}


def logical_core(axioms: Sequence[Axiom]) -> list[Axiom]:
    """The logical axioms, without their annotations.

    Where no axiom depends on what an individual is related to, the property hierarchy goes too:
    one inverse in it would otherwise keep a plain taxonomy, such as GO, from the fast algorithm.
    """
    logical = [Axiom(a.kind, a.arguments) for a in axioms if "Annotation" not in a.kind]
    others = [axiom for axiom in logical if axiom.kind not in _EDGE_MAKERS]
    names_bottom = any(_BOTTOM in signature(axiom.arguments) for axiom in logical)
    return others if not names_bottom and all(map(_ignores_edges, others)) else logical


def is_taxonomy(axioms: Sequence[Axiom]) -> bool:
    """Whether the is-a edges and stated disjointness already give all that follows of classes."""
    core = [
        axiom
        for axiom in logical_core(axioms)
        if axiom != Axiom("SubClassOf", (axiom.arguments[0], THING))
    ]
    if any(name in (NOTHING, THING) for axiom in core for name in signature(axiom.arguments)):
        return False
    # A filler that disjointness empties would empty what is related to it.
    has_fillers = any(isinstance(term, Expression) for axiom in core for term in axiom.arguments)
    has_disjointness = any(axiom.kind == "DisjointClasses" for axiom in core)
    return all(map(_ignores_edges, core)) and not (has_fillers and has_disjointness)


def _ignores_edges(axiom: Axiom) -> bool:
    match axiom.kind, axiom.arguments:
        case "SubClassOf", (str(), upper):
            return _only_demands_edges(upper)
        case "EquivalentClasses" | "DisjointClasses", terms:
            return all(isinstance(term, str) for term in terms)
    return False


def _only_demands_edges(term: Term) -> bool:
    for conjunct in conjuncts(term):
        match conjunct:
            case str():
                continue
            case Expression("ObjectSomeValuesFrom", (str(), filler)) if _only_demands_edges(filler):
                continue
        return False
    return True
