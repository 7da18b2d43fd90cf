"""What the asserted axioms say outright about named classes and properties, with no reasoning."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from ontoloupe.ontology.axioms import Axiom, Expression, Term, conjuncts


@dataclass
class Structure:
    """Pairs run from the lower to the upper. Every name is an IRI."""

    subclasses: list[tuple[str, str]] = field(default_factory=list)
    equivalents: list[tuple[str, str]] = field(default_factory=list)
    # Subject, property and object of each `C ⊑ R some D`.
    relations: list[tuple[str, str, str]] = field(default_factory=list)
    subproperties: list[tuple[str, str]] = field(default_factory=list)
    transitive: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, axioms: Iterable[Axiom]) -> Self:
        found = cls()
        for axiom in axioms:
            match axiom.kind, axiom.arguments:
                case "SubClassOf", (str(lower), str(upper)):
                    found.subclasses.append((lower, upper))
                case "SubClassOf", (str(lower), upper):
                    found._add_superclass(lower, upper)
                case "EquivalentClasses", terms:
                    found.equivalents += _ring(terms)
                    for name in (term for term in terms if isinstance(term, str)):
                        for term in terms:
                            if isinstance(term, Expression):
                                found._add_superclass(name, term)
                case "SubObjectPropertyOf", (str(lower), str(upper)):
                    found.subproperties.append((lower, upper))
                case "SubObjectPropertyOf", (Expression("ObjectPropertyChain", chain), str(upper)):
                    if chain == (upper, upper):
                        found.transitive.add(upper)
                case "EquivalentObjectProperties", terms:
                    found.subproperties += _ring(terms)
                case "TransitiveObjectProperty", (str(role),):
                    found.transitive.add(role)
        return found

    def _add_superclass(self, name: str, superclass: Term) -> None:
        for conjunct in conjuncts(superclass):
            match conjunct:
                case str(upper):
                    self.subclasses.append((name, upper))
                case Expression("ObjectSomeValuesFrom", (str(role), filler)):
                    self._add_relation(name, role, filler)
                case Expression(
                    "ObjectMinCardinality" | "ObjectExactCardinality", (int(n), str(role), filler)
                ) if n > 0:
                    self._add_relation(name, role, filler)

    def _add_relation(self, name: str, role: str, filler: Term) -> None:
        self.relations += [(name, role, c) for c in conjuncts(filler) if isinstance(c, str)]


def disjoint_groups(axioms: Iterable[Axiom]) -> Iterator[list[str]]:
    """Lists of named classes that are stated to be disjoint from each other."""
    for axiom in axioms:
        match axiom.kind, axiom.arguments:
            case ("DisjointClasses", [*terms]) | ("DisjointUnion", [_, *terms]):
                yield [term for term in terms if isinstance(term, str)]
            case "SubClassOf", (str(lower), Expression() as upper):
                for part in conjuncts(upper):
                    match part:
                        case Expression("ObjectComplementOf", (str(other),)):
                            yield [lower, other]


def _ring(terms: tuple[Term, ...]) -> Iterator[tuple[str, str]]:
    """Pairs that lead from each named term to the next and back."""
    names = [term for term in terms if isinstance(term, str)]
    for one, other in itertools.pairwise(names):
        yield one, other
        yield other, one
