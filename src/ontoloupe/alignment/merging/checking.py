"""Leaving out the links that would do harm, and saying why."""

from collections.abc import Sequence

from ontoloupe.alignment.merging.links import Link
from ontoloupe.ontology.axioms import Axiom, Term, signature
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
    steps = [f"{render_axiom(mapped[-1], name)} (this mapping)"]
    steps += [f"{render_axiom(axiom, name)} (a mapping that was kept)" for axiom in mapped[:-1]]
    everything = [*mapped, *conflict.axioms]
    steps += [render_axiom(_shortened(axiom, everything), name) for axiom in conflict.axioms]
    return f"{harm}: {'; '.join(steps)}."


def _shortened(axiom: Axiom, everything: list[Axiom]) -> Axiom:
    """Of a long list of disjoint classes, keep those that the other axioms mention."""
    if axiom.kind != "DisjointClasses":
        return axiom
    others: set[Term] = {n for a in everything if a is not axiom for n in signature(a.arguments)}
    needed = tuple(term for term in axiom.arguments if term in others or not isinstance(term, str))
    return Axiom(axiom.kind, needed) if len(needed) > 1 else axiom
