"""Whether two properties join the same kinds of thing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ontoloupe.alignment.side import Side
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Expression, Term
from ontoloupe.ontology.content import numbers_of

_RELATED = 0.5


class Signatures:
    """The domains and ranges of one ontology's properties."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self.numbers = numbers_of(side.concepts)
        # By property, and 0 for the domain or 1 for the range.
        self.ends: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
        inverses = []
        for axiom in side.axioms:
            match axiom.kind, axiom.arguments:
                case "ObjectPropertyDomain" | "DataPropertyDomain", (str(name), term):
                    self.ends[name, 0].update(_named(term))
                case "ObjectPropertyRange" | "DataPropertyRange", (str(name), term):
                    self.ends[name, 1].update(_named(term))
                case "InverseObjectProperties", (str(one), str(other)):
                    inverses += [(one, other), (other, one)]
        for one, other in inverses:
            for end in (0, 1):
                self.ends[one, end] = self.ends[one, end] or self.ends[other, 1 - end]

    def above(self, iris: set[str]) -> set[str]:
        """The classes, with their ancestors."""
        hierarchy = self._side.hierarchy
        nodes = hierarchy.node_of[[self.numbers[iri] for iri in iris if iri in self.numbers]]
        found = hierarchy.concepts_of(hierarchy.ancestors.gather(nodes))
        return {self._side.concepts[number].iri for number in found}


def fit(
    source: Signatures,
    target: Signatures,
    one: str,
    other: str,
    end: int,
    classes: Mapping[str, str],
) -> float:
    """1 if the ends are matched classes, less if one is under the other, -1 if neither, 0 if unstated."""
    left, right = source.ends[one, end], target.ends[other, end]
    if not left or not right:
        return 0.0

    def translated(iris: set[str]) -> set[str]:
        return {classes.get(iri, iri) for iri in iris}

    if shared := translated(left) & right:
        return _RELATED + (1 - _RELATED) * len(shared) / max(len(left), len(right))
    if translated(source.above(left)) & right or translated(left) & target.above(right):
        return _RELATED
    return -1.0


def _named(term: Term) -> Iterator[str]:
    match term:
        case str(iri) if iri not in (v.THING, v.RDFS + "Literal"):
            yield iri
        case Expression("ObjectUnionOf" | "ObjectIntersectionOf" | "DataUnionOf", operands):
            for operand in operands:
                yield from _named(operand)
