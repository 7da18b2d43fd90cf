"""What an editor looks at before deciding: both hierarchies, the other candidates, and a plot."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ontoloupe.api.concept import Concept, Term
from ontoloupe.api.ontology import Ontology
from ontoloupe.ontology.arrays import Vector
from ontoloupe.ontology.mappings import CONFIDENT
from ontoloupe.review.items import Item

if TYPE_CHECKING:
    from ontoloupe.api.reviewing.review import Review

_MOST_ANCESTORS = 5
_MOST_CHILDREN = 5
_MOST_PLOTTED = 300


@dataclass
class Place:
    """One end of an item. `above` ends in its parent, and `hidden` counts further children."""

    term: Term | None
    above: list[Concept] = field(default_factory=list)
    other_parents: list[Concept] = field(default_factory=list)
    below: list[Concept] = field(default_factory=list)
    hidden: int = 0

    @classmethod
    def of(cls, term: Term | None) -> "Place":
        if not isinstance(term, Concept):
            return cls(term)
        browser = term.ontology.browser
        above = browser.path_to(term)[:-1][-_MOST_ANCESTORS:]
        branch = browser.branch(term, limit=_MOST_CHILDREN)
        others = [parent for parent in term.parents if parent not in above]
        return cls(term, above, others, branch.children, branch.total - len(branch.children))

    @property
    def shown(self) -> list[Term]:
        return [*self.above, *([] if self.term is None else [self.term]), *self.below]


class Surroundings:
    def __init__(self, review: "Review") -> None:
        self._review = review
        self._vectors: dict[str, Vector] = {}

    def places(self, item: Item) -> tuple[Place, Place]:
        subject, target = self._review.ends(item)
        return Place.of(subject), Place.of(target)

    def links(self, left: Place, right: Place) -> list[tuple[Term, Term, Item]]:
        """The open and the accepted items between what the two places show."""
        lefts, rights = ({n: t for t in p.shown for n in (t.id, t.iri)} for p in (left, right))
        return [
            (lefts[item.subject], rights[item.object], item)
            for item in self._review.queue.items()
            if item.subject in lefts
            and item.object in rights
            and item.status in ("open", "accepted")
            and not item.type.startswith("wrong")
        ]

    def candidates(self, item: Item) -> list[tuple[Term, float | None]]:
        """What else was proposed for its subject, and not rejected."""
        kin = [
            other
            for other in self._review.queue.items()
            if other.subject == item.subject and other.subject_label == item.subject_label
        ]
        scores = dict(item.others) | {o.object: o.score for o in kin if o.type == item.type}
        for other in (o for o in kin if o.status == "rejected" or o.object == item.object):
            scores.pop(other.object, None)
        found = [(self._review.term(self._review.target, name), s) for name, s in scores.items()]
        return sorted(((t, s) for t, s in found if t is not None), key=lambda pair: -(pair[1] or 0))

    def plot(self, item: Item) -> tuple[list[Item], Vector]:
        """The item and a sample of the others, with the points of their subjects and objects.

        The points are the labels' vectors in the text model, on their first two principal components.
        """
        from ontoloupe.alignment.paper.statistics import pca
        from ontoloupe.text.sentences import sentence_model

        items = self._review.queue.items()
        sample = items[:: len(items) // _MOST_PLOTTED + 1]
        shown = [item, *(other for other in sample if other.key != item.key)]
        labels = [label for one in shown for label in (one.subject_label, one.object_label)]
        distinct = sorted(set(labels))
        if new := [label for label in distinct if label not in self._vectors]:
            self._vectors.update(zip(new, sentence_model()(new), strict=True))
        points = pca(np.array([self._vectors[label] for label in distinct]))
        return shown, points[np.searchsorted(distinct, labels)].reshape(-1, 2, 2)

    def marks(self, ontology: Ontology) -> Vector:
        """For each concept of any ontology: 1 with an accepted item, else its best open one's score."""
        marks = np.zeros(len(ontology), dtype=np.float32)
        # Any other ontology is the merged one, which has only the confident.
        least = 0 if ontology.entry.id == self._review.source.entry.id else CONFIDENT
        for item in self._review.queue.items():
            if item.status == "accepted" or (item.status == "open" and (item.score or 0) >= least):
                term = self._review.term(ontology, item.subject)
                if isinstance(term, Concept):
                    strength = 1 if item.status == "accepted" else item.score or 0
                    marks[term.number] = max(marks[term.number], strength)
        return marks
