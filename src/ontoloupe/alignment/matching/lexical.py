"""Candidate pairs, and how alike their names are."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.sparse import csr_array, diags_array

from ontoloupe.alignment.matching.names import Names
from ontoloupe.alignment.matching.search import (
    ENTRIES_AT_ONCE,
    best_of_each,
    keys_of,
    row_products,
)
from ontoloupe.alignment.matching.thesaurus import Thesaurus
from ontoloupe.ontology.arrays import Indices, Mask, Vector, blocks
from ontoloupe.text.tfidf import nearest, rarity, tfidf
from ontoloupe.text.wording import counted

_CANDIDATES = 8
_RUNNERS_UP = 4
# A key that more pairs share identifies nothing.
_MOST_NAMESAKES = 100
# What a word counts for where the other entity only implies it.
_IMPLIED = 0.5
# How much of its weight a word loses if names often leave it out.
_OPTIONAL = 0.7


@dataclass(frozen=True)
class Candidates:
    """Pairs of entities, each with its closest two names, and measures as in `scoring.WEIGHTS`."""

    pairs: Indices
    names: Indices
    measures: dict[str, Vector]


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
    """The words in any order, but the numbers in theirs: 1,2-x is not 2,1-x."""
    return (*sorted(words), *filter(str.isdigit, words))


def find_candidates(
    names: Names,
    same: Indices,
    proposed: Indices,
    is_open: Mask,
    thesaurus: Thesaurus,
    implied: csr_array,
) -> Candidates:
    """`same` holds the namesakes, and `proposed` pairs of entities to compare whatever their names.

    `implied` has the words that go without saying for each entity, such as those of its parents.
    """
    bags = names.bags
    weights = rarity(bags) * (1 - _OPTIONAL * thesaurus.optional)
    weighted = _sorted(bags @ diags_array(weights))
    reach = _sorted((bags + bags @ thesaurus.likeness).minimum(1))
    close = _search(names, is_open, tfidf(reach, weights), tfidf(bags))
    found = np.concatenate([same, names.labels[proposed], close])
    _, first = np.unique(keys_of(found), return_index=True)
    found, is_same = found[first], first < len(same)

    accounted = _sorted(reach.maximum(_IMPLIED * implied.sign()[names.owners]))
    covered = _both_ways(weighted, accounted, found)
    totals = weighted.sum(axis=1)[found]
    words = covered.sum(axis=1) / totals.sum(axis=1)
    trust = names.trust[found].prod(axis=1)
    best = best_of_each(keys_of(names.owners[found]), (words + is_same) * trust)

    found, is_same = found[best], is_same[best]
    head_words = np.array([names.vocabulary[head] for head in names.heads])
    heads = counted(np.arange(len(head_words)), head_words, bags.shape)
    contained = (covered / totals).max(axis=1)[best] ** 4
    measures = {
        "same": is_same * 1.0,
        "synonym": 1 - trust[best],
        "abbreviation": names.is_abbreviation[found].any(axis=1) * 1.0,
        "words": words[best],
        "qualified": ~is_same * contained * _both_ways(heads, reach, found).mean(axis=1),
        "contrast": _contrast(names, thesaurus, found),
    }
    return Candidates(names.owners[found], found, measures)


def _both_ways(own: csr_array, other: csr_array, pairs: Indices) -> Vector:
    """For each end of each pair, its row of `own` times the other end's row of `other`."""
    left, right = pairs.T
    return np.column_stack(
        [row_products(own, left, other, right), row_products(own, right, other, left)]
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


def _contrast(names: Names, thesaurus: Thesaurus, pairs: Indices) -> Vector:
    difference = names.bags[pairs[:, 0]] - names.bags[pairs[:, 1]]
    only_left, only_right = difference.maximum(0), (-difference).maximum(0)
    is_mark = np.array([word.isdigit() or len(word) == 1 for word in names.vocabulary], dtype=float)
    both_marked = np.sign(only_left @ is_mark) * np.sign(only_right @ is_mark)
    opposed = np.zeros(len(pairs))
    for block in blocks(only_left @ np.diff(thesaurus.contrast.indptr), ENTRIES_AT_ONCE):
        opposed[block] = ((only_left[block] @ thesaurus.contrast) * only_right[block]).sum(axis=1)
    contrast: Vector = np.clip(opposed, both_marked, 1)
    return contrast


def _sorted(matrix: csr_array) -> csr_array:
    """Element-wise products are much quicker on sorted rows."""
    return csr_array(matrix).sorted_indices()
