"""Learning to predict the scores of candidate axioms from a scored set."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ontoloupe import progress
from ontoloupe.axioms.candidates import Kind, Pairs
from ontoloupe.axioms.features import GENERAL, Features
from ontoloupe.axioms.forests import Forest
from ontoloupe.axioms.similarity import Lineage, is_symmetric
from ontoloupe.axioms.vector_space import VectorSpace, select_dimensions
from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Indices, Mask, Vector, blocks
from ontoloupe.ontology.content import Content

Method = Literal["auto", "paper"]
Learner = Literal["forest", "knn"]
Task = Literal["regression", "classification"]
Split = Literal["random", "left-hand class"]

_TREES = 100
# Cross-validation fits several forests, so each is smaller; its error is a little pessimistic.
_TREES_TO_VALIDATE = 12
_FOLDS = 3
_NEIGHBOURS = 5
_FAMILIAR = "familiar_"
_CELLS_AT_ONCE = 10_000_000


class Options(Struct, frozen=True):
    """`dimensions` is the share of the scored axioms that the paper's method keeps as such."""

    method: Method = "auto"
    learner: Learner = "forest"
    task: Task = "regression"
    dimensions: float = 0.4
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in (("method", Method), ("learner", Learner), ("task", Task)):
            if (value := getattr(self, name)) not in get_args(choices):
                allowed = " or ".join(get_args(choices))
                raise OptionError(f"The {name} must be {allowed}, not {value!r}.")
        if not 0 < self.dimensions <= 1:
            raise OptionError("The share of dimensions must be above 0 and at most 1.")
        if not 0 <= self.seed < 2**32:
            raise OptionError(f"The seed must be from 0 to {2**32 - 1}.")


@dataclass(frozen=True)
class Trained:
    """`arrays` hold no concept numbers, so that `pairs` can be renumbered for a new release."""

    kind: Kind
    options: Options
    pairs: Pairs
    scores: Vector
    arrays: dict[str, NDArray[Any]]


def train(
    content: Content,
    kind: Kind,
    pairs: Pairs,
    scores: Vector,
    options: Options,
    trees: int = _TREES,
) -> Trained:
    if not len(pairs):
        raise OptionError("There are no scored axioms to learn from.")
    if not np.isfinite(scores).all():
        raise OptionError("Every score must be a finite number.")
    trained = Trained(kind, options, pairs, np.asarray(scores, dtype=np.float64), {})
    lineage = _lineage(content, options)
    if options.method == "paper":
        trained.arrays["dimensions"] = select_dimensions(
            lineage, kind, pairs, _targets(trained), options.dimensions
        )
    if options.learner == "forest":
        progress.report("Encoding the scored axioms")
        rows, targets = _examples(_encoder(content, lineage, trained), trained)
        trained.arrays.update(_fit_forests(rows, targets, options, trees))
    return trained


def predict(content: Content, trained: Trained, pairs: Pairs) -> Vector:
    """Scores on the training set's scale, onto which a classifier's positive share is mapped."""
    encoder = _encoder(content, _lineage(content, trained.options), trained)
    learner: _Forests | _Neighbours
    if trained.options.learner == "forest":
        learner = _Forests(trained)
    else:
        learner = _Neighbours(*_examples(encoder, trained), trained.options.method == "auto")
    shares = np.zeros(len(pairs))
    for block in blocks(np.full(len(pairs), max(len(trained.pairs), 200)), _CELLS_AT_ONCE):
        progress.report("Predicting scores", block.start / len(pairs))
        ways = _ways_round(trained, pairs[block])
        shares[block] = np.mean([learner.predict(encoder.encode(w), w) for w in ways], axis=0)
    predicted: Vector = trained.scores.min() + shares * np.ptp(trained.scores)
    return predicted


def _lineage(content: Content, options: Options) -> Lineage:
    return Lineage.stated(content) if options.method == "paper" else Lineage(content.hierarchy)


def _encoder(content: Content, lineage: Lineage, trained: Trained) -> Features | VectorSpace:
    if trained.options.method == "paper":
        return VectorSpace(lineage, trained.kind, trained.pairs[trained.arrays["dimensions"]])
    return Features(content, lineage, trained.kind, trained.pairs, trained.scores)


def _ways_round(trained: Trained, pairs: Pairs) -> list[Pairs]:
    """Features depend on the order of the sides, and a symmetric axiom's score must not."""
    both = is_symmetric(trained.kind) and trained.options.method == "auto"
    return [pairs, pairs[:, ::-1]] if both else [pairs]


def _targets(trained: Trained) -> Vector:
    """The scores from 0 to 1. For a classifier, the upper half of the scale is positive."""
    shares: Vector = (trained.scores - trained.scores.min()) / (np.ptp(trained.scores) or 1)
    return (shares > 0.5).astype(float) if trained.options.task == "classification" else shares


def _examples(encoder: Features | VectorSpace, trained: Trained) -> tuple[Vector, Vector]:
    ways = _ways_round(trained, trained.pairs)
    rows = [encoder.encode(way) for way in ways]
    if isinstance(encoder, Features):
        # Otherwise it would never learn what to do with a class that has no scored axiom.
        rows += [encoder.encode(way, as_if_new=True) for way in ways]
    return np.vstack(rows), np.tile(_targets(trained), len(rows))


