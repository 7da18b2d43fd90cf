"""What the reasoner found, in labels."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontoloupe.api.table import Record, Table
from ontoloupe.ontology.vocabulary import THING
from ontoloupe.reasoning.checking import Findings, in_words

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

_UNEXPLAINED = "The reasoner found no explanation in time."


@dataclass(frozen=True)
class Conflict:
    """A class that can have no members, and the axioms that make it so."""

    id: str
    iri: str
    label: str
    axioms: list[str]

    @property
    def explanation(self) -> str:
        return "; ".join(self.axioms) or _UNEXPLAINED


class CheckResult(Table[Conflict]):
    """The unsatisfiable classes or, for an inconsistent ontology, owl:Thing alone.

    `consistent` is True where no inconsistency was found, which is no proof that there is none,
    and None where the reasoner did not finish; `unfinished` then says why.
    """

    columns = ("id", "iri", "label", "explanation")

    def __init__(self, ontology: "Ontology", findings: Findings) -> None:
        empty = {THING: findings.inconsistency} if findings.inconsistent else findings.unsatisfiable
        compress, name = ontology.index.prefixes.compress, ontology.label_of
        conflicts = [
            Conflict(compress(iri), iri, name(iri), in_words(axioms, name))
            for iri, axioms in empty.items()
        ]
        super().__init__(sorted(conflicts, key=lambda conflict: conflict.id))
        self.unfinished = findings.unfinished
        self.consistent = None if findings.unfinished else not findings.inconsistent
        self.ignored = findings.ignored

    @property
    def unsatisfiable(self) -> list[Conflict]:
        return list(self)

    @property
    def summary(self) -> str:
        if self.consistent is False:
            return "The ontology is inconsistent."
        found = f"Unsatisfiable classes: {len(self):,}." if self else ""
        if self.unfinished:
            unknown = f"{found} There may be more." if self else "Unknown."
            return f"{unknown} {self.unfinished}"
        ignored = ", ".join(f"{n} {kind.partition(':')[0]}" for kind, n in self.ignored.items())
        caveat = f" The reasoner could not use these axioms: {ignored}." if ignored else ""
        return (found or "No conflict found.") + caveat

    def record(self) -> Record:
        return {
            "consistent": self.consistent,
            "unsatisfiable": self.records(),
            "ignored": self.ignored,
            "summary": self.summary,
        }

    def __repr__(self) -> str:
        return f"{self.summary}\n{super().__repr__()}" if self else self.summary
