"""How much of a name is found among another concept's words, in any order."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ontoloupe.ontology.arrays import Indices, Vector, blocks
from ontoloupe.text.tfidf import COMMON_WORD, nearest, rarity

_ENTRIES_AT_ONCE = 4e6


def word_shares(names: csr_array) -> csr_array:
    """Each name's words, weighted by their rarity to sum to 1."""
    return normalised(csr_array(names.sign() @ diags_array(rarity(names))))


def likely_contained(bags: csr_array, shares: csr_array, count: int) -> csr_array:
    """For each bag of words, the `count` names whose telling words it covers best."""
    is_telling = np.bincount(shares.indices, minlength=shares.shape[1]) <= COMMON_WORD
    return nearest(bags, normalised(csr_array(shares @ diags_array(1.0 * is_telling)), 0.1), count)


def paired_products(left: csr_array, right: csr_array, rows: Indices, columns: Indices) -> Vector:
    """The dot product of each given row of `left` with the row of `right` beside it."""
    products = np.empty(len(rows))
    for block in blocks(np.diff(left.indptr)[rows] + 1, _ENTRIES_AT_ONCE):
        products[block] = (left[rows[block]] * right[columns[block]]).sum(axis=1)
    return products


def normalised(weights: csr_array, slack: float = 0.0) -> csr_array:
    """Rows that sum to 1 or, with `slack`, to less: the less, the weaker they were."""
    totals = weights.sum(axis=1) + slack
    return csr_array(diags_array(1 / np.where(totals > 0, totals, 1)) @ weights)
