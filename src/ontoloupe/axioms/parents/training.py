"""Training on the ontology's own edges: each is hidden in turn, and sought among look-alikes."""

from dataclasses import fields, replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from ontoloupe import progress
from ontoloupe.axioms.forests import Forest
from ontoloupe.axioms.parents.background import Background
from ontoloupe.axioms.parents.evidence import Evidence
from ontoloupe.axioms.parents.features import Features, as_matrix, describe
from ontoloupe.axioms.parents.model import ParentModel
from ontoloupe.axioms.parents.sparse import entries, scaled_rows
from ontoloupe.axioms.parents.terms import Terms, batches
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.ontology.content import Content

_STEP = "Learning where concepts belong"
_EDGES = 8000
_FEWEST_EDGES = 30
# With this many edges, the trees count as much as the rule of thumb.
_EVEN_TRUST = 100
_TREES = 150
# Most wrong candidates are plainly wrong, so a weighted sample of them teaches as much.
_KEPT_NEGATIVES = 0.2
_PLAINLY_WRONG = 0.25
# Of the edges that are their child's only one: the share tried as a new term, or hung too high.
_NEW, _LIFTED = 0.35, 0.15
# The share of concepts that is assumed to lack a parent. No ontology can tell this of itself.
_INCOMPLETE = 0.1
_CALIBRATION_TERMS = 400


class Examples(NamedTuple):
    features: Features
    is_right: Mask
    weights: Vector


def train_parent_model(content: Content, seed: int = 0) -> ParentModel:
    progress.report(_STEP, 0)
    background, rng = Background(content), np.random.default_rng(seed)
    children, parents = _some_edges(background, rng)
    no_trees = Forest(*[np.empty(0, dtype=np.int32) for _ in fields(Forest)])  # type: ignore[arg-type]
    untrained = ParentModel(no_trees, np.zeros(1), np.array([1, np.log(_INCOMPLETE) / 2]))
    if len(children) < _FEWEST_EDGES:
        return untrained
    examples = _examples(background, children, parents, rng)
    if min(examples.is_right.sum(), (~examples.is_right).sum()) < _FEWEST_EDGES:
        return untrained
    progress.report(_STEP, 0.6)
    trust = len(children) / (len(children) + _EVEN_TRUST)
    return replace(untrained, forest=_boosted(examples, seed), trust=np.array([trust]))


def _some_edges(background: Background, rng: Generator) -> tuple[Indices, Indices]:
    """In random order. Second parents, which are what a scan looks for, are favoured."""
    children, parents = entries(background.parents)
    several = background.hierarchy.parents.lengths()[children] > 1
    usable = np.flatnonzero(background.is_current[children] & background.is_current[parents])
    turns = rng.exponential(size=len(usable)) / (1 + several[usable])
    chosen = rng.permutation(usable[np.argsort(turns)[:_EDGES]])
    return children[chosen], parents[chosen]


def _damaged(background: Background, children: Indices, parents: Indices, rng: Generator) -> Terms:
    """The children without those parents, in the ways that a real term may lack one."""
    terms = background.terms(children).hiding(parents)
    is_orphan, luck = terms.parents.sum(axis=1) == 0, rng.random(len(terms))
    grandparents = scaled_rows(background.parents[parents], is_orphan & (luck > 1 - _LIFTED))
    lifted = replace(terms, parents=csr_array(terms.parents + grandparents))
    return lifted.as_new(is_orphan & (luck < _NEW))


def _examples(
    background: Background, children: Indices, parents: Indices, rng: Generator
) -> Examples:
    parts = []
    for batch in batches(len(children)):
        progress.report(_STEP, 0.6 * batch.start / len(children))
        evidence = Evidence(background, _damaged(background, children[batch], parents[batch], rng))
        rows, nodes = evidence.candidates()
        features = describe(evidence, rows, nodes, len(rows))
        parts.append(_thinned(features, nodes == parents[batch][rows], rng))
    return _joined(parts)


def _thinned(features: Features, is_right: Mask, rng: Generator) -> Examples:
    behind = [
        features[f"{name}_behind"] for name in ("text_cosine", "closest_child", "label_in_all")
    ]
    is_hard = np.min(behind, axis=0) < 0.05
    chances = np.where(is_right | is_hard, 1, _KEPT_NEGATIVES)
    kept = np.flatnonzero(rng.random(len(chances)) < chances)
    return Examples({n: v[kept] for n, v in features.items()}, is_right[kept], 1 / chances[kept])


def _joined(parts: list[Examples]) -> Examples:
    features, is_right, weights = zip(*parts, strict=True)
    return Examples(
        {name: np.concatenate([part[name] for part in features]) for name in features[0]},
        np.concatenate(is_right),
        np.concatenate(weights),
    )


def _boosted(examples: Examples, seed: int) -> Forest:
    from sklearn.ensemble import HistGradientBoostingClassifier

    trees = HistGradientBoostingClassifier(
        max_iter=_TREES,
        learning_rate=0.1,
        l2_regularization=10,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=seed,
    )
    return Forest.of(trees.fit(as_matrix(examples.features), examples.is_right, examples.weights))
