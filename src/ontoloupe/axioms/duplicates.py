"""Concepts that seem to be one, by the names, definitions and references that they share."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ontoloupe.ontology.content import Content
from ontoloupe.ontology.entities import Entity
from ontoloupe.text.folding import name_key
from ontoloupe.text.tokens import Tokens

# How strongly each sign speaks by itself. These are set by judgement, not learned.
_SIGNS = {
    "label": (0.85, 'Both are labelled "{}".'),
    "name": (0.6, 'Both have the name or exact synonym "{}".'),
    "words": (0.45, 'Their labels have the same words, as in "{}".'),
    "definition": (0.6, 'Both are defined as "{}"'),
    "reference": (0.2, "Both refer to {}."),
}
# What more concepts share is boilerplate.
_MOST_SHARING = 3
# An abbreviation often stands for several things.
_SHORTEST_NAME = 6


def find_duplicates(content: Content) -> dict[tuple[int, int], tuple[float, list[str]]]:
    """For each pair of concepts with any sign, the lower number first: a chance, and the reasons."""
    tokens = Tokens.of([concept.label() for concept in content.concepts])
    words = np.split(tokens.words, np.cumsum(tokens.lengths())[:-1])
    sharing: defaultdict[tuple[str, object], dict[int, str]] = defaultdict(dict)
    for number, concept in enumerate(content.concepts):
        for sign, text in _signs_of(concept):
            sharing[sign, name_key(text)][number] = text
        if len(words[number]) > 1:
            sharing["words", np.sort(words[number]).tobytes()][number] = concept.label()

    signs: defaultdict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    for (sign, _), texts in sharing.items():
        if len(texts) <= _MOST_SHARING:
            for one, other in combinations(texts, 2):
                signs[one, other].setdefault(sign, texts[one])
    return {pair: _weighed(found) for pair, found in signs.items()}


def _signs_of(concept: Entity) -> Iterator[tuple[str, str]]:
    yield "label", concept.label()
    names = [concept.label(), *(s.text for s in concept.synonyms if s.scope == "exact")]
    yield from (("name", name) for name in names if len(name) >= _SHORTEST_NAME)
    yield from (("definition", definition.text) for definition in concept.definitions)
    yield from (("reference", xref) for xref in concept.xrefs)


def _weighed(signs: dict[str, str]) -> tuple[float, list[str]]:
    # The same label is also the same name and the same words.
    kept = [s for s in _SIGNS if s in signs and not ("label" in signs and s in ("name", "words"))]
    chance = 1 - np.prod([1 - _SIGNS[sign][0] for sign in kept])
    return float(chance), [_SIGNS[sign][1].format(signs[sign]) for sign in kept]