def _fit_forests(
    rows: Vector, targets: Vector, options: Options, trees: int
) -> dict[str, NDArray[Any]]:
    """The default method has a forest for any axiom, and one for familiar left-hand classes."""
    if options.method == "paper":
        return vars(_fit_forest(rows, targets, options, trees))
    as_scored = slice(len(rows) // 2)
    general = _fit_forest(rows[:, GENERAL], targets, options, trees)
    familiar = _fit_forest(rows[as_scored], targets[as_scored], options, trees)
    return vars(general) | {_FAMILIAR + name: array for name, array in vars(familiar).items()}


def _fit_forest(rows: Vector, targets: Vector, options: Options, trees: int) -> Forest:
    from sklearn import ensemble

    regressor, classifier, tried = {
        "auto": (ensemble.ExtraTreesRegressor, ensemble.ExtraTreesClassifier, 0.25),
        "paper": (ensemble.RandomForestRegressor, ensemble.RandomForestClassifier, "sqrt"),
    }[options.method]
    forest = (classifier if options.task == "classification" else regressor)(
        max_features=tried, min_impurity_decrease=1e-7, random_state=options.seed, warm_start=True
    )
    # In steps, so that the work can be watched and cancelled.
    for grown in range(0, trees, 20):
        progress.report("Growing trees", grown / trees)
        forest.set_params(n_estimators=min(grown + 20, trees)).fit(rows, targets)
    return Forest.of(forest)


class _Forests:
    def __init__(self, trained: Trained) -> None:
        self._trained = trained

    def predict(self, rows: Vector, pairs: Pairs) -> Vector:
        if self._trained.options.method == "paper":
            return self._forest().predict(rows)
        familiar = np.isin(pairs[:, 0], self._trained.pairs[:, 0])
        shares = np.zeros(len(rows))
        shares[familiar] = self._forest(_FAMILIAR).predict(rows[familiar])
        shares[~familiar] = self._forest().predict(rows[~familiar, GENERAL])
        return shares

    def _forest(self, prefix: str = "") -> Forest:
        arrays = self._trained.arrays
        return Forest(**{f.name: arrays[prefix + f.name] for f in dataclasses.fields(Forest)})


class _Neighbours:
    """k-NN: the mean target of the nearest rows."""

    def __init__(self, rows: Vector, targets: Vector, standardise: bool) -> None:
        spread = rows.std(axis=0, dtype=np.float64) if standardise else np.ones(rows.shape[1])
        self._scale = np.where(spread > 1e-6, spread, 1)
        self._rows = rows / self._scale
        self._targets = targets

    def predict(self, rows: Vector, _: Pairs) -> Vector:
        # A query's own length is the same for all its neighbours, and is left out.
        distances = (self._rows**2).sum(axis=1) - 2 * (rows / self._scale) @ self._rows.T
        count = min(_NEIGHBOURS, len(self._rows))
        nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
        means: Vector = self._targets[nearest].mean(axis=1)
        return means


def cross_validate(
    content: Content, kind: Kind, pairs: Pairs, scores: Vector, options: Options
) -> list[dict[str, Any]]:
    """The model's held-out figure beside a constant guess's, for each split that can be made.

    The guess is the mean score for RMSE, and "always positive" for F1.
    """
    rows = []
    for split in get_args(Split):
        groups = split_groups(kind, pairs, split)
        if groups.max(initial=0) == 0:
            continue
        predicted, means = np.zeros(len(pairs)), np.zeros(len(pairs))
        for held in _folds(groups, options.seed):
            progress.report(f"Cross-validating ({split})")
            trained = train(content, kind, pairs[~held], scores[~held], options, _TREES_TO_VALIDATE)
            predicted[held] = predict(content, trained, pairs[held])
            means[held] = scores[~held].mean()
        rows.append({"split": split, **_figures(scores, predicted, means)})
    return rows


def split_groups(kind: Kind, pairs: Pairs, split: Split) -> Indices:
    """A number that rows share if a split must keep them together, as it must all repeats."""
    axioms = np.sort(pairs, axis=1) if is_symmetric(kind) else pairs
    _, first, axiom_of = np.unique(axioms, axis=0, return_index=True, return_inverse=True)
    if split == "random":
        return axiom_of
    return np.unique(pairs[first[axiom_of], 0], return_inverse=True)[1]


def _folds(groups: Indices, seed: int) -> Iterator[Mask]:
    count = int(groups.max()) + 1
    fold_of = np.random.default_rng(seed).permutation(count) % _FOLDS
    return (fold_of[groups] == fold for fold in range(min(count, _FOLDS)))


def _figures(scores: Vector, predicted: Vector, means: Vector) -> dict[str, Any]:
    values = np.unique(scores)
    if len(values) != 2:
        return {"metric": "rmse", "model": rmse(scores, predicted), "baseline": rmse(scores, means)}
    positive = scores == values[1]
    model, baseline = f1(positive, predicted > values.mean()), f1(positive, np.ones_like(positive))
    return {"metric": "f1", "model": model, "baseline": baseline}


def rmse(scores: Vector, predicted: Vector) -> float:
    return float(np.sqrt(np.mean((scores - predicted) ** 2)))


def f1(positive: Mask, predicted: Mask) -> float:
    return float(2 * (positive & predicted).sum() / max(positive.sum() + predicted.sum(), 1))
