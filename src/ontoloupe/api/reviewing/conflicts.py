"""What would go wrong if an item were accepted, given those that are. It needs no reasoner."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ontoloupe.alignment.coherence import Coherence
from ontoloupe.alignment.side import Side
from ontoloupe.api.concept import Concept, Term
from ontoloupe.ontology.mappings import SUBCLASS, Mapping, meaning_of
from ontoloupe.review.items import Item

if TYPE_CHECKING:
    from ontoloupe.api.reviewing.review import Review


class Caution(NamedTuple):
    """`kind` is many-to-one, cycle, unsatisfiable, stated or missing."""

    kind: str
    explanation: str


class Conflicts:
    def __init__(self, review: "Review") -> None:
        self._review = review
        self._lock = threading.Lock()
        self._coherence: Coherence | None = None
        self._added: set[str] = set()

    def of(self, item: Item) -> list[Caution]:
        subject, target = self._review.ends(item)
        if subject is not None and target is not None:
            return self.between(subject, item.type, target, item.key)
        lacking = [
            (label, ontology.name)
            for term, name, label, ontology in (
                (subject, item.subject, item.subject_label, self._review.source),
                (target, item.object, item.object_label, self._review.target),
            )
            if name and term is None and not (item.type == "wrong type" and name == item.subject)
        ]
        return [
            Caution("missing", f"“{what}” is not a live term of {where}.")
            for what, where in lacking
        ]

    def between(
        self, subject: Term, type: str, target: Term, instead_of: str = ""
    ) -> list[Caution]:
        """The item that it is `instead_of` does not count against it."""
        items = self._review.queue.items()
        accepted = [item for item in items if item.status == "accepted" and item.key != instead_of]
        cautions = []
        if meaning_of(type) == "equivalent":
            cautions += [
                Caution(
                    "many-to-one",
                    f"“{other.subject_label}” is already accepted as the same as “{other.object_label}”.",
                )
                for other in accepted
                if meaning_of(other.type) == "equivalent"
                and (other.subject == subject.iri) != (other.object == target.iri)
            ]
        if not isinstance(subject, Concept) or not isinstance(target, Concept):
            return cautions
        hierarchy = subject.ontology.index.hierarchy
        if type == "subclass" and hierarchy.is_under(subject.node, target.node):
            return [Caution("stated", f"{subject.ontology.name} has this already.")]
        if type == "wrong subclass" and target not in subject.parents:
            return [Caution("stated", f"{subject.ontology.name} no longer has this edge.")]
        with self._lock:
            conflict = self._given(accepted).conflict(_mapping(subject, type, target))
        return cautions + ([Caution(conflict.kind, conflict.explanation)] if conflict else [])

    @cached_property
    def _sides(self) -> tuple[Side, Side]:
        source = self._review.source.index.side()
        return source, source if self._review.kind == "axioms" else self._review.target.index.side()

    def _given(self, accepted: list[Item]) -> Coherence:
        """Links can only be added, so the graph is built again when one is taken back."""
        if self._coherence is None or not self._added <= {item.key for item in accepted}:
            self._coherence, self._added = Coherence(*self._sides), set()
        for item in accepted:
            if item.key not in self._added:
                self._added.add(item.key)
                subject, target = self._review.ends(item)
                if subject is not None and target is not None:
                    self._coherence.add(_mapping(subject, item.type, target))
        return self._coherence


def _mapping(subject: Term, type: str, target: Term) -> Mapping:
    return Mapping(subject.iri, SUBCLASS if type == "subclass" else type, target.iri)
