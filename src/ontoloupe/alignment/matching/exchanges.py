"""Names that differ in just one word, which show what that word does to a meaning."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from ontoloupe.alignment.matching.names import Names
from ontoloupe.ontology.arrays import Indices, Mask, firsts

# Of the names that differ in one place, only so many are compared with each other.
_MOST_VARIANTS = 12

WordPair = tuple[int, int]
# A word, the meaning of the name that has it, and whether that is in the source and is unmatched.
_Filler = list[int]


@dataclass(frozen=True)
class Exchanges:
    """How often two words are all that two names differ in. Word -1 is no word."""

    # In the names of one entity, or of two that surely match.
    same: Counter[WordPair]
    # In the names of two entities of one ontology.
    different: Counter[WordPair]
    # In the labels of an unmatched entity of each, such as "accepted paper" and "accepted article".
    parallel: Counter[WordPair]

    @classmethod
    def of(cls, names: Names, meaning_of: Indices, is_open: Mask) -> Self:
        found = cls(Counter(), Counter(), Counter())
        # An entity with many names is still one witness.
        same: set[tuple[int, int, int]] = set()
        for has_words, fillers in _frames(names, meaning_of, is_open):
            words_of = defaultdict(set)
            for number, meaning, _, _ in fillers:
                words_of[meaning].add(number)
            for meaning, words in words_of.items():
                same.update(
                    (*pair, meaning) for pair in combinations(sorted(words)[:_MOST_VARIANTS], 2)
                )
            if has_words and len(words_of) > 1:
                found._count_rivals(fillers, words_of)
        found.same.update((a, b) for a, b, _ in same)
        return found

    def _count_rivals(self, fillers: list[_Filler], words_of: dict[int, set[int]]) -> None:
        pairs: Iterable[tuple[_Filler, _Filler]] = combinations(fillers, 2)
        if len(fillers) > _MOST_VARIANTS:
            pairs = [(fillers[0], other) for other in fillers if fillers[0][0] < 0]
        different, parallel = set(), set()
        for (a, one, side, is_open), (b, other, other_side, other_is_open) in pairs:
            if b in words_of[one] or a in words_of[other]:
                continue
            if side == other_side:
                different.add((a, b))
            elif is_open and other_is_open:
                parallel.add((a, b))
        self.different.update(different)
        self.parallel.update(parallel)


def _frames(
    names: Names, meaning_of: Indices, is_open: Mask
) -> Iterator[tuple[bool, list[_Filler]]]:
    """A frame is a name less one word or none. For each that several names fill: whether it has any
    words, and its fillers in order.
    """
    trusted = np.flatnonzero(names.trust > 0.8)
    bags = names.bags[trusted]
    # A set of words is known by the sum of their random codes, so that no frame is spelt out.
    codes = np.random.default_rng(0).integers(1, 2**52, bags.shape[1])
    whole = bags.astype(np.int64) @ codes
    rows = np.repeat(np.arange(len(trusted)), np.diff(bags.indptr))
    frames = np.concatenate([whole, whole[rows] - codes[bags.indices]])
    words = np.concatenate([np.full(len(trusted), -1), bags.indices])
    name = np.concatenate([trusted, trusted[rows]])
    order = np.lexsort((words, frames))
    unmatched = is_open[names.owners] & (names.trust == 1)
    fillers = np.column_stack(
        [words, meaning_of[names.owners[name]], names.in_source[name], unmatched[name]]
    )[order]
    bounds = np.append(np.flatnonzero(firsts(frames[order])), len(order))
    for frame in np.flatnonzero(np.diff(bounds) > 1):
        start, stop = bounds[frame : frame + 2]
        yield bool(frames[order[start]]), fillers[start:stop].tolist()
