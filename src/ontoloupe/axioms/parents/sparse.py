"""Small operations on sparse matrices that SciPy lacks."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ontoloupe.ontology.arrays import Indices, Mask, Vector


def entries(matrix: csr_array) -> tuple[Indices, Indices]:
    """The row and column of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr)), matrix.indices


def values_at(matrix: csr_array, rows: Indices, columns: Indices) -> Vector:
    if not len(rows):
        return np.empty(0)
    matrix.sum_duplicates()
    return np.asarray(matrix[rows, columns])


def with_values(matrix: csr_array, values: Vector) -> csr_array:
    """The same entries with other values. Those that become zero are dropped."""
    changed = csr_array((values, matrix.indices, matrix.indptr), matrix.shape, copy=True)
    changed.eliminate_zeros()
    return changed


def without(matrix: csr_array, marks: csr_array) -> csr_array:
    """The entries at which `marks`, of zeros and ones, has zero."""
    return csr_array(matrix - matrix * marks)


def scaled_rows(matrix: csr_array, factors: Vector | Mask) -> csr_array:
    return csr_array(diags_array(1.0 * factors) @ matrix)


def ranks_within(groups: Indices, scores: Vector) -> Indices:
    """Each score's place in its group, from 0 for the highest."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    ranks = np.empty(len(groups), dtype=np.int64)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(ordered, ordered)
    return ranks


def strongest(matrix: csr_array, count: int) -> csr_array:
    """The `count` highest values of each row."""
    return with_values(
        matrix, matrix.data * (ranks_within(entries(matrix)[0], matrix.data) < count)
    )


def highest(groups: Indices, scores: Vector, size: int) -> Vector:
    """Each group's highest score, or zero."""
    tops = np.zeros(size, dtype=scores.dtype)
    np.maximum.at(tops, groups, scores)
    return tops


def totals(groups: Indices, values: Vector, size: int) -> Vector:
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def of_highest(rows: Indices, columns: Indices, values: Vector, like: csr_array) -> csr_array:
    """A matrix of the given shape, with the highest of the values given for each cell."""
    cells, cell_of = np.unique(rows.astype(np.int64) << 32 | columns, return_inverse=True)
    places = (cells >> 32).astype(np.int32), (cells & 0xFFFFFFFF).astype(np.int32)
    return csr_array((highest(cell_of, values, len(cells)), places), like.shape)
