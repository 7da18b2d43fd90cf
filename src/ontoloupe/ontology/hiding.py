"""An ontology with some of its is-a edges taken out, to test whether they can be found again."""

from collections.abc import Iterable, Iterator, Mapping, Set

from ontoloupe.ontology.axioms import Axiom, Expression, Term, conjuncts, signature


def without_edges(axioms: Iterable[Axiom], hidden: Mapping[str, Set[str]]) -> Iterator[Axiom]:
    """`hidden` gives the parents that each class is to lose. Whatever restates one goes too."""
    for axiom in axioms:
        subject = next((t for t in axiom.arguments if isinstance(t, str) and t in hidden), None)
        if axiom.kind == "SubClassOf" and subject == axiom.arguments[0]:
            stated = axiom.arguments[1:]
        elif axiom.kind == "EquivalentClasses" and subject is not None:
            stated = tuple(term for term in axiom.arguments if term != subject)
        else:
            yield axiom
            continue
        assert subject is not None
        for term in stated:
            parts = list(conjuncts(term))
            kept = tuple(part for part in parts if not hidden[subject] & set(signature((part,))))
            if len(kept) == len(parts):
                yield Axiom(axiom.kind, (subject, term))
            elif kept:
                yield Axiom("SubClassOf", (subject, _all_of(kept)))


def _all_of(terms: tuple[Term, ...]) -> Term:
    return terms[0] if len(terms) == 1 else Expression("ObjectIntersectionOf", terms)
