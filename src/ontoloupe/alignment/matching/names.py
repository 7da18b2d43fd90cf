"""The names of two ontologies' entities, as words in one spelling."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.ontology.entities import Entity
from ontoloupe.text.folding import fold, spaced
from ontoloupe.text.wording import counted

Words = tuple[str, ...]

# How surely a synonym of each scope names the entity itself.
_TRUST = {"exact": 0.95, "related": 0.9, "narrow": 0.7, "broad": 0.7}
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
# A closing sign is part of the name, as in CD4+ and CD4-.
_WORD = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+|\+|(?<=\w)-(?![^\s)])")
_POSSESSIVE = re.compile(r"'s\b")
# An unlabelled entity's name is often a serial number, which says nothing.
_SERIAL = re.compile(r"[^\W\d]*[\W_]*\d{3,}|[^\W\d]?\d+")
_FILLERS = frozenset("the of and an s".split())
_PROPERTY_FILLERS = frozenset("the a an has have is was".split())
_NUMBERS = {
    word: str(number)
    for words in (
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "one two three four five six seven eight nine ten eleven twelve",
        "i ii iii iv v vi vii viii ix x xi xii",
    )
    for number, word in enumerate(words.split(), 1)
}
# Plurals, then British spellings.
_RESPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"(?<=..)ies$", "y"),
        (r"(?<=ss|sh|ch|.x)es$", ""),
        (r"(?<=..[^sui])s$", ""),
        (r"(?<=...)ae$", "a"),
        (r"[ao]e(?=...)", "e"),
        (r"(?<=...)our$", "or"),
        (r"(?<=..[bt])re$", "er"),
        (r"(?<=...)is(?=e$|ed$|er$|ing$|ation$)", "iz"),
        (r"mme$", "m"),
    ]
]


@dataclass(frozen=True)
class Names:
    """Entities are numbered through the source and then the target. An entity's label is its first name."""

    entity_count: int
    source_count: int
    owners: Indices
    texts: list[str]
    words: list[Words]
    trust: Vector

    @classmethod
    def of(
        cls, source: Sequence[Entity], target: Sequence[Entity], *, properties: bool = False
    ) -> Self:
        fillers = _PROPERTY_FILLERS if properties else _FILLERS
        spell = cache(_respelt)
        owners, texts, words, trust = [], [], [], []
        for owner, entity in enumerate([*source, *target]):
            seen: set[Words] = {()}
            for text, weight in _names(entity):
                found = _WORD.findall(_POSSESSIVE.sub("", spaced(fold(_CAMEL.sub(" ", text)))))
                name = tuple([spell(word) for word in found if word not in fillers] or found)
                if name not in seen:
                    seen.add(name)
                    owners.append(owner)
                    texts.append(text)
                    words.append(name)
                    trust.append(weight)
        return cls(
            len(source) + len(target),
            len(source),
            np.array(owners, dtype=np.int64),
            texts,
            _without_compounds(words),
            np.array(trust),
        )

    @cached_property
    def in_source(self) -> Mask:
        return self.owners < self.source_count

    @cached_property
    def labels(self) -> Indices:
        """Each entity's first name, or -1."""
        labels = np.full(self.entity_count, -1)
        named, first = np.unique(self.owners, return_index=True)
        labels[named] = first
        return labels

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        distinct = sorted({word for name in self.words for word in name})
        return {word: number for number, word in enumerate(distinct)}

    @cached_property
    def bags(self) -> csr_array:
        """Name by word, 0 or 1."""
        rows = np.repeat(np.arange(len(self.words)), [len(name) for name in self.words])
        columns = np.array([self.vocabulary[word] for name in self.words for word in name])
        return counted(rows, columns, (len(self.words), len(self.vocabulary))).sign()


def _names(entity: Entity) -> Iterator[tuple[str, float]]:
    """The most trusted first."""
    label = entity.label()
    if entity.labels or not _SERIAL.fullmatch(label):
        yield label, 1.0
    yield from ((other.text, 1.0) for other in entity.labels if other.text != label)
    yield from sorted(((s.text, _TRUST[s.scope]) for s in entity.synonyms), key=lambda s: -s[1])


def _respelt(word: str) -> str:
    if word[0].isdigit():
        return word.rstrip("stndrh").lstrip("0") or "0"
    if word in _NUMBERS:
        return _NUMBERS[word]
    for pattern, plain in _RESPELLINGS:
        word = pattern.sub(plain, word)
    return word


def _without_compounds(names: list[Words]) -> list[Words]:
    """Splits each word that some name writes as two."""
    pairs = sorted({pair for name in names for pair in pairwise(name)})
    parts = {a + b: (a, b) for a, b in pairs if len(b) > 2 and (a + b).isalpha()}
    return [tuple([part for word in name for part in parts.get(word, (word,))]) for name in names]
