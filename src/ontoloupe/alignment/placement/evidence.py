"""The kinds of evidence that a term belongs under a top-level class, and their weighted sum."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, eye_array

from ontoloupe.alignment.placement.kinds import Regression, vote
from ontoloupe.alignment.placement.phrases import genus, head_phrase, singular, words
from ontoloupe.alignment.placement.shipped import SCHEMES, Scheme, Shipped
from ontoloupe.alignment.placement.terms import GENUS, HEAD, NAME, TEXT, Encoded, Term
from ontoloupe.alignment.placement.weights import WEIGHTS
from ontoloupe.ontology.arrays import Vector
from ontoloupe.ontology.content import Content
from ontoloupe.text.encoders import TextEncoder

# No one classifier may rule a class out.
_FLOOR = 0.002
_WIDE_REACH, _NARROW_REACH = 0.08, 0.05


class Evidence:
    """Scores terms against the nodes of a top level, which is a version of `scheme` or of none."""

    def __init__(
        self, top: Content, encoder: TextEncoder, shipped: Shipped, scheme: Scheme | None
    ) -> None:
        self.hierarchy = hierarchy = top.hierarchy
        self.entities = [top.concepts[hierarchy.members[n][0]] for n in range(len(hierarchy))]
        self.classes = Encoded.of([Term.of(entity) for entity in self.entities], encoder)
        # Always the same texts in one call, so that a cache of the encoder serves.
        self.examples = Encoded.of(shipped.terms(), encoder)
        self.answers = shipped.answers(scheme, top) if scheme else None
        self._regression = Regression(self.examples)
        foreign = [shipped.own_answers(other) for other in SCHEMES if other is not scheme]
        self._foreign = [answers for answers in foreign if answers.size]
        # A class above all others, such as "entity", is no answer, and its name tells nothing.
        self._proper = hierarchy.descendants.lengths() < len(hierarchy)
        self._nodes = {
            singular(" ".join(words(name))): int(node)
            for entity, node in zip(top.concepts, hierarchy.node_of, strict=True)
            for name in [*[s.text for s in entity.synonyms if s.scope == "exact"], entity.label()]
            if self._proper[node]
        }

    def named_by(self, phrase: str) -> tuple[int, bool] | None:
        """The node whose name is the longest ending of a phrase, and whether it is all of it."""
        found = singular(phrase).split()
        for start in range(len(found)):
            if (node := self._nodes.get(" ".join(found[start:]))) is not None:
                return node, start == 0
        return None

    def scores(self, terms: Encoded, below: csr_array | None = None) -> Vector:
        """Log-odds, term by node."""
        column = 2 * (self.answers is None) + ~terms.defined
        total = np.zeros((len(terms), len(self.classes)))
        for name, values in self.features(terms, below):
            total += np.array(WEIGHTS[name])[column] * values
        return total

    def features(
        self, terms: Encoded, below: csr_array | None = None
    ) -> Iterator[tuple[str, Vector]]:
        """Each broadcasts to term by node. A row of `below` averages a term and its descendants."""
        below = csr_array(eye_array(len(terms))) if below is None else below
        above = self.hierarchy.ancestors.matrix()
        yield "not the top", self._proper.astype(float)
        yield "narrow", -np.log1p(self.hierarchy.descendant_count)

        label = self._naming([head_phrase(term.label) for term in terms.terms]).sum(axis=0)
        genus_is, genus_ends = self._naming([genus(*term) for term in terms.terms])
        yield "head names it", label + below @ label
        yield "head names it or an ancestor", label @ above.T
        yield "genus names it", genus_is
        yield "genus ends in it or an ancestor", (genus_is + genus_ends) @ above.T

        names = self.classes.view(NAME).T
        yield "text cosine", below @ (terms.view(TEXT) @ self.classes.view(TEXT).T)
        yield "head cosine", below @ (terms.view(HEAD) @ names)
        yield "genus cosine", terms.defined * (terms.view(GENUS) @ names)
        yield "same kind elsewhere", _log(below @ self._agreement(terms))

        if self.answers is not None:
            # Each class is an example of itself, for those that have no other.
            rows = np.flatnonzero(self.answers.any(axis=1))
            voters = self.examples.take(rows) + self.classes
            answers = np.vstack([self.answers[rows], np.eye(len(self.classes), dtype=bool)])
            narrow = below @ vote(terms, voters, answers, _NARROW_REACH)
            yield "vote", _log(vote(terms, voters, answers, _WIDE_REACH))
            yield "vote for its branch", _log(narrow @ above)
            predicted = self._regression(terms, self.answers)
            in_parents = predicted @ above @ self.hierarchy.parents.matrix().T
            in_parents[:, self._proper & (self.hierarchy.depth == 0)] = 1
            yield "regression", _log(below @ predicted)
            yield "regression for its parent's branch", _log(np.minimum(in_parents, 1))

    def _agreement(self, terms: Encoded) -> Vector:
        """The chance that the other schemes would put a term and a class in one place."""
        chances = [
            self._regression(terms, answers) @ self._regression(self.classes, answers).T
            for answers in self._foreign
        ]
        mean: Vector = np.mean(chances, axis=0)
        return mean

    def _naming(self, phrases: list[str]) -> Vector:
        """Marks for the node that each phrase names, and for one whose name it only ends with."""
        marks = np.zeros((2, len(phrases), len(self.classes)), dtype=np.float32)
        for row, phrase in enumerate(phrases):
            if named := self.named_by(phrase):
                marks[0 if named[1] else 1, row, named[0]] = 1
        return marks


def _log(chances: Vector) -> Vector:
    logs: Vector = np.log(chances + _FLOOR)
    return logs
