"""Asking rustdl which classes are unsatisfiable under one subset of some axioms after another."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum

from ontoloupe.formats.declarations import typed_names
from ontoloupe.formats.owl.writing import functional_syntax, valid_iri
from ontoloupe.ontology.axioms import Axiom, EntityKind
from ontoloupe.ontology.vocabulary import NOTHING, THING
from ontoloupe.reasoning.datatypes import datatype_lemmas
from ontoloupe.reasoning.process import Process
from ontoloupe.reasoning.simplification import logical_core

_STEP = "Checking the mappings"
_EARLY_SHARE = 0.4


class Effort(Enum):
    """The share of the time that one test may take. Finding a clash is mostly the quick case."""

    SATURATION = 0.0
    BRIEF = 0.0001
    USUAL = 0.002
    FULL = 0.05


@dataclass(frozen=True)
class Answer:
    # For an inconsistent ontology, owl:Thing alone.
    unsatisfiable: frozenset[str]
    complete: bool


class Prober(Process):
    """Axioms are known by their place in `axioms`."""

    def __init__(self, axioms: Sequence[Axiom], time_limit: float) -> None:
        super().__init__(time_limit)
        self._axioms = axioms
        self._names = [set(typed_names([axiom])) for axiom in axioms]
        classes = {iri for names in self._names for kind, iri in names if kind == "Class"}
        self._as_given = {valid_iri(iri): iri for iri in classes}
        self._answers: dict[tuple[frozenset[int], Effort], Answer] = {}

    def ask(self, numbers: Collection[int], effort: Effort) -> Answer:
        key = frozenset(numbers), effort
        if key not in self._answers:
            self._answers[key] = self._ask(numbers, effort)
        return self._answers[key]

    def ignored(self, numbers: Collection[int]) -> dict[str, int]:
        """The axioms that the reasoner cannot use, counted by kind."""
        self._state(numbers)
        return dict(self._call(_STEP, "ignored"))

    def _ask(self, numbers: Collection[int], effort: Effort) -> Answer:
        names, quick = self._state(numbers), effort is Effort.SATURATION
        # Any effort but the last leaves time for what comes after it.
        share = 1 if effort in (Effort.SATURATION, Effort.FULL) else _EARLY_SHARE
        limits = share * self._seconds_to_give(), effort.value * self._time_limit
        found = self._call(_STEP, "unsatisfiable", *limits, quick)
        has_facts = not quick and any(kind == "NamedIndividual" for kind, _ in names)
        if found["inconsistent"] or (has_facts and not self._call(_STEP, "is_consistent")):
            return Answer(frozenset([THING]), True)
        empty = frozenset(self._as_given.get(iri, iri) for iri in found["unsatisfiable"])
        return Answer(empty - {NOTHING}, found["complete"] and not quick)

    def _state(self, numbers: Collection[int]) -> set[tuple[EntityKind, str]]:
        names = {name for number in numbers for name in self._names[number]}
        classes = sorted(n for n in names if n[0] == "Class" and n[1] not in (THING, NOTHING))
        axioms = logical_core([self._axioms[number] for number in sorted(numbers)])
        self._write(functional_syntax(classes, [*axioms, *datatype_lemmas(axioms)]))
        return names
