"""Leaving out the links that would do harm, and saying why."""

from collections.abc import Sequence

from ontoloupe.alignment.merging.links import Link
from ontoloupe.ontology.axioms import Axiom, Term, signature, subjects
from ontoloupe.ontology.rendering import Namer, render_axiom, render_term
from ontoloupe.ontology.vocabulary import THING
from ontoloupe.reasoning.repair import Conflict, Repair, repair


def leave_out_conflicts(
    axioms: Sequence[Axiom], links: Sequence[Link], name: Namer, time_limit: float
) -> Repair:
    """Rows that assert the same axiom stand or fall together, as the most trusted of them."""
    asserting: dict[Axiom, list[Link]] = {}
    for link in sorted(links, key=lambda link: link.rank):
        if link.status == "added" and link.axiom:
            asserting.setdefault(link.axiom, []).append(link)
    additions = list(asserting)
    found = repair(axioms, additions, time_limit)
    for place, conflict in found.left_out.items():
        for link in asserting[additions[place]]:
            link.settle("left out", _explanation(conflict, additions, name))
    return found


def _explanation(conflict: Conflict, additions: list[Axiom], name: Namer) -> str:
    mapped = [additions[place] for place in conflict.additions]
    harm = f"{render_term(conflict.victim, name)} would be unsatisfiable"
    if conflict.victim == THING:
        harm = "The ontology would be inconsistent"
    elif conflict.harm == "not simple":
        harm = (
            f"{render_term(conflict.victim, name)} would not be a simple property, "
            "so OWL 2 DL reasoners would refuse the ontology"
        )
    marks = dict.fromkeys(mapped, " (a mapping that was kept)") | {mapped[-1]: " (this mapping)"}
    axioms = _in_reading_order(conflict.victim, [*conflict.axioms, *mapped])
    steps = [render_axiom(_shortened(a, axioms), name) + marks.get(a, "") for a in axioms]
    return f"{harm}: {'; '.join(steps)}."


def _in_reading_order(start: str, axioms: list[Axiom]) -> list[Axiom]:
    """Each chain of axioms from the start to its end, and at last the disjointness."""
    ordered: list[Axiom] = []
    seen = {start}
    waiting = [axiom for axiom in reversed(axioms) if start in subjects(axiom)]
    while waiting:
        axiom = waiting.pop()
        if axiom not in ordered and not axiom.kind.startswith("Disjoint"):
            ordered.append(axiom)
            names = set(signature(axiom.arguments)) - seen
            seen |= names
            waiting += [other for other in axioms if not names.isdisjoint(subjects(other))]
    rest = [axiom for axiom in axioms if axiom not in ordered]
    return ordered + sorted(rest, key=lambda axiom: axiom.kind.startswith("Disjoint"))


def _shortened(axiom: Axiom, everything: list[Axiom]) -> Axiom:
    """Of a long list of disjoint classes, keep those that the other axioms mention."""
    if axiom.kind != "DisjointClasses":
        return axiom
    others: set[Term] = {n for a in everything if a is not axiom for n in signature(a.arguments)}
    needed = tuple(term for term in axiom.arguments if term in others or not isinstance(term, str))
    return Axiom(axiom.kind, needed) if len(needed) > 1 else axiom
