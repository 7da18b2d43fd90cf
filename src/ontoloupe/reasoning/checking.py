"""Whether an ontology is consistent, which classes can have no members, and why."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ontoloupe.errors import NoAnswerError
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.ontology.rendering import render_term
from ontoloupe.ontology.structure import Structure
from ontoloupe.reasoning.reasoner import Reasoner

_IRI = re.compile(r"<([^<>\s]+)>")
_DISJOINT = re.compile(r"<\S+> DisjointWith <\S+>(, <\S+>)+")


@dataclass
class Findings:
    """Explanations are axioms in Manchester syntax, and are empty where time ran out first."""

    inconsistent: bool = False
    inconsistency: list[str] = field(default_factory=list)
    unsatisfiable: dict[str, list[str]] = field(default_factory=dict)
    ignored: dict[str, int] = field(default_factory=dict)
    # Why the search for conflicts was left unfinished, if it was.
    unfinished: str | None = None


def check(classes: Iterable[str], axioms: Sequence[Axiom], time_limit: float) -> Findings:
    """What the quick pass finds is explained first, so that a time-out does not lose it."""
    findings = Findings()
    try:
        with Reasoner(classes, axioms, time_limit) as reasoner:
            findings.ignored = reasoner.ignored()
            for quick in (True, False):
                found = reasoner.classify(quick=quick)
                if found.inconsistent or not (quick or reasoner.is_consistent()):
                    findings.inconsistent, findings.unsatisfiable = True, {}
                    with suppress(NoAnswerError):
                        findings.inconsistency = _shortened(reasoner.justify(None))
                    return findings
                _explain(reasoner, axioms, found.unsatisfiable, findings.unsatisfiable)
            if not found.complete:
                raise reasoner.out_of_time()
    except NoAnswerError as error:
        findings.unfinished = str(error)
    return findings


def in_words(explanation: Iterable[str], name: Callable[[str], str]) -> list[str]:
    return [_IRI.sub(lambda iri: render_term(iri[1], name), axiom) for axiom in explanation]


def _explain(
    reasoner: Reasoner, axioms: Sequence[Axiom], empty: list[str], explained: dict[str, list[str]]
) -> None:
    """One mistake empties whole subtrees, so only their tops are put to the reasoner."""
    fresh = [iri for iri in empty if iri not in explained]
    if not fresh:
        return
    explained |= {iri: [] for iri in fresh}
    children: dict[str, list[str]] = {}
    for lower, upper in Structure.of(axioms).subclasses:
        if lower in explained and upper in explained and lower != upper:
            children.setdefault(upper, []).append(lower)
    below = {lower for lowers in children.values() for lower in lowers}
    for top in sorted(fresh, key=lambda iri: iri in below):
        if explained[top]:
            continue
        with suppress(NoAnswerError):
            explained[top] = _shortened(reasoner.justify(top))
        reached = [top]
        for upper in reached:
            for lower in children.get(upper, ()):
                if not explained[lower] and lower != top:
                    explained[lower] = [
                        f"<{lower}> SubClassOf <{upper}>",
                        f"<{upper}> is unsatisfiable",
                    ]
                    reached.append(lower)


def _shortened(explanation: list[str]) -> list[str]:
    """Of a long list of disjoint classes, keep those that the other axioms mention."""
    shortened = []
    for place, axiom in enumerate(explanation):
        elsewhere = set(_IRI.findall(" ".join(explanation[:place] + explanation[place + 1 :])))
        needed = [f"<{iri}>" for iri in _IRI.findall(axiom) if iri in elsewhere]
        if _DISJOINT.fullmatch(axiom) and len(needed) > 1:
            axiom = f"{needed[0]} DisjointWith {', '.join(needed[1:])}"
        shortened.append(axiom)
    return shortened
