"""Fitted trees as plain arrays: safe to store, and usable without scikit-learn."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ontoloupe.ontology.arrays import Indices, Mask, Vector, blocks

_CELLS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees, end to end. A leaf is its own child."""

    roots: Indices
    features: Indices
    thresholds: Vector
    # Each node's left and right child.
    children: Indices
    missing_goes_left: Mask
    values: Vector
    # One value: what boosting starts from. It is empty for a forest, whose trees are averaged.
    baseline: Vector

    @classmethod
    def of(cls, fitted: Any) -> Self:
        """From a random forest or extra trees, or a binary histogram-boosted classifier."""
        is_boosted = not hasattr(fitted, "estimators_")
        if is_boosted:
            trees = [_boosted_tree(tree.nodes) for (tree,) in fitted._predictors]
        else:
            trees = [_plain_tree(tree.tree_) for tree in fitted.estimators_]
        sizes = [len(tree[0]) for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        is_leaf, features, thresholds, children, missing, values = map(
            np.concatenate, zip(*trees, strict=True)
        )
        children = children + np.repeat(roots, sizes)[:, None]
        children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
        return cls(
            roots=roots,
            features=np.where(is_leaf, 0, features).astype(np.int32),
            thresholds=thresholds,
            children=children.astype(np.int32),
            missing_goes_left=missing.astype(bool),
            values=values.astype(np.float32),
            baseline=fitted._baseline_prediction.ravel() if is_boosted else np.empty(0),
        )

    def predict(self, rows: Vector) -> Vector:
        """A regressor's value, or a classifier's probability of the second class."""
        # scikit-learn's forests compare in single precision, and its boosting in double.
        rows = np.ascontiguousarray(rows, dtype=np.float64 if len(self.baseline) else np.float32)
        sums = np.zeros(len(rows))
        for block in blocks(np.full(len(rows), len(self.roots)), _CELLS_AT_ONCE):
            sums[block] = self.values[self._leaves(rows[block])].sum(axis=1, dtype=np.float64)
        return (
            1 / (1 + np.exp(-sums - self.baseline[0]))
            if len(self.baseline)
            else sums / len(self.roots)
        )

    def _leaves(self, rows: Vector) -> Indices:
        cells, children, has_gaps = rows.ravel(), self.children.ravel(), np.isnan(rows).any()
        leaves = np.tile(self.roots, len(rows))
        places, nodes = np.arange(len(leaves)), leaves.copy()
        starts = np.repeat(np.arange(len(rows)) * rows.shape[1], len(self.roots))
        # No path is longer than this, even in a damaged file.
        for step in range(len(self.features) + 3):
            values = cells.take(starts + self.features.take(nodes))
            goes_right = values > self.thresholds.take(nodes)
            if has_gaps:
                goes_right |= np.isnan(values) & ~self.missing_goes_left.take(nodes)
            before, nodes = nodes, children.take(2 * nodes + goes_right)
            if step % 3 == 2:
                leaves[places] = nodes
                moving = np.flatnonzero(nodes != before)
                if not len(moving):
                    break
                places, nodes, starts = places[moving], nodes[moving], starts[moving]
        return leaves.reshape(len(rows), len(self.roots))


def _plain_tree(tree: Any) -> tuple[Any, ...]:
    children = np.column_stack([tree.children_left, tree.children_right])
    is_leaf, values = tree.children_left < 0, tree.value[:, 0, -1]
    return is_leaf, tree.feature, tree.threshold, children, tree.missing_go_to_left, values


def _boosted_tree(nodes: Any) -> tuple[Any, ...]:
    children = np.column_stack([nodes["left"], nodes["right"]]).astype(np.int64)
    return (
        nodes["is_leaf"].astype(bool),
        nodes["feature_idx"],
        nodes["num_threshold"],
        children,
        nodes["missing_go_to_left"],
        nodes["value"],
    )
