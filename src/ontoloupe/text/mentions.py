"""Finding where names occur inside other texts, for all names at once."""

import numpy as np
from numpy.typing import NDArray

from ontoloupe.ontology.arrays import Indices, Mask, ranges
from ontoloupe.text.tokens import Tokens

# Longer names are hardly ever quoted whole.
_LONGEST_NAME = 8
# A name that more concepts share points to none of them.
_MOST_NAMESAKES = 5
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def find_mentions(tokens: Tokens, is_name: Mask) -> tuple[Indices, Indices]:
    """Pairs of a text and a name whose words occur in it in a row. Both are numbers of texts.

    Phrases are compared by a 64-bit hash. Each round makes the phrases one word longer, and keeps
    only those that begin some name.
    """
    lengths = tokens.lengths()
    ends = np.cumsum(lengths)
    names = np.flatnonzero(is_name & (lengths > 0) & (lengths <= _LONGEST_NAME))
    name_hashes = np.zeros(len(names), dtype=np.uint64)
    starts = np.arange(len(tokens.words), dtype=np.int32)
    hashes = np.zeros(len(starts), dtype=np.uint64)
    texts, mentioned = [names[:0]], [names[:0]]

    for offset in range(_LONGEST_NAME):
        unfinished = lengths[names] > offset
        names = names[unfinished]
        if not len(names):
            break
        words = tokens.words[ends[names] - lengths[names] + offset]
        name_hashes = _extended(name_hashes[unfinished], words)
        inside = starts + offset < ends[tokens.texts[starts]]
        starts = starts[inside]
        hashes = _extended(hashes[inside], tokens.words[starts + offset])

        begins_name = _lookup(np.sort(name_hashes), hashes)[1] > 0
        starts, hashes = starts[begins_name], hashes[begins_name]

        whole = np.flatnonzero(lengths[names] == offset + 1)
        whole = whole[np.argsort(name_hashes[whole], kind="stable")]
        first, count = _lookup(name_hashes[whole], hashes)
        count[count > _MOST_NAMESAKES] = 0
        texts.append(np.repeat(tokens.texts[starts], count))
        mentioned.append(names[whole[ranges(first, count)]])
    return np.concatenate(texts), np.concatenate(mentioned)


def _extended(hashes: NDArray[np.uint64], words: Indices) -> NDArray[np.uint64]:
    mixed: NDArray[np.uint64] = (hashes + words.astype(np.uint64) + np.uint64(1)) * _MULTIPLIER
    return mixed ^ (mixed >> np.uint64(29))


def _lookup(ordered: NDArray[np.uint64], wanted: NDArray[np.uint64]) -> tuple[Indices, Indices]:
    """Where each wanted value starts in a sorted array, and how often it is there."""
    first = np.searchsorted(ordered, wanted)
    return first, np.searchsorted(ordered, wanted, "right") - first
