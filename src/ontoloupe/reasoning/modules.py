"""Syntactic ⊥-locality modules (Cuenca Grau, Horrocks, Kazakov and Sattler, 2008).

A class's module holds every axiom that can help to make it unsatisfiable, and is mostly small.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from ontoloupe.ontology.axioms import Axiom, Expression, Term, signature
from ontoloupe.ontology.vocabulary import OWL, THING

_NEVER_EMPTY = (THING, OWL + "topObjectProperty", OWL + "topDataProperty")
_ABOUT_THE_FIRST = ("Sub", "Domain", "Range", "ObjectProperty", "DataProperty", "HasKey")


class Modules:
    """Axioms are known by their place in `axioms`."""

    def __init__(self, axioms: Sequence[Axiom]) -> None:
        self._axioms = axioms
        self._names = [set(signature(axiom.arguments)) for axiom in axioms]
        self._about: defaultdict[str, list[int]] = defaultdict(list)
        for number, axiom in enumerate(axioms):
            terms = axiom.arguments[:1] if axiom.kind == "SubClassOf" else axiom.arguments
            for name in set(signature(terms)):
                self._about[name].append(number)
        top = set(_NEVER_EMPTY)
        self._global = [n for n, axiom in enumerate(axioms) if not _is_local(axiom, top)]

    def of(self, names: Iterable[str], among: Container[int]) -> list[int]:
        """The module of some names, were there only the axioms `among`."""
        known = {*names, *_NEVER_EMPTY}
        waiting = [*self._global, *(n for name in known for n in self._about.get(name, ()))]
        module: set[int] = set()
        for number in waiting:
            if number in module or number not in among or _is_local(self._axioms[number], known):
                continue
            module.add(number)
            for name in self._names[number] - known:
                known.add(name)
                waiting += self._about.get(name, ())
        return sorted(module)


def _is_local(axiom: Axiom, known: set[str]) -> bool:
    """Whether the axiom says nothing once all other classes and properties are empty."""
    kind, terms = axiom.kind, axiom.arguments
    if kind == "ReflexiveObjectProperty" or (kind == "DisjointUnion" and terms[0] in known):
        return False
    if kind.startswith(("Equivalent", "DisjointUnion")) or kind == "InverseObjectProperties":
        return all(_is_empty(term, known) for term in terms)
    if kind.startswith("Disjoint"):
        return sum(not _is_empty(term, known) for term in terms) < 2
    if kind.startswith("Sub") or kind.endswith(_ABOUT_THE_FIRST):
        return _is_empty(terms[0], known)
    return False


def _is_empty(term: Term, known: set[str]) -> bool:
    if not isinstance(term, Expression):
        return term not in known
    kind, terms = term.kind, term.arguments
    if kind in ("ObjectIntersectionOf", "ObjectSomeValuesFrom", "ObjectPropertyChain"):
        return any(_is_empty(part, known) for part in terms)
    if kind == "ObjectUnionOf":
        return all(_is_empty(part, known) for part in terms)
    if kind.endswith(("HasValue", "HasSelf", "InverseOf", "DataSomeValuesFrom")):
        return _is_empty(terms[0], known)
    if kind.endswith(("MinCardinality", "ExactCardinality")) and terms[0] != 0:
        needed = terms[1:] if kind.startswith("Object") else terms[1:2]
        return any(_is_empty(part, known) for part in needed)
    return False
