"""OWL 2 DL's rule that only simple properties are counted. Reasoners refuse what breaks it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ontoloupe.ontology.axioms import Axiom, Expression, signature

_NEED_SIMPLE = {
    "FunctionalObjectProperty",
    "InverseFunctionalObjectProperty",
    "IrreflexiveObjectProperty",
    "AsymmetricObjectProperty",
    "DisjointObjectProperties",
    "ObjectHasSelf",
}
_CARDINALITIES = {"ObjectMinCardinality", "ObjectMaxCardinality", "ObjectExactCardinality"}


def matters_to_simplicity(axiom: Axiom) -> bool:
    return "ObjectPropert" in axiom.kind or any(_required_simple(axiom))


def misused_properties(axioms: Iterable[Axiom]) -> set[str]:
    """The properties that must be simple, and have a transitive one or a chain under them."""
    composite: list[str] = []
    required: set[str] = set()
    above: defaultdict[str, set[str]] = defaultdict(set)
    for axiom in axioms:
        required.update(_required_simple(axiom))
        names = list(signature(axiom.arguments))
        match axiom.kind, axiom.arguments:
            case ("TransitiveObjectProperty", _) | (_, (Expression("ObjectPropertyChain"), _)):
                composite.append(names[-1])
            case "SubObjectPropertyOf", _:
                above[names[0]].add(names[1])
            case "EquivalentObjectProperties" | "InverseObjectProperties", _:
                for name in names:
                    above[name].update(names)
    for name in composite:
        composite += above.pop(name, ())
    return required.intersection(composite)


def _required_simple(construct: Axiom | Expression) -> Iterator[str]:
    if construct.kind in _NEED_SIMPLE:
        yield from signature(construct.arguments)
    elif construct.kind in _CARDINALITIES:
        yield from signature(construct.arguments[1:2])
    for term in construct.arguments:
        if isinstance(term, Expression):
            yield from _required_simple(term)
