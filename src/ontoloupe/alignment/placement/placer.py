"""Ranks the classes of a top-level ontology as parents for those of a domain ontology."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import softmax

from ontoloupe import progress
from ontoloupe.alignment.placement.correction import Correction
from ontoloupe.alignment.placement.evidence import Evidence
from ontoloupe.alignment.placement.family import Family
from ontoloupe.alignment.placement.placed import (
    decided_placements,
    known_placements,
    placed_classes,
    top_nodes,
    unplaced_roots,
)
from ontoloupe.alignment.placement.reasons import Likeness, sentence, wording_remarks
from ontoloupe.alignment.placement.shipped import Shipped, scheme_of
from ontoloupe.alignment.placement.terms import Encoded, Term
from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.mappings import COMPOSITE, SUBCLASS, Mapping
from ontoloupe.text.encoders import TextEncoder

_DECISION_WEIGHT = 1.5
# Examples share one weight: a few were picked on purpose, and many follow others' conventions.
_ALL_EXAMPLES, _LEAST_WEIGHT = 30, 0.1
_MOST_DECISIONS = 1000
# How far a class that has parents goes by its own words rather than by its roots.
_OWN_SHARE = 0.1
_RULED_OUT = -1e9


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
        self._hierarchy, self._nodes = top.hierarchy, top_nodes(top)
        asked = dict.fromkeys(
            unplaced_roots(domain, top) if subjects is None else map(int, subjects)
        )
        self.subjects = [n for n in asked if domain.concepts[n].iri not in self._nodes]
        if not self.subjects:
            return

        self._evidence = evidence = Evidence(top, encoder, Shipped.read(), scheme_of(top))
        self._family = family = Family.of(domain.hierarchy, self.subjects)
        self._iris = [domain.concepts[n].iri for n in family.concepts]
        self._terms = Encoded.of([Term.of(domain.concepts[n]) for n in family.concepts], encoder)
        progress.report("Weighing the evidence")
        self._scores = evidence.scores(self._terms, family.below)
        self._remarks = [wording_remarks(term, evidence) for term in self._terms.terms]
        self._possible = self._within_their_places(placed_classes(domain, top))
        self._likenesses: list[Likeness] = []
        if known:
            self._learn(Encoded.of(list(known), encoder), self._marks(known.values()))
        if evidence.answers is not None:
            wording = 'it is like "{}", a model-labelled example'
            shipped = Likeness(wording, self._terms, evidence.examples, evidence.answers)
            self._likenesses.append(shipped)

    def rank(self, candidates: int = 3, decided: Sequence[Mapping] = ()) -> list[Mapping]:
        """Each subject's best classes, best first, but for subjects with an accepted placement."""
        if candidates < 1:
            raise OptionError("The number of candidates must be at least 1.")
        if not self.subjects:
            return []
        accepted, rejected = (
            self._marks(found.get(iri, ()) for iri in self._iris)
            for found in decided_placements(decided, self._nodes)
        )
        done = np.asarray(accepted.any(axis=1))
        allowed = np.where(done[:, None], accepted, self._possible & ~rejected)

        scores, likenesses = self._scores, self._likenesses
        if len(rows := np.flatnonzero((accepted | rejected).any(axis=1) & allowed.any(axis=1))):
            rows = rows[:: 1 + (len(rows) - 1) // _MOST_DECISIONS]
            known = self._terms.take(rows)
            correction = Correction(known, scores[rows], allowed[rows], _DECISION_WEIGHT)
            scores = scores + correction(self._terms)
            wording = 'it is like "{}", which you placed there'
            likenesses = [Likeness(wording, self._terms, known, accepted[rows]), *likenesses]

        own = softmax(np.where(allowed, scores, _RULED_OUT), axis=1)
        inherited = self._family.roots @ own
        chances = allowed * (_OWN_SHARE * own + (1 - _OWN_SHARE) * inherited)
        mappings = []
        for row in np.flatnonzero(~done[: len(self.subjects)]).tolist():
            nodes = np.flatnonzero(allowed[row])
            best = nodes[np.argsort(-chances[row, nodes], kind="stable")[:candidates]]
            for node in best.tolist():
                reason = self._reason(row, node, likenesses, inherited)
                target = self._evidence.entities[node].iri
                chance = round(float(chances[row, node] / chances[row].sum()), 4)
                mappings.append(
                    Mapping(self._iris[row], SUBCLASS, target, chance, COMPOSITE, reason)
                )
        return mappings

    def _reason(self, row: int, node: int, likenesses: list[Likeness], inherited: Vector) -> str:
        remarks = [*self._remarks[row].get(node, ())]
        roots = self._family.roots
        if (root := roots.indices[roots.indptr[row]]) != row and inherited[row, node] > 0.5:
            remarks.append(f'its ancestor "{self._terms.terms[root].label}" goes there')
        remarks.append(next(filter(None, (each.remark(row, node) for each in likenesses)), ""))
        return sentence(remarks)

    def _learn(self, examples: Encoded, answers: Mask) -> None:
        progress.report("Learning from examples")
        evidence = self._evidence
        weight = float(np.clip(_ALL_EXAMPLES / len(examples), _LEAST_WEIGHT, _DECISION_WEIGHT))
        correction = Correction(examples, evidence.scores(examples), answers, weight)
        self._scores += correction(self._terms)
        if evidence.answers is not None:
            # How often other ontologies use each class misleads where there is a better prior.
            self._scores -= correction(evidence.examples).mean(axis=0)
        wording = 'it is like your example "{}"'
        self._likenesses.append(Likeness(wording, self._terms, examples, answers))

    def _within_their_places(self, placed: dict[int, list[int]]) -> Mask:
        """A class that is already placed can stay there or go lower. Others can go anywhere."""
        everywhere = self._hierarchy.roots
        return self._marks(
            self._hierarchy.descendants.gather(np.array(placed.get(concept, everywhere)))
            for concept in self._family.concepts.tolist()
        )

    def _marks(self, groups: Iterable[Iterable[int]]) -> Mask:
        """A row for each group, which marks its nodes of the top level."""
        listed = [list(group) for group in groups]
        marks = np.zeros((len(listed), len(self._hierarchy)), dtype=bool)
        for row, nodes in enumerate(listed):
            marks[row, nodes] = True
        return marks
