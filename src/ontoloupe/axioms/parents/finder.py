"""Missing parents, parents for a new term, and stated parents that look wrong."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from ontoloupe import progress
from ontoloupe.axioms.candidates import Pairs
from ontoloupe.axioms.parents.background import Background
from ontoloupe.axioms.parents.evidence import Evidence
from ontoloupe.axioms.parents.features import Features, chosen, describe
from ontoloupe.axioms.parents.model import ParentModel
from ontoloupe.axioms.parents.reasons import features_at, reasons_against, reasons_for
from ontoloupe.axioms.parents.sparse import entries, ranks_within, values_at
from ontoloupe.axioms.parents.terms import batches
from ontoloupe.axioms.parents.training import train_parent_model
from ontoloupe.ontology.arrays import Indices, Vector
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.threads import in_threads

__all__ = ["ParentFinder", "ParentModel", "train_parent_model"]

# The first trees choose the few candidates that all trees then judge.
_FIRST_TREES = 20
_SHORTLIST = 12
# Minus the log odds of an edge that counts as half odd: most real edges are far above it.
_HALF_ODD = 4


class ParentFinder:
    """Takes and gives numbers of concepts. Of equivalent concepts, the first stands for all."""

    def __init__(self, content: Content, model: ParentModel) -> None:
        self._concepts, self._model = content.concepts, model
        self._background = Background(content)
        self._node_of = content.hierarchy.node_of
        members = content.hierarchy.members
        self._concept_of = members.indices[members.indptr[:-1]]

    def probabilities(self, pairs: Pairs) -> Vector:
        """That each left concept belongs directly under the right.

        A stated edge is judged as if it were missing. What else is entailed gets 1, and what
        would make a cycle gets 0, as does a class that the ontology lacks.
        """
        chances = np.zeros(len(pairs))
        for places, evidence, rows, nodes in self._questions(pairs):
            found = self._model.probabilities(_describe_pairs(evidence, rows, nodes))
            found[values_at(evidence.below, rows, nodes) > 0] = 0
            found[values_at(evidence.above + evidence.terms.selves, rows, nodes) > 0] = 1
            chances[places] = found
        return chances

    def suggest(self, concepts: Indices, k: int) -> tuple[Pairs, Vector]:
        """Up to `k` new parents for each concept, in the concepts' order and the best first."""

        def scan(batch: slice) -> tuple[Pairs, Vector]:
            terms = self._background.terms(self._node_of[concepts[batch]])
            rows, nodes, chances = self._best(Evidence(self._background, terms), k)
            return np.column_stack([concepts[batch][rows], self._concept_of[nodes]]), chances

        found = in_threads(scan, batches(len(concepts)), "Looking for missing parents")
        pairs, chances = zip((np.empty((0, 2), dtype=np.int64), np.empty(0)), *found, strict=True)
        return np.concatenate(pairs), np.concatenate(chances)

    def place(
        self, label: str, definition: str | None, k: int
    ) -> list[tuple[int, float, list[str]]]:
        """Up to `k` parents for a term that is not in the ontology, with chances and reasons."""
        if not self._background.size:
            return []
        evidence = Evidence(self._background, self._background.new_term(label, definition or ""))
        rows, nodes, chances = self._best(evidence, k)
        reasons = self._reasons(evidence, rows, nodes)
        return list(zip(self._concept_of[nodes].tolist(), chances.tolist(), reasons, strict=True))

    def reasons(self, pairs: Pairs) -> list[list[str]]:
        """What speaks for each left concept's being under the right."""
        found: list[list[str]] = [[] for _ in pairs]
        for places, evidence, rows, nodes in self._questions(pairs):
            for place, reasons in zip(places, self._reasons(evidence, rows, nodes), strict=True):
                found[place] = reasons
        return found

    def oddness(self) -> tuple[Pairs, Vector]:
        """Each nearest is-a edge, and from 0 to 1 how little the rest would lead one to it."""
        edges = self._concept_of[np.column_stack(entries(self._background.parents))]
        oddness = np.zeros(len(edges))
        for places, evidence, rows, nodes in self._questions(edges, "Judging is-a edges"):
            features = _describe_pairs(evidence, rows, nodes)
            oddness[places] = expit(-self._model.log_odds(features) - _HALF_ODD)
        return edges, oddness

    def odd_reasons(self, pairs: Pairs) -> list[list[str]]:
        """What speaks against each edge, and the parent that would fit better."""
        found: list[list[str]] = [[] for _ in pairs]
        for places, evidence, rows, nodes in self._questions(pairs):
            features = describe(evidence, rows, nodes, 0)
            best_rows, best_nodes, _ = self._best(evidence, 1)
            best = dict(zip(best_rows.tolist(), best_nodes.tolist(), strict=True))
            for at, (place, row, node) in enumerate(zip(places, rows, nodes, strict=True)):
                found[place] = reasons_against(features_at(features, at), self._name(node))
                if best.get(row, node) != node:
                    found[place].append(
                        f"without this edge, it fits best under {self._name(best[row])}"
                    )
        return found

    def _questions(
        self, pairs: Pairs, step: str = "Judging parents"
    ) -> Iterator[tuple[Indices, Evidence, Indices, Indices]]:
        """In batches: places in `pairs`, evidence without their edges, its rows, and parents."""
        known = np.flatnonzero((pairs >= 0).all(axis=1))
        children, parents = self._node_of[pairs[known]].T
        is_stated = values_at(self._background.parents, children, parents) > 0
        # Pairs share a term unless an edge must be hidden. No node is its own parent.
        asked = np.column_stack([children, np.where(is_stated, parents, children)])
        cases, case_of = np.unique(asked, axis=0, return_inverse=True)
        case_of = case_of.ravel()
        for batch in batches(len(cases)):
            progress.report(step, batch.start / len(cases))
            terms = self._background.terms(cases[batch, 0]).hiding(cases[batch, 1])
            within = np.flatnonzero((case_of >= batch.start) & (case_of < batch.stop))
            evidence = Evidence(self._background, terms)
            yield known[within], evidence, case_of[within] - batch.start, parents[within]

    def _best(self, evidence: Evidence, k: int) -> tuple[Indices, Indices, Vector]:
        rows, nodes = evidence.candidates
        features = describe(evidence, rows, nodes, len(rows))
        rough = self._model.log_odds(features, _FIRST_TREES)
        kept = np.flatnonzero(ranks_within(rows, rough) < k + _SHORTLIST)
        rows, nodes = rows[kept], nodes[kept]
        chances = self._model.probabilities(chosen(features, kept))
        order = np.lexsort((-chances, rows))
        order = order[ranks_within(rows, chances)[order] < k]
        return rows[order], nodes[order], chances[order]

    def _reasons(self, evidence: Evidence, rows: Indices, nodes: Indices) -> list[list[str]]:
        features = describe(evidence, rows, nodes, 0)
        return [
            reasons_for(evidence, row, node, features_at(features, place), self._name)
            for place, (row, node) in enumerate(zip(rows.tolist(), nodes.tolist(), strict=True))
        ]

    def _name(self, node: int) -> str:
        return f"“{self._concepts[self._concept_of[node]].label()}”"


def _describe_pairs(evidence: Evidence, rows: Indices, nodes: Indices) -> Features:
    """Any pairs, measured against their terms' candidates."""
    rival_rows, rivals = evidence.candidates
    features = describe(
        evidence, np.append(rival_rows, rows), np.append(rivals, nodes), len(rivals)
    )
    return chosen(features, slice(len(rivals), None))
