"""Ranking what looks wrong in an ontology and in its individuals."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from ontoloupe.api.curation.context import Context
from ontoloupe.api.table import Record, Table
from ontoloupe.axioms.evidence import Population
from ontoloupe.axioms.odd_types import odd_types
from ontoloupe.formats import File


@dataclass(frozen=True)
class Finding:
    """An unsatisfiable class, an is-a edge or a type assertion. `score` runs from 0 to 1."""

    type: Literal["unsatisfiable", "subclass", "instance"]
    conflict: bool
    subject: str
    subject_label: str
    object: str | None
    object_label: str | None
    score: float
    reasons: list[str]


class Audit(Table[Finding]):
    """Logical conflicts first. `unfinished` says why there may be more of them, if it is so."""

    columns = tuple(Finding.__annotations__)

    def __init__(self, findings: list[Finding], unfinished: str | None) -> None:
        super().__init__(
            sorted(findings, key=lambda finding: (not finding.conflict, -finding.score))
        )
        self.has_conflict = any(finding.conflict for finding in findings)
        self.unfinished = unfinished

    def record(self) -> Record:
        return {"findings": self.records(), "unfinished": self.unfinished}


def audit(context: Context, instances: File | None, k: int, time_limit: float) -> Audit:
    population = context.population(instances)
    checked = context.ontology.check(time_limit)
    findings = [
        Finding("unsatisfiable", True, c.id, c.label, None, None, 1.0, [c.explanation])
        for c in checked
    ]
    return Audit(
        [*findings, *_edges(context, k), *_types(context, population, k)], checked.unfinished
    )


def _edges(context: Context, k: int) -> Iterator[Finding]:
    if not len(context.content.hierarchy.parents.indices):
        return
    pairs, oddness = context.parent_finder.oddness()
    places = np.argsort(-oddness, kind="stable")[:k]
    explained = context.parent_finder.odd_reasons(pairs[places])
    for place, reasons in zip(places, explained, strict=True):
        child, parent = pairs[place].tolist()
        ends = *context.id_and_label(child), *context.id_and_label(parent)
        yield Finding("subclass", False, *ends, float(oddness[place]), reasons)


def _types(context: Context, population: Population, k: int) -> list[Finding]:
    """Every conflict, and the k rarest of the other combinations."""

    def findings(conflict: bool) -> Iterator[Finding]:
        for odd in (odd for odd in ranked if odd.is_conflict == conflict and odd.score > 0):
            label, other = context.label(odd.concept), context.label(odd.other)
            reason = (
                f"It also has the type “{other}”, which is disjoint with “{label}”."
                if conflict
                else f"It also has the type “{other}”: only {odd.shared:,} of {odd.of:,} such have both."
            )
            for individual in population.individuals[odd.group]:
                ends = compress(individual), name(individual), *context.id_and_label(odd.concept)
                yield Finding("instance", conflict, *ends, odd.score, [reason])

    compress, name = context.ontology.index.prefixes.compress, context.ontology.label_of
    ranked = sorted(odd_types(population, context.taxonomy), key=lambda odd: -odd.score)
    return [*findings(True), *islice(findings(False), k)]
