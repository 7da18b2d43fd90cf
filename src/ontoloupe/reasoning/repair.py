"""Which of some new axioms an ontology can take without a class becoming unsatisfiable.

The result is that of adding them one by one, best first, and skipping each that does harm. It is
reached with far fewer questions: choose by the conflicts known so far, look for more, and repeat.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ontoloupe.errors import NoAnswerError
from ontoloupe.ontology.axioms import Axiom, signature
from ontoloupe.ontology.structure import Structure
from ontoloupe.ontology.vocabulary import THING
from ontoloupe.reasoning.minimising import least_conflict
from ontoloupe.reasoning.modules import Modules
from ontoloupe.reasoning.probing import Answer, Effort, Prober
from ontoloupe.reasoning.profile import matters_to_simplicity, misused_properties

# After this many classes in a row turn out to be mended, it is faster to look at all again.
_PATIENCE = 8


@dataclass
class Conflict:
    harm: Literal["unsatisfiable", "not simple"]
    # The class, which is owl:Thing for an inconsistency, or the property.
    victim: str
    # The places of the additions that cannot all be made, in order.
    additions: list[int]
    # The ontology's own part in it. It is empty where time ran out first.
    axioms: list[Axiom] = field(default_factory=list)


@dataclass
class Repair:
    # By the place of each addition that is not to be made.
    left_out: dict[int, Conflict] = field(default_factory=dict)
    # The classes that are unsatisfiable without any addition.
    already: Collection[str] = ()
    ignored: dict[str, int] = field(default_factory=dict)
    # Why the other additions may still do harm, if they may.
    unchecked: str | None = None


def repair(axioms: Sequence[Axiom], additions: Sequence[Axiom], time_limit: float) -> Repair:
    """`additions` come best first."""
    found = Repair()
    own = [axiom for axiom in axioms if "Annotation" not in axiom.kind]
    try:
        with Prober([*own, *additions], time_limit) as prober:
            _Search(own, additions, prober, found).run()
    except NoAnswerError as error:
        found.unchecked = str(error)
    return found


class _Search:
    def __init__(
        self, own: list[Axiom], additions: Sequence[Axiom], prober: Prober, found: Repair
    ) -> None:
        self._axioms = [*own, *additions]
        self._start = len(own)
        self._prober = prober
        self._found = found
        self._chosen = set(range(len(self._axioms)))
        # Each with the effort that it takes to see.
        self._conflicts: list[tuple[Conflict, Effort | None]] = []
        self._already: set[str] | None = None

    @cached_property
    def _modules(self) -> Modules:
        return Modules(self._axioms)

    def run(self) -> None:
        for effort in (Effort.SATURATION, Effort.USUAL, Effort.FULL):
            while victims := self._new((answer := self._ask(effort)).unsatisfiable):
                self._mend(victims, effort)
            if answer.complete:
                break
        self._found.ignored = self._prober.ignored(self._chosen)
        with suppress(NoAnswerError):
            self._explain()
        if not answer.complete:
            raise self._prober.out_of_time()

    def _ask(self, effort: Effort) -> Answer:
        self._keep_properties_simple()
        return self._prober.ask(self._chosen, effort)

    def _keep_properties_simple(self) -> None:
        def misused(numbers: list[int]) -> set[str]:
            return misused_properties(self._axioms[number] for number in numbers)

        def fails(numbers: list[int]) -> bool:
            return bool(misused(numbers))

        relevant = [n for n, axiom in enumerate(self._axioms) if matters_to_simplicity(axiom)]
        own = [number for number in relevant if number < self._start]
        if fails(own):
            return
        while fails(own + (added := [n for n in relevant[len(own) :] if n in self._chosen])):
            guilty = least_conflict(own, added, fails)
            needed = least_conflict(guilty, own, fails)
            places = [number - self._start for number in guilty]
            axioms = [self._axioms[number] for number in needed]
            self._learn(Conflict("not simple", min(misused(guilty + needed)), places, axioms), None)

    def _new(self, unsatisfiable: frozenset[str]) -> frozenset[str]:
        if not unsatisfiable:
            return unsatisfiable
        if self._already is None:
            before = self._prober.ask(range(self._start), Effort.USUAL).unsatisfiable
            self._found.already = self._already = set(before)
        if THING in self._already:
            raise NoAnswerError(
                "The ontologies are inconsistent even without the mappings. "
                "'ontoloupe check' says why."
            )
        return unsatisfiable - self._already

    def _mend(self, victims: frozenset[str], effort: Effort) -> None:
        """Find a conflict for the first victim, and for each other that is then still one."""
        misses = 0
        for place, victim in enumerate(self._roots_first(victims)):
            module = self._modules.of([victim], self._chosen)
            efforts = (e for e in Effort if e.value <= effort.value)
            least = next((e for e in efforts if self._test(victim, e)(module)), None)
            if least is None and place == 0:
                # The reasoner does not always see in a part what it saw in the whole.
                module, least = sorted(self._chosen), effort
            misses = 0 if least else misses + 1
            if least:
                self._blame(victim, module, least)
            elif misses == _PATIENCE:
                return

    def _roots_first(self, victims: frozenset[str]) -> list[str]:
        """A class that only inherits its trouble has the longer explanation."""
        chosen = [self._axioms[number] for number in self._chosen]
        heirs = {lower for lower, upper in Structure.of(chosen).subclasses if upper in victims}
        linked = {name for a in self._axioms[self._start :] for name in signature(a.arguments)}
        return sorted(victims, key=lambda iri: (iri in heirs, iri not in linked, iri))

    def _blame(self, victim: str, module: list[int], effort: Effort) -> None:
        own = [number for number in module if number < self._start]
        guilty = least_conflict(own, module[len(own) :], self._test(victim, effort))
        if not guilty:
            self._found.already = self._already = {victim, *(self._already or ())}
            return
        self._learn(Conflict("unsatisfiable", victim, [n - self._start for n in guilty]), effort)

    def _learn(self, new: Conflict, effort: Effort | None) -> None:
        """A conflict costs its worst member, unless a better one is gone already."""
        self._conflicts.append((new, effort))
        self._conflicts.sort(key=lambda known: (known[0].additions[-1], len(known[0].additions)))
        left_out: dict[int, Conflict] = {}
        for conflict, _ in self._conflicts:
            if left_out.keys().isdisjoint(conflict.additions):
                left_out[conflict.additions[-1]] = conflict
        self._found.left_out = left_out
        self._chosen = set(range(len(self._axioms))) - {self._start + n for n in left_out}

    def _explain(self) -> None:
        for conflict, effort in self._conflicts:
            if effort and self._found.left_out.get(conflict.additions[-1]) is conflict:
                guilty = [self._start + place for place in conflict.additions]
                module = self._modules.of([conflict.victim], {*range(self._start), *guilty})
                own = [number for number in module if number < self._start]
                needed = least_conflict(guilty, own, self._test(conflict.victim, effort))
                conflict.axioms = [self._axioms[number] for number in needed]

    def _test(self, victim: str, effort: Effort) -> Callable[[list[int]], bool]:
        def fails(numbers: list[int]) -> bool:
            module = self._modules.of([victim], set(numbers))
            return not self._prober.ask(module, effort).unsatisfiable.isdisjoint((victim, THING))

        return fails
