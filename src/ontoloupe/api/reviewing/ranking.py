"""Ranking the open items again, by the decisions so far."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ontoloupe.api.concept import Concept
from ontoloupe.formats.sssom import FINGERPRINT
from ontoloupe.ontology.mappings import SUBCLASS, Mapping, meaning_of
from ontoloupe.review.items import Item

if TYPE_CHECKING:
    from ontoloupe.alignment.placement.placer import Placer
    from ontoloupe.api.reviewing.review import Review

_RANKED = 50
_LEAST_CHANCE = 1e-4


class Ranking:
    def __init__(self, review: "Review") -> None:
        self._review = review
        self._lock = threading.Lock()

    def scores(self) -> dict[str, float]:
        from ontoloupe.review.feedback import revised_scores

        items = self._review.queue.items()
        if not any(item.is_decided for item in items):
            return {}
        with self._lock:
            return (
                self._of_placements(items) if self._is_placement(items) else revised_scores(items)
            )

    def _is_placement(self, items: list[Item]) -> bool:
        """Only for what `place` proposed: another tool's file is no reason to fetch the text model."""
        rows = self._review.queue.rows
        proposed = [item for item in items if item.proposed is not None]
        return all(meaning_of(item.type) == "under" for item in proposed) and any(
            row.get("other", "").startswith(FINGERPRINT)
            for item in proposed
            for row in rows[item.key]
        )

    def _of_placements(self, items: list[Item]) -> dict[str, float]:
        """A class whose best place is now one that the file lacks gets a row for it."""
        review, (placer, first) = self._review, self._placer
        ranked = placer.rank(_RANKED, [review.mapping(item) for item in items if item.is_decided])
        now = {(m.subject, m.object): m.confidence or 0 for m in ranked}
        listed = {(item.subject, item.object) for item in items}
        best = {mapping.subject: mapping for mapping in reversed(ranked)}.values()
        with review.queue.changing() as change:
            for m in (m for m in best if (m.subject, m.object) not in listed):
                ends = review.source.resolve(m.subject), review.target.resolve(m.object)
                chance = first.get((m.subject, m.object), _LEAST_CHANCE)
                change.add(review.row(ends[0], SUBCLASS, ends[1], chance, m.reason))
        scores = {}
        for item in review.queue.items():
            ends_ = item.subject, item.object
            if item.proposed is not None and not item.is_decided and ends_ in now:
                # The file's own score may know more, as from examples, so it is scaled and not replaced.
                before = max(first.get(ends_, 0), _LEAST_CHANCE)
                scores[item.key] = _with_odds(item.proposed, now[ends_], before)
        return scores

    @cached_property
    def _placer(self) -> "tuple[Placer, dict[tuple[str, str], float]]":
        """With the chances that it gives before any decision."""
        from ontoloupe.api.alignment.placing import placer_for

        subjects = [self._review.ends(item)[0] for item in self._review.queue.items()]
        numbers = sorted({term.number for term in subjects if isinstance(term, Concept)})
        placer = placer_for(self._review.pair, np.array(numbers, dtype=np.intp))
        first: list[Mapping] = placer.rank(_RANKED)
        return placer, {(m.subject, m.object): m.confidence or _LEAST_CHANCE for m in first}


def _with_odds(proposed: float, now: float, before: float) -> float:
    chances = np.clip([proposed, now, before], _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    own, later, earlier = (chances / (1 - chances)).tolist()
    odds: float = own * later / earlier
    return odds / (1 + odds)
