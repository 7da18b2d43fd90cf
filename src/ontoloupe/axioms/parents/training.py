"""Training on the ontology's own edges: each is hidden in turn, and sought among look-alikes."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from ontoloupe import progress
from ontoloupe.axioms.forests import Forest
from ontoloupe.axioms.parents.background import Background
from ontoloupe.axioms.parents.evidence import Evidence
from ontoloupe.axioms.parents.features import as_matrix, chosen, describe
from ontoloupe.axioms.parents.model import ParentModel
from ontoloupe.axioms.parents.sparse import entries, scaled_rows
from ontoloupe.axioms.parents.terms import Terms, batches
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.ontology.content import Content

_STEP = "Learning where concepts belong"
_EDGES = 9000
_FEWEST_EDGES = 30
# With this many edges, the trees count as much as the rule of thumb.
_EVEN_TRUST = 100
_TREES = 200
# Most wrong candidates are plainly wrong, so a sample of them teaches as much.
_KEPT_NEGATIVES = 0.1
# Of the edges that are their child's only one: the share tried as a new term, or hung too high.
_NEW, _LIFTED = 0.35, 0.15
# The share of concepts that is assumed to lack a parent. No ontology can tell this of itself.
_INCOMPLETE = 0.1
_CALIBRATION_TERMS = 500
# Lower log odds are too many, and of too little interest, to calibrate on.
_NEGLIGIBLE = -5


def train_parent_model(content: Content, seed: int = 0) -> ParentModel:
    progress.report(_STEP, 0)
    background, rng = Background(content), np.random.default_rng(seed)
    children, parents = _some_edges(background, rng)
    if len(children) < _FEWEST_EDGES:
        return _untrained()
    examples, is_right = _examples(background, children, parents, rng)
    if min(is_right.sum(), (~is_right).sum()) < _FEWEST_EDGES:
        return _untrained()
    progress.report(_STEP, 0.5)
    trust = np.array([len(children) / (len(children) + _EVEN_TRUST)])
    model = replace(_untrained(), forest=_boosted(examples, is_right, seed), trust=trust)
    progress.report(_STEP, 0.9)
    some = slice(_CALIBRATION_TERMS)
    return _calibrated(model, background, children[some], parents[some], rng)


def _some_edges(background: Background, rng: Generator) -> tuple[Indices, Indices]:
    """In random order. Second parents, which are what a scan looks for, are favoured."""
    children, parents = entries(background.parents)
    several = background.hierarchy.parents.lengths()[children] > 1
    usable = np.flatnonzero(background.is_current[children] & background.is_current[parents])
    turns = rng.exponential(size=len(usable)) / (1 + 4 * several[usable])
    edges = rng.permutation(usable[np.argsort(turns)[:_EDGES]])
    return children[edges], parents[edges]


def _damaged(background: Background, children: Indices, parents: Indices, rng: Generator) -> Terms:
    """The children without those parents, in the ways that a real term may lack one."""
    terms = background.terms(children).hiding(parents)
    is_orphan, luck = terms.parents.sum(axis=1) == 0, rng.random(len(terms))
    grandparents = scaled_rows(background.parents[parents], is_orphan & (luck > 1 - _LIFTED))
    lifted = replace(terms, parents=csr_array(terms.parents + grandparents))
    return lifted.as_new(is_orphan & (luck < _NEW))


def _examples(
    background: Background, children: Indices, parents: Indices, rng: Generator
) -> tuple[Vector, Mask]:
    """The features of the right candidates and of a sample of the wrong, and which are right."""
    matrices, answers = [], []
    for batch in batches(len(children)):
        progress.report(_STEP, 0.5 * batch.start / len(children))
        evidence = Evidence(background, _damaged(background, children[batch], parents[batch], rng))
        rows, nodes = evidence.candidates
        is_right = nodes == parents[batch][rows]
        kept = is_right | (rng.random(len(rows)) < _KEPT_NEGATIVES)
        matrices.append(as_matrix(chosen(describe(evidence, rows, nodes, len(rows)), kept)))
        answers.append(is_right[kept])
    return np.concatenate(matrices), np.concatenate(answers)


def _boosted(examples: Vector, is_right: Mask, seed: int) -> Forest:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from threadpoolctl import threadpool_limits

    trees = HistGradientBoostingClassifier(
        max_iter=_TREES,
        learning_rate=0.07,
        min_samples_leaf=int(np.clip(len(examples) // 200, 5, 50)),
        l2_regularization=min(30, len(examples) / 500),
        max_features=0.15,
        max_bins=63,
        early_stopping=False,
        random_state=seed,
    )
    # Its threads wait by spinning, which on a busy machine takes several times as long as one thread.
    with threadpool_limits(1, "openmp"):
        forest = Forest.of(trees.fit(examples, is_right))
    # Sampling the wrong candidates raised all odds by the same factor.
    return replace(forest, baseline=forest.baseline + np.log(_KEPT_NEGATIVES))


def _calibrated(
    model: ParentModel, background: Background, children: Indices, parents: Indices, rng: Generator
) -> ParentModel:
    """Fitted to a scan in which most concepts are whole, and a few have lost a parent."""
    from sklearn.linear_model import LogisticRegression

    whole = rng.choice(np.flatnonzero(background.is_current), len(children))
    odds, answers = [], []
    for terms, wanted in (
        (_damaged(background, children, parents, rng), parents),
        (background.terms(whole), whole),
    ):
        evidence = Evidence(background, terms)
        rows, nodes = evidence.candidates
        features = describe(evidence, rows, nodes, len(rows))
        found = model.log_odds(features)
        matters = (features["known_parents"] > 0) & (found > _NEGLIGIBLE)
        odds.append(found[matters])
        answers.append((nodes == wanted[rows])[matters])
    is_right = np.concatenate(answers)
    if min(is_right.sum(), (~is_right).sum()) < _FEWEST_EDGES:
        return model
    weights = np.repeat([_INCOMPLETE, 1 - _INCOMPLETE], [len(part) for part in odds])
    line = LogisticRegression().fit(np.concatenate(odds)[:, None], is_right, weights)
    slope, offset = line.coef_[0, 0], line.intercept_[0]
    return replace(model, calibration=np.array([slope, offset])) if slope > 0 else model


def _untrained() -> ParentModel:
    numbers, values = np.empty(0, dtype=np.int32), np.empty(0)
    no_trees = Forest(numbers, numbers, values, numbers, np.empty(0, dtype=bool), values, values)
    return ParentModel(no_trees, trust=np.zeros(1), calibration=np.array([1.0, -1.0]))
