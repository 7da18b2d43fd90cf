"""Ranks the classes of a top-level ontology as parents for those of a domain ontology."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.special import softmax

from ontoloupe import progress
from ontoloupe.alignment.placement.correction import correction
from ontoloupe.alignment.placement.evidence import Evidence
from ontoloupe.alignment.placement.family import Family
from ontoloupe.alignment.placement.kinds import Kinds
from ontoloupe.alignment.placement.placed import (
    known_placements,
    placed_classes,
    top_nodes,
    unplaced_roots,
)
from ontoloupe.alignment.placement.reasons import Likeness, sentence, wording_remarks
from ontoloupe.alignment.placement.shipped import shipped_answers, shipped_examples
from ontoloupe.alignment.placement.terms import Encoded, Term
from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Indices, Mask
from ontoloupe.ontology.content import Content, numbers_of
from ontoloupe.ontology.mappings import COMPOSITE, SUBCLASS, Mapping
from ontoloupe.text.encoders import TextEncoder

# Another ontology's authors may model things otherwise; the user's own decisions are the truth.
_EXAMPLE_WEIGHT, _DECISION_WEIGHT = 0.3, 1.5
_MOST_DECISIONS = 1000
# How far a class that has parents goes by its own words rather than by its root.
_OWN_SHARE = 0.3


class Placer:
    """Encodes once, and then ranks as often as the user decides something.

    `subjects` are concept numbers of `domain`, by default its roots that are not yet placed.
    `examples` are ontologies under `top`, and `placed_terms` rows of label, definition and an IRI
    of `top`.
    """

    def __init__(
        self,
        domain: Content,
        top: Content,
        encoder: TextEncoder,
        *,
        examples: Sequence[Content] = (),
        subjects: Indices | None = None,
        placed_terms: Sequence[tuple[str, str, str]] = (),
    ) -> None:
        if not top.concepts:
            raise OptionError("The top-level ontology has no classes.")
        known = known_placements(domain, top, examples, placed_terms)
        self._domain, self._top, self._encoder = domain, top, encoder
        self._nodes = top_nodes(top)
        asked = unplaced_roots(domain, top) if subjects is None else map(int, subjects)
        self.subjects = [
            n for n in dict.fromkeys(asked) if domain.concepts[n].iri not in self._nodes
        ]
        if not self.subjects:
            return

        self.evidence = Evidence(top, encoder, _shipped_kinds(top, encoder))
        self.family = Family.of(domain.hierarchy, self.subjects)
        self.terms = self._encode(self.family.concepts)
        self._vectors = self.terms.whole()
        self._scores = self.evidence.scores(self.terms, self.family.below)
        self._numbers = numbers_of(domain.concepts)
        self._placed = placed_classes(domain, top)
        self._remarks = [wording_remarks(t, self.evidence) for t in self.terms.terms]
        self._likenesses: list[Likeness] = []
        if known:
            self._learn(known)
        if kinds := self.evidence.kinds:
            answers = self._marks([node] for node in kinds.answers)
            wording = 'it is like "{}", a model-labelled example'
            self._likenesses.append(Likeness(wording, self._vectors, kinds.examples, answers))

    def rank(self, candidates: int = 3, decided: Sequence[Mapping] = ()) -> list[Mapping]:
        """Each subject's best classes, best first, but for subjects with an accepted placement."""
        if candidates < 1:
            raise OptionError("The number of candidates must be at least 1.")
        if not self.subjects:
            return []
        accepted, rejected = self._decisions(decided)
        concepts = self.family.concepts.tolist()
        taken = self._marks(accepted.get(concept, ()) for concept in concepts)
        open_ = ~self._marks(rejected.get(concept, ()) for concept in concepts)
        done = np.asarray(taken.any(axis=1))
        allowed = np.where(done[:, None], taken, open_)

        scores, likenesses = self._scores, self._likenesses
        rows = np.flatnonzero(allowed.any(axis=1) & ~allowed.all(axis=1))
        if len(rows):
            rows = rows[:: -(-len(rows) // _MOST_DECISIONS)]
            weights = np.full(len(rows), _DECISION_WEIGHT)
            known = self._vectors[rows]
            scores = scores + correction(known, scores[rows], allowed[rows], weights, self._vectors)
            wording = 'it is like "{}", which you placed there'
            yours = Likeness(wording, self._vectors, self.terms.take(rows), taken[rows])
            likenesses = [yours, *likenesses]

        chances = softmax(np.where(allowed, scores, -1e9), axis=1)
        chances = _OWN_SHARE * chances + (1 - _OWN_SHARE) * (self.family.roots @ chances)
        mappings = []
        for row in np.flatnonzero(~done[: len(self.subjects)]).tolist():
            nodes = np.flatnonzero(open_[row])
            for node in nodes[
                np.argsort(-chances[row, nodes], kind="stable")[:candidates]
            ].tolist():
                likeness = next(filter(None, (each.remark(row, node) for each in likenesses)), "")
                mappings.append(
                    Mapping(
                        self._domain.concepts[concepts[row]].iri,
                        SUBCLASS,
                        self.evidence.entities[node].iri,
                        round(float(chances[row, node]), 4),
                        COMPOSITE,
                        sentence([*self._remarks[row].get(node, ()), likeness]),
                    )
                )
        return mappings

    def _encode(self, concepts: Iterable[int]) -> Encoded:
        return Encoded.of([Term.of(self._domain.concepts[n]) for n in concepts], self._encoder)

    def _learn(self, known: dict[Term, list[int]]) -> None:
        terms = Encoded.of(list(known), self._encoder)
        progress.report("Learning from examples")
        answers = self._marks(known.values())
        scores = self.evidence.scores(terms, csr_array(eye_array(len(terms))))
        weights = np.full(len(terms), _EXAMPLE_WEIGHT)
        self._scores += correction(terms.whole(), scores, answers, weights, self._vectors)
        wording = 'it is like your example "{}"'
        self._likenesses.append(Likeness(wording, self._vectors, terms, answers))

    def _decisions(
        self, decided: Sequence[Mapping]
    ) -> tuple[dict[int, set[int]], dict[int, set[int]]]:
        """The accepted and the rejected nodes of each concept. Other mappings say nothing here."""
        accepted: dict[int, set[int]] = {}
        rejected: dict[int, set[int]] = {}
        for mapping in decided:
            concept, node = self._numbers.get(mapping.subject), self._nodes.get(mapping.object)
            if concept is None or node is None:
                continue
            if mapping.decision == "accepted" and mapping.meaning in ("under", "equivalent"):
                accepted.setdefault(concept, set()).add(node)
            elif mapping.decision == "rejected" and mapping.meaning == "under":
                rejected.setdefault(concept, set()).add(node)
        return accepted, rejected

    def _marks(self, groups: Iterable[Iterable[int]]) -> Mask:
        """A row for each group, which marks its nodes of the top level."""
        listed = [list(group) for group in groups]
        marks = np.zeros((len(listed), len(self._top.hierarchy)), dtype=bool)
        for row, nodes in enumerate(listed):
            marks[row, nodes] = True
        return marks


def _shipped_kinds(top: Content, encoder: TextEncoder) -> Kinds | None:
    answers = shipped_answers(top)
    if not answers:
        return None
    # All of them in one call, whatever the top level, so that a cache of the encoder serves.
    examples = Encoded.of(shipped_examples()[0], encoder).take(np.array(list(answers)))
    return Kinds(examples, np.array(list(answers.values())), len(top.hierarchy))
