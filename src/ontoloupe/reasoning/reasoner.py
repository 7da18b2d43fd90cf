"""Asking rustdl about one ontology."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ontoloupe.formats.owl.writing import functional_syntax, valid_iri
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.reasoning.process import Process
from ontoloupe.reasoning.simplification import logical_core


@dataclass(frozen=True)
class Classification:
    """All of it is entailed. Unless it is `complete`, time ran out and more may be."""

    inconsistent: bool
    complete: bool
    unsatisfiable: list[str]
    # Direct and equivalent superclasses, among the satisfiable classes.
    subclasses: list[tuple[str, str]]


class Reasoner(Process):
    def __init__(self, classes: Iterable[str], axioms: Sequence[Axiom], time_limit: float) -> None:
        super().__init__(time_limit)
        self._classes = sorted(classes)
        self._axioms = axioms
        self._as_given = {valid: iri for iri in self._classes if (valid := valid_iri(iri)) != iri}

    def _prepare(self) -> None:
        self._write(
            functional_syntax([("Class", c) for c in self._classes], logical_core(self._axioms))
        )

    def classify(self, *, quick: bool = False) -> Classification:
        """With `quick`, only what saturation finds, which takes polynomial time."""
        found = self._call("Classifying", "classify", self._seconds_to_give(), quick)
        given = self._as_given.get
        return Classification(
            inconsistent=found["inconsistent"],
            complete=found["complete"],
            unsatisfiable=[given(iri, iri) for iri in found["unsatisfiable"]],
            subclasses=[(given(a, a), given(b, b)) for a, b in found["subclasses"]],
        )

    def is_consistent(self) -> bool:
        return bool(self._call("Checking consistency", "is_consistent"))

    def ignored(self) -> dict[str, int]:
        """The axioms that the reasoner cannot use, counted by kind."""
        return dict(self._call("Checking consistency", "ignored"))

    def justify(self, unsatisfiable: str | None) -> list[str]:
        """A least set of axioms, in Manchester syntax, that empties a class or, for None, all."""
        question = ["unsat", valid_iri(unsatisfiable)] if unsatisfiable else ["inconsistent"]
        return list(self._call("Explaining", "justify", *question))
