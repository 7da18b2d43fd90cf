"""Whether two properties join the same kinds of thing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

from scipy.sparse import csr_array

from ontoloupe.alignment.side import Side
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Expression, Term
from ontoloupe.ontology.content import numbered, numbers_of
from ontoloupe.text.wording import counted

_RELATED = 0.1


class Signatures:
    """The domains and ranges of one ontology's properties."""

    def __init__(self, side: Side) -> None:
        self.side = side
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

    def links(self) -> csr_array:
        """Class by class: whether some object property runs between the two, either way."""
        pairs = [
            (one, other)
            for role in self.side.roles
            for one, other in product(self.ends[role.iri, 0], self.ends[role.iri, 1])
            if one != other
        ]
        lower, upper = numbered(pairs, self.numbers)
        size = len(self.side.concepts)
        links = counted(lower, upper, (size, size))
        return csr_array((links + links.T).sign())

    def labels(self, name: str, end: int) -> list[str]:
        """Of the classes at one end of a property."""
        numbers = sorted(self.numbers[iri] for iri in self.ends[name, end] if iri in self.numbers)
        return [self.side.concepts[number].label() for number in numbers]

    def above(self, iris: set[str]) -> set[str]:
        """The classes, with their ancestors."""
        hierarchy = self.side.hierarchy
        nodes = hierarchy.node_of[[self.numbers[iri] for iri in iris if iri in self.numbers]]
        found = hierarchy.concepts_of(hierarchy.ancestors.gather(nodes))
        return {self.side.concepts[number].iri for number in found}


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

    if translated(left) == right:
        # Sharing a datatype says little.
        return 1.0 if right & target.numbers.keys() else _RELATED
    if translated(source.above(left) | left) & right or translated(left) & target.above(right):
        return _RELATED
    return -1.0


def _named(term: Term) -> Iterator[str]:
    match term:
        case str(iri) if iri not in (v.THING, v.RDFS + "Literal"):
            yield iri
        case Expression("ObjectUnionOf" | "ObjectIntersectionOf" | "DataUnionOf", operands):
            for operand in operands:
                yield from _named(operand)
