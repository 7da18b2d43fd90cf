"""Names that differ in just one word, which show what that word does to a meaning."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from ontoloupe.alignment.matching.names import Names, Words
from ontoloupe.ontology.arrays import Indices, Mask

# Of the names that differ in one place, only so many are compared with each other.
_MOST_VARIANTS = 12

WordPair = tuple[int, int]
# A word, the meaning of the name that has it, and whether that is in the source and is unmatched.
_Filler = tuple[int, int, bool, bool]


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
        frames: defaultdict[Words, list[_Filler]] = defaultdict(list)
        meanings, in_source = meaning_of[names.owners].tolist(), names.in_source.tolist()
        unmatched = (is_open[names.owners] & (names.trust == 1)).tolist()
        for name in np.flatnonzero(names.trust > 0.8).tolist():
            for frame, word in _frames(names.words[name]):
                frames[frame].append(
                    (
                        names.vocabulary.get(word, -1),
                        meanings[name],
                        in_source[name],
                        unmatched[name],
                    )
                )
        found = cls(Counter(), Counter(), Counter())
        # An entity with many names is still one witness.
        same: set[tuple[int, int, int]] = set()
        for frame, fillers in frames.items():
            if len(fillers) < 2:
                continue
            words_of = defaultdict(set)
            for number, meaning, _, _ in fillers:
                words_of[meaning].add(number)
            for meaning, words in words_of.items():
                same.update(
                    (*pair, meaning) for pair in combinations(sorted(words)[:_MOST_VARIANTS], 2)
                )
            if frame and len(words_of) > 1:
                found._count_rivals(sorted(fillers), words_of)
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


def _frames(name: Words) -> Iterator[tuple[Words, str]]:
    """The name less each word in turn, and less none, whatever the order."""
    words = tuple(sorted(name))
    yield words, ""
    for place, word in enumerate(words):
        yield words[:place] + words[place + 1 :], word
