"""A file of suggested axioms or mappings, open for decisions."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ontoloupe.api.alignment.pair import Pair
from ontoloupe.api.concept import Term
from ontoloupe.api.curation.context import kind_named
from ontoloupe.api.curation.suggestions import Form
from ontoloupe.api.ontology import Ontology
from ontoloupe.api.reviewing.conflicts import Conflicts
from ontoloupe.api.reviewing.exporting import export
from ontoloupe.api.reviewing.ranking import Ranking
from ontoloupe.api.reviewing.surroundings import Surroundings
from ontoloupe.api.reviewing.terms import label_of, term_in
from ontoloupe.api.table import Table
from ontoloupe.errors import OptionError
from ontoloupe.formats import File
from ontoloupe.formats.sheets import Cells
from ontoloupe.formats.tables import inert
from ontoloupe.ontology.mappings import PREDICATES, Decision, Mapping
from ontoloupe.review.items import Item
from ontoloupe.review.ledgers import MappingLedger
from ontoloupe.review.queue import Change, Queue
from ontoloupe.review.selection import Selection

if TYPE_CHECKING:
    from ontoloupe.api.reviewing.merging import Merged

Kind = Literal["axioms", "mappings"]


def review_id(path: Path) -> str:
    """What the explorer calls a review, which does not give away where its file is."""
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:12]


class Items(Table[Item]):
    columns = (
        *("key", "type", "subject", "subject_label", "object", "object_label"),
        *("score", "status", "reviewer", "date", "comment"),
    )


class Review:
    """Get one from `ontoloupe.open_review`. For axioms, `target` is the same ontology as `source`.

    A call that changes something returns once that is in the file, with a token for `undo`.
    """

    def __init__(self, path: Path, kind: Kind, source: Ontology, target: Ontology) -> None:
        self.path = path
        self.id = review_id(path)
        self.kind = kind
        self.source = source
        self.target = target
        self.pair = Pair(source, target)
        self.term = lru_cache(2**17)(term_in)
        self.queue = Queue(path, source.library.editing, self._complete)
        self.conflicts = Conflicts(self)
        self.surroundings = Surroundings(self)

    def items(self, **selection: Any) -> Items:
        """Takes `status` ("open"), `type`, `text` and `order` (best, uncertain, worst, label)."""
        return Items(Selection(**selection).of(self.queue.items()))

    @property
    def counts(self) -> Counter[str]:
        """How many items have each status."""
        return Counter(item.status for item in self.queue.items())

    def decide(self, keys: str | Iterable[str], decision: Decision, reviewer: str = "") -> str:
        """Accept or reject items or, with "", open them again. `reviewer` is a name or an ORCID."""
        if decision not in ("", "accepted", "rejected"):
            raise OptionError('A decision is "accepted", "rejected" or "".')
        keys = [self.queue[key].key for key in ([keys] if isinstance(keys, str) else keys)]
        with self.queue.changing() as change:
            self._decide(change, keys, decision, reviewer)
        return change.token

    def sure_from(self, score: float, **selection: Any) -> list[Item]:
        """The open items with at least this score; of a class's mappings, only the best."""
        found: dict[str, Item] = {}
        for item in self.items(**{**selection, "status": "open", "order": "best"}):
            if item.score is not None and item.score >= score:
                found.setdefault(item.subject if self.kind == "mappings" else item.key, item)
        return list(found.values())

    def accept_from(self, score: float, reviewer: str = "", **selection: Any) -> str:
        """Accept those of `sure_from`."""
        keys = [item.key for item in self.sure_from(score, **selection)]
        with self.queue.changing() as change:
            # Someone else may have rejected one meanwhile.
            item = self.queue.ledger.item
            decided = {
                k for k in keys for row in change.rows(k) if (i := item(row)) and i.is_decided
            }
            self._decide(change, [key for key in keys if key not in decided], "accepted", reviewer)
        return change.token

    def comment(self, key: str, text: str) -> str:
        key = self.queue[key].key
        with self.queue.changing() as change:
            for row in change.rows(key):
                row[self.queue.ledger.comment_column] = inert(text.strip())
        return change.token

    def add(
        self, subject: str, type: str, object: str, *, instead_of: str = "", reviewer: str = ""
    ) -> str:
        """Accept an axiom or mapping of one's own, and reject the item that it is `instead_of`."""
        ends = self.terms(subject, object)
        replaced = [self.queue[instead_of].key] if instead_of else []
        with self.queue.changing() as change:
            self._decide(change, replaced, "rejected", reviewer)
            self._decide(
                change, [change.add(self.row(ends[0], type, ends[1]))], "accepted", reviewer
            )
        return change.token

    def undo(self, token: str) -> list[str]:
        """Gives the keys of the items that it restored."""
        return self.queue.undo(token)

    def rank_again(self) -> None:
        """Revise the open items' scores by what the decisions teach."""
        self.queue.revise(self._ranking.scores())

    def export(self, path: File, form: Form) -> None:
        """As "table" (for mappings, SSSOM with the rejections), "robot" or "owl"."""
        export(self, Path(path), form)

    def mapping(self, item: Item) -> Mapping:
        decision: Decision = "accepted" if item.status == "accepted" else ""
        decision = "rejected" if item.status == "rejected" else decision
        return Mapping(item.subject, item.type, item.object, item.proposed, decision=decision)

    def terms(self, subject: str, object: str) -> tuple[Term, Term]:
        ends = self.term(self.source, subject), self.term(self.target, object)
        if ends[0] is None or ends[1] is None:
            ontology, name = (self.source, subject) if ends[0] is None else (self.target, object)
            raise OptionError(f"{ontology.name} has no {name!r}.")
        return ends[0], ends[1]

    def ends(self, item: Item) -> tuple[Term | None, Term | None]:
        """None for what the ontologies do not have, or no longer."""
        return self.term(self.source, item.subject), self.term(self.target, item.object)

    def row(
        self, subject: Term, type: str, object: Term, score: float | None = None, reason: str = ""
    ) -> Cells:
        ledger = self.queue.ledger
        if isinstance(ledger, MappingLedger):
            if type not in PREDICATES:
                raise OptionError(f"A mapping's relation is one of {', '.join(PREDICATES)}.")
            mapping = Mapping(subject.iri, type, object.iri, score, reason=reason)
            prefixes = self.source.index.prefixes, self.target.index.prefixes
            return ledger.table.row(mapping, (subject.label, object.label), prefixes)
        ends = subject.id, subject.label, object.id, object.label
        columns = "subject", "subject_label", "object", "object_label"
        return {"type": kind_named(type), **dict(zip(columns, map(inert, ends), strict=True))}

    @cached_property
    def merged(self) -> "Merged":
        """The merged ontology of its mappings."""
        from ontoloupe.api.reviewing.merging import Merged

        return Merged(self)

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self)

    def _decide(self, change: Change, keys: list[str], decision: Decision, reviewer: str) -> None:
        today = date.today().isoformat()
        for key in keys:
            for row in change.rows(key):
                self.queue.ledger.decide(row, decision, reviewer.strip(), today)

    def _complete(self, item: Item) -> None:
        if not (item.subject_label and item.object_label):
            subject, target = self.ends(item)
            item.subject_label = item.subject_label or label_of(subject, item.subject)
            item.object_label = item.object_label or label_of(target, item.object)
