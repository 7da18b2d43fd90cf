"""Many texts as one array of word numbers."""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from Stemmer import Stemmer

from ontoloupe.ontology.arrays import Indices, Mask
from ontoloupe.text.folding import fold, spaced

STOP_WORDS = frozenset(
    "a an and are as at be been by can for from has have in into is it its may of on or that the "
    "their there these this to was were when which with".split()
)

_BREAK = "\0"
_WORD = re.compile(rf"[^\W_]+|{_BREAK}")
_TEXTS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Tokens:
    """The stemmed words of a list of texts, without stop words."""

    # The stems in alphabetical order, so that numbers do not depend on the order of the texts.
    vocabulary: list[str]
    words: Indices
    # Which text each word is from.
    texts: Indices
    text_count: int

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        numbers: defaultdict[str, int] = defaultdict(itertools.count().__next__)
        break_number = numbers[_BREAK]
        parts = [np.empty(0, dtype=np.int32)]
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            chunk = texts[start : start + _TEXTS_AT_ONCE]
            joined = _BREAK.join([spaced(fold(text)).replace(_BREAK, " ") for text in chunk])
            found = _WORD.findall(joined + _BREAK)
            parts.append(np.fromiter(map(numbers.__getitem__, found), np.int32, len(found)))
        raw = np.concatenate(parts)

        stems: list[str] = Stemmer("english", 0).stemWords(list(numbers))
        vocabulary = sorted(set(stems))
        place = {stem: number for number, stem in enumerate(vocabulary)}
        stem_of = np.array([place[stem] for stem in stems], dtype=np.int32)
        is_word: Mask = np.array([word not in STOP_WORDS and word != _BREAK for word in numbers])
        kept = is_word[raw]
        text_of = np.cumsum(raw == break_number, dtype=np.int32)
        return cls(vocabulary, stem_of[raw[kept]], text_of[kept], len(texts))

    def lengths(self) -> Indices:
        """How many words each text has."""
        return np.bincount(self.texts, minlength=self.text_count)
