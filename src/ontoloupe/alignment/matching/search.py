"""Finding and choosing pairs of rows, without comparing all with all."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.ontology.arrays import Indices, Vector, blocks
from ontoloupe.text.tfidf import tfidf
from ontoloupe.text.wording import counted

ENTRIES_AT_ONCE = 4_000_000
_CLUSTER_SIZE = 250
_CLUSTERS_SEARCHED = 8


def trigrams(words: Sequence[str]) -> csr_array:
    """TF-IDF vectors of each word's runs of three characters."""
    numbers: dict[str, int] = {}
    columns = [
        numbers.setdefault(padded[start : start + 3], len(numbers))
        for padded in (f" {word} " for word in words)
        for start in range(len(padded) - 2)
    ]
    rows = np.repeat(np.arange(len(words)), [len(word) for word in words])
    return tfidf(counted(rows, np.array(columns), (len(words), len(numbers))))


def row_products(left: csr_array, rows: Indices, right: csr_array, columns: Indices) -> Vector:
    """The dot product of each listed row of `left` with the row of `right` listed beside it."""
    products = np.zeros(len(rows))
    costs = np.diff(left.indptr)[rows] + np.diff(right.indptr)[columns]
    for block in blocks(costs, ENTRIES_AT_ONCE):
        products[block] = (left[rows[block]] * right[columns[block]]).sum(axis=1)
    return products


def keys_of(pairs: Indices) -> Indices:
    """One number for each pair."""
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def one_to_one(pairs: Indices, scores: Vector) -> Indices:
    """The pairs that a greedy choice takes, best first."""
    taken: set[int] = set()
    chosen = []
    for pair in pairs[np.argsort(-scores, kind="stable")].tolist():
        if taken.isdisjoint(pair):
            taken.update(pair)
            chosen.append(pair)
    return np.array(chosen, dtype=np.int64).reshape(-1, 2)


def best_of_each(groups: Indices, scores: Vector, count: int = 1) -> Indices:
    """The places of each group's `count` highest scores, by group and then best first."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    best: Indices = order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < count]
    return best


def nearest_vectors(
    queries: Vector, targets: Vector, count: int
) -> tuple[Indices, Indices, Vector]:
    """Rows, columns and cosines of about the `count` closest targets of each query.

    The targets are clustered, and a query looks only in the clusters nearest to it.
    """
    centres = targets[::_CLUSTER_SIZE].copy()
    for _ in range(4):
        cluster_of = (targets @ centres.T).argmax(axis=1)
        members = counted(cluster_of, np.arange(len(targets)), (len(centres), len(targets)))
        centres = (members @ targets).astype(targets.dtype)
        centres /= np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1e-9)
    searched = np.argsort(-queries @ centres.T, axis=1)[:, :_CLUSTERS_SEARCHED]
    found = []
    for cluster in range(len(centres)):
        rows = np.flatnonzero((searched == cluster).any(axis=1))
        columns = np.flatnonzero(cluster_of == cluster)
        cosines = queries[rows] @ targets[columns].T
        best = np.argsort(-cosines, axis=1)[:, :count]
        closest = np.take_along_axis(cosines, best, axis=1)
        found.append((np.repeat(rows, best.shape[1]), columns[best].ravel(), closest.ravel()))
    rows, columns, cosines = (np.concatenate(part) for part in zip(*found, strict=True))
    kept = best_of_each(rows, cosines, count)
    return rows[kept], columns[kept], cosines[kept]
