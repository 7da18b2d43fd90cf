"""Candidate pairs, and how alike their names are."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.sparse import csr_array, diags_array

from ontoloupe.alignment.matching.names import Names
from ontoloupe.alignment.matching.neighbours import Neighbours
from ontoloupe.alignment.matching.search import best_of_each, row_products, trigrams
from ontoloupe.alignment.matching.thesaurus import Thesaurus
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.text.tfidf import nearest, rarity, tfidf
from ontoloupe.text.wording import counted

_CANDIDATES = 8
_RUNNERS_UP = 4
# A key that more pairs share identifies nothing.
_MOST_NAMESAKES = 100
# What a word counts for if only a class above the other entity has it.
_IMPLIED = 0.5


@dataclass(frozen=True)
class Candidates:
    """Pairs of entities, each with its closest two names and measures of those from 0 to 1."""

    pairs: Indices
    names: Indices
    trust: Vector
    same_words: Mask
    # The share of the words, by weight, that the other name accounts for.
    words: Vector
    spelling: Vector
    # Whether each name has a word that rules out one of the other's.
    contrast: Vector
    # Whether the last words agree.
    heads: Vector


def sharing(keys: Iterable[tuple[Hashable, int]], source_count: int, most: int) -> Indices:
    """The pairs of a number below `source_count` and one from it up that have a key in common."""
    holders: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for key, number in keys:
        holders[key][number >= source_count].append(number)
    pairs = [
        pair
        for left, right in holders.values()
        if len(left) * len(right) <= most
        for pair in product(left, right)
    ]
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)


def namesakes(names: Names) -> Indices:
    """The pairs of names with the same words."""
    keys = ((_key(words), name) for name, words in enumerate(names.words))
    return sharing(keys, int(names.in_source.sum()), _MOST_NAMESAKES)


def _key(words: tuple[str, ...]) -> tuple[str, ...]:
    """The words in any order, unless several are numbers: 1,2-x is not 2,1-x."""
    return (*sorted(words), *filter(str.isdigit, words))


def find_candidates(
    names: Names,
    same: Indices,
    proposed: Indices,
    is_open: Mask,
    thesaurus: Thesaurus,
    neighbours: Neighbours,
) -> Candidates:
    """`same` holds the namesakes, and `proposed` pairs of entities to compare whatever their names."""
    bags = names.bags
    weights = diags_array(rarity(bags) * (1 - 0.7 * thesaurus.optional))
    weighted = _sorted(bags @ weights)
    reach = _sorted((bags + bags @ thesaurus.likeness).minimum(1))
    spelling = _sorted(tfidf(csr_array(bags @ trigrams(list(names.vocabulary)))))

    labels = names.labels[proposed]
    found = np.concatenate(
        [
            same,
            labels[(labels >= 0).all(axis=1)],
            _search(names, is_open, tfidf(reach, weights.diagonal()), tfidf(bags)),
        ]
    )
    _, first = np.unique(found[:, 0] << 32 | found[:, 1], return_index=True)
    found, same_words = found[first], first < len(same)
    left, right = found.T

    named = np.flatnonzero(names.labels >= 0)
    label_of = counted(named, names.labels[named], (names.entity_count, len(names.words)))
    implied = _IMPLIED * (neighbours.above @ label_of @ bags).sign()[names.owners]
    accounted = _sorted(reach.maximum(implied))
    totals = weighted.sum(axis=1)
    words = (
        row_products(weighted, left, accounted, right)
        + row_products(weighted, right, accounted, left)
    ) / (totals[left] + totals[right])

    trust = names.trust[left] * names.trust[right]
    pairs = names.owners[found]
    best = best_of_each(pairs[:, 0] << 32 | pairs[:, 1], (words + same_words) * trust)
    left, right = found[best].T
    last = np.array([names.vocabulary[name[-1]] for name in names.words])
    heads = counted(np.arange(len(last)), last, bags.shape)
    return Candidates(
        pairs=pairs[best],
        names=found[best],
        trust=trust[best],
        same_words=same_words[best],
        words=words[best],
        spelling=row_products(spelling, left, spelling, right),
        contrast=_contrast(names, thesaurus, left, right),
        heads=(row_products(heads, left, reach, right) + row_products(heads, right, reach, left))
        / 2,
    )


def _search(names: Names, is_open: Mask, queries: csr_array, targets: csr_array) -> Indices:
    """Pairs of close names: from either side among the open ones, and a few for every label."""
    open_names = is_open[names.owners]
    is_label = names.labels[names.owners] == np.arange(len(names.owners))
    source, target = names.in_source, ~names.in_source
    found = []
    for asking, asked, count in (
        (source & open_names, target & open_names, _CANDIDATES),
        (target & open_names, source & open_names, _CANDIDATES // 2),
        (source & is_label, target, _RUNNERS_UP),
    ):
        rows, columns = nearest(queries[asking], targets[asked], count).nonzero()
        found.append(np.c_[np.flatnonzero(asking)[rows], np.flatnonzero(asked)[columns]])
    return np.sort(np.concatenate(found), axis=1)


def _contrast(names: Names, thesaurus: Thesaurus, left: Indices, right: Indices) -> Vector:
    difference = names.bags[left] - names.bags[right]
    only_left, only_right = difference.maximum(0), (-difference).maximum(0)
    is_mark = np.array([word.isdigit() or len(word) == 1 for word in names.vocabulary], dtype=float)
    marks = np.sign(only_left @ is_mark) + np.sign(only_right @ is_mark)
    opposed = row_products(
        csr_array(only_left @ thesaurus.contrast),
        np.arange(len(left)),
        only_right,
        np.arange(len(left)),
    )
    contrast: Vector = np.minimum(1, np.maximum(marks / 2, opposed))
    return contrast


def _sorted(matrix: csr_array) -> csr_array:
    """Element-wise products are much quicker on sorted rows."""
    return csr_array(matrix).sorted_indices()
