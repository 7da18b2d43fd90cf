"""TF-IDF vectors and their nearest neighbours."""

import os
from typing import Any

import numpy as np
from scipy.sparse import csr_array, csr_matrix, diags_array, vstack

from ontoloupe import progress
from ontoloupe.ontology.arrays import Vector, blocks

try:
    from sparse_dot_topn import sp_matmul_topn
except ImportError:  # It has no wheel for Linux on ARM.
    sp_matmul_topn = None

# Matching only on words that fewer rows share keeps the search linear in the number of rows.
COMMON_WORD = 1000
_PRODUCTS_AT_ONCE = 2e8 if sp_matmul_topn else 1e7


def rarity(counts: csr_array) -> Vector:
    """Each word's inverse document frequency."""
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log((1 + counts.shape[0]) / (1 + frequency)) + 1


def tfidf(counts: csr_array, rarities: Vector | None = None) -> csr_array:
    """Rows of unit length from a matrix of word counts, with the counts damped by a logarithm.

    `rarities` are those of another collection, with which these rows are to be compared.
    """
    rarities = rarity(counts) if rarities is None else rarities
    weights = counts.astype(np.float64)
    weights.data = np.log1p(weights.data) * rarities[weights.indices]
    lengths = np.sqrt(weights.power(2).sum(axis=1))
    return csr_array(diags_array(1 / np.maximum(lengths, 1e-300)) @ weights)


def nearest(queries: csr_array, targets: csr_array, count: int) -> csr_array:
    """For each row of `queries`, its cosines with the `count` closest rows of `targets`."""
    frequency = np.bincount(targets.indices, minlength=targets.shape[1])
    telling = np.flatnonzero((frequency > 0) & (frequency <= COMMON_WORD))
    left = csr_matrix(queries[:, telling], dtype=np.float32)
    right = csr_matrix(targets[:, telling].T, dtype=np.float32)
    if not left.nnz:
        return csr_array((queries.shape[0], targets.shape[0]))
    parts = []
    for block in blocks(left.sign() @ frequency[telling] + 1, _PRODUCTS_AT_ONCE):
        progress.report("Comparing texts", block.start / left.shape[0])
        parts.append(_top_products(left[block], right, count))
    return csr_array(vstack(parts), dtype=np.float64)


def _top_products(left: csr_matrix, right: csr_matrix, count: int) -> Any:
    """The `count` highest values in each row of the product."""
    if sp_matmul_topn:
        return sp_matmul_topn(left, right, count, n_threads=os.cpu_count())
    product = left @ right
    for row in np.split(product.data, product.indptr[1:-1]):
        row[np.argsort(-row)[count:]] = 0
    product.eliminate_zeros()
    return product
