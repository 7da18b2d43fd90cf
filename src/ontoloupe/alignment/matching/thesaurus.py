"""Which words can stand for each other, and which tell entities apart, as the two ontologies show."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.alignment.matching.exchanges import Exchanges, WordPair
from ontoloupe.alignment.matching.names import Names
from ontoloupe.alignment.matching.search import best_of_each, nearest_vectors, trigrams
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.text.encoders import TextEncoder
from ontoloupe.text.tfidf import nearest

_LOOKALIKES = 5
# Short words of chemical names have thousands of stand-ins, which would swamp the search.
_MOST_STAND_INS = 12
_UNRELATED_COSINE = 0.4
_SYNONYM_COSINE = 0.75

WordPairs = dict[WordPair, float]


@dataclass(frozen=True)
class Thesaurus:
    """The matrices are word by word, from 0 to 1."""

    likeness: csr_array
    # Such as left and right.
    contrast: csr_array
    # How freely each word can be left out of a name.
    optional: Vector

    @classmethod
    def of(
        cls, names: Names, meaning_of: Indices, is_open: Mask, encoder: TextEncoder | None
    ) -> Self:
        """Entities known to be equivalent share a number in `meaning_of`; `is_open` marks the rest."""
        size = len(names.vocabulary)
        seen = Exchanges.of(names, meaning_of, is_open)
        same, different = seen.same, seen.different
        # One parallel is a coincidence.
        support = {pair: (n - 1) / 2 for pair, n in seen.parallel.items() if n > 1}
        support |= {pair: n + support.get(pair, 0) for pair, n in same.items()}
        learned = {pair: n / (n + 0.5 + different[pair]) for pair, n in support.items()}
        optional = np.zeros(size)
        for (word, other), strength in learned.items():
            if word < 0:
                optional[other] = strength

        spellings = list(names.vocabulary)
        guessed = _symmetric(_spelt_alike(spellings), size)
        if encoder:
            guessed = guessed.maximum(_symmetric(_meant_alike(names, is_open, encoder), size))
        contrast = _symmetric(
            {pair: n / (n + 1 + 3 * same[pair]) for pair, n in different.items()}, size
        )
        likeness = (guessed - guessed * contrast).maximum(_symmetric(learned, size))
        return cls(_strongest(csr_array(likeness)), contrast, optional)


def _spelt_alike(words: list[str]) -> WordPairs:
    """Words with one root, or a slip apart."""
    vectors = trigrams([word if word.isalpha() else "" for word in words])
    close = nearest(vectors, vectors, _LOOKALIKES + 1).tocoo()
    found = {}
    for one, other in zip(close.row.tolist(), close.col.tolist(), strict=True):
        a, b = words[one], words[other]
        shorter, longer = sorted((len(a), len(b)))
        start = _common_start(a, b)
        if one == other or shorter < 4 or start < 2:
            continue
        end = _common_start(a[start:][::-1], b[start:][::-1])
        if longer > 5 and start + end >= longer - 1:
            found[one, other] = 0.9
        elif start >= max(4, shorter - 3, longer / 2):
            found[one, other] = 0.4 + start / (shorter + longer)
    return found


def _common_start(one: str, other: str) -> int:
    differing = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _meant_alike(names: Names, is_open: Mask, encoder: TextEncoder) -> WordPairs:
    """Close words, among those in the labels that are still open."""
    words = list(names.vocabulary)
    is_word = np.array([len(word) > 2 and word.isalpha() for word in words], dtype=bool)
    labels = names.labels[is_open]
    left, right = (
        np.flatnonzero(is_word & (names.bags[labels[names.in_source[labels] == side]].sum(0) > 0))
        for side in (True, False)
    )
    if not len(left) or not len(right):
        return {}
    both = np.union1d(left, right)
    vectors = encoder([words[word] for word in both])
    rows, columns, cosines = nearest_vectors(
        vectors[np.searchsorted(both, left)], vectors[np.searchsorted(both, right)], _LOOKALIKES
    )
    likeness = np.minimum(
        0.9, (cosines - _UNRELATED_COSINE) / (_SYNONYM_COSINE - _UNRELATED_COSINE)
    )
    pairs = zip(left[rows].tolist(), right[columns].tolist(), likeness.tolist(), strict=True)
    return {(a, b): like for a, b, like in pairs if a != b and like > 0}


def _strongest(likeness: csr_array) -> csr_array:
    entries = likeness.tocoo()
    kept = best_of_each(entries.row, entries.data, _MOST_STAND_INS)
    return csr_array((entries.data[kept], (entries.row[kept], entries.col[kept])), entries.shape)


def _symmetric(pairs: WordPairs, size: int) -> csr_array:
    ends = np.array(list(pairs), dtype=np.int32).reshape(-1, 2)
    values = np.array(list(pairs.values()))
    kept = ends[:, 0] >= 0
    matrix = csr_array((values[kept], (ends[kept, 0], ends[kept, 1])), (size, size))
    return csr_array(matrix.maximum(matrix.T))
