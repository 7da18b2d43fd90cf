"""Which words can stand for each other, and which tell entities apart, as the two ontologies show."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from os.path import commonprefix
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.alignment.matching.names import Names, Words
from ontoloupe.alignment.matching.search import nearest_vectors, trigrams
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.text.encoders import TextEncoder
from ontoloupe.text.tfidf import nearest

# Of the names that differ in one place, only so many are compared with each other.
_MOST_VARIANTS = 12
_LOOKALIKES = 5
_UNRELATED_COSINE = 0.5

WordPairs = dict[tuple[int, int], float]


@dataclass(frozen=True)
class Thesaurus:
    """The matrices are word by word and symmetric, from 0 to 1."""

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
        same, different = _substitutions(names, meaning_of)
        learned = {pair: n / (n + 0.5 + different[pair]) for pair, n in same.items()}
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
        return cls(csr_array(likeness), contrast, optional)


def _substitutions(
    names: Names, meaning_of: Indices
) -> tuple[Counter[tuple[int, int]], Counter[tuple[int, int]]]:
    """How often exchanging two words keeps a name's meaning, and how often it changes it.

    Word -1 is no word. Only one ontology's own entities are known to differ.
    """
    frames: defaultdict[Words, list[tuple[int, int, bool]]] = defaultdict(list)
    meanings = meaning_of[names.owners].tolist()
    for name in np.flatnonzero(names.trust > 0.8).tolist():
        for frame, word in _frames(names.words[name]):
            frames[frame].append(
                (names.vocabulary.get(word, -1), meanings[name], bool(names.in_source[name]))
            )
    same: set[tuple[int, int, int]] = set()
    different: set[tuple[int, int, int]] = set()
    for frame, fillers in frames.items():
        if len(fillers) < 2:
            continue
        by_meaning = defaultdict(set)
        for word, meaning, _ in fillers:
            by_meaning[meaning].add(word)
        for meaning, words in by_meaning.items():
            same.update((a, b, meaning) for a, b in combinations(sorted(words)[:_MOST_VARIANTS], 2))
        if frame and len(by_meaning) > 1:
            fillers.sort()
            # No word sorts first, and is compared with every other.
            wordless = [(fillers[0], other) for other in fillers] if fillers[0][0] < 0 else []
            few = combinations(fillers, 2) if len(fillers) <= _MOST_VARIANTS else ()
            different.update(
                (a, b, other)
                for (a, one, side), (b, other, other_side) in (*wordless, *few)
                if side == other_side and b not in by_meaning[one] and a not in by_meaning[other]
            )
    return Counter((a, b) for a, b, _ in same), Counter((a, b) for a, b, _ in different)


def _frames(name: Words) -> Iterator[tuple[Words, str]]:
    """The name less each word in turn, and less none, whatever the order."""
    words = tuple(sorted(name))
    yield words, ""
    for place, word in enumerate(words):
        yield words[:place] + words[place + 1 :], word


def _spelt_alike(words: list[str]) -> WordPairs:
    """Words with one root, or a slip apart."""
    vectors = trigrams(words)
    close = nearest(vectors, vectors, _LOOKALIKES + 1).tocoo()
    found = {}
    for one, other in zip(close.row.tolist(), close.col.tolist(), strict=True):
        a, b = words[one], words[other]
        shorter, longer = sorted((len(a), len(b)))
        start = len(commonprefix([a, b]))
        if one == other or shorter < 4 or start < 2 or not a.isalpha():
            continue
        end = len(commonprefix([a[start:][::-1], b[start:][::-1]]))
        if longer > 5 and start + end >= longer - 1:
            found[one, other] = 0.9
        elif start >= max(4, shorter - 3, longer / 2):
            found[one, other] = 0.4 + start / (shorter + longer)
    return found


def _meant_alike(names: Names, is_open: Mask, encoder: TextEncoder) -> WordPairs:
    """Close words, among those in the labels that are still open."""
    words = list(names.vocabulary)
    is_word = np.array([len(word) > 2 and word.isalpha() for word in words], dtype=bool)
    labels = names.labels[is_open & (names.labels >= 0)]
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
    likeness = np.minimum(0.9, (cosines - _UNRELATED_COSINE) / 0.35)
    pairs = zip(left[rows].tolist(), right[columns].tolist(), likeness.tolist(), strict=True)
    return {(a, b): like for a, b, like in pairs if a != b and like > 0}


def _symmetric(pairs: WordPairs, size: int) -> csr_array:
    ends = np.array(list(pairs), dtype=np.int32).reshape(-1, 2)
    values = np.array(list(pairs.values()))
    kept = ends[:, 0] >= 0
    matrix = csr_array((values[kept], (ends[kept, 0], ends[kept, 1])), (size, size))
    return csr_array(matrix.maximum(matrix.T))
