"""The names of two ontologies' entities, as words in one spelling."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.ontology.arrays import Indices, Mask, Vector, firsts
from ontoloupe.ontology.entities import Entity
from ontoloupe.text.folding import fold, spaced
from ontoloupe.text.wording import counted

Words = tuple[str, ...]

# How surely a synonym of each scope names the entity itself.
_TRUST = {"exact": 0.95, "related": 0.9, "narrow": 0.7, "broad": 0.7}
_CAMEL = re.compile(
    r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})"
)
# A closing sign is part of the name, as in CD4+ and CD4-.
_WORD = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+|\+|(?<=\w)-(?![^\s)])")
_POSSESSIVE = re.compile(r"'s\b")
# An unlabelled entity's name is often a serial number, which says nothing.
_ABBREVIATION = re.compile(r"(?=(?:.*[A-Z]){2})\S{2,5}")
_SERIAL = re.compile(r"[^\W\d]*[\W_]*\d{3,}|[^\W\d]?\d+")
_FILLERS = frozenset("the of and an s".split())
_PROPERTY_FILLERS = frozenset("the a an has have is was".split())
_PREPOSITIONS = frozenset("of for in on to with by from at".split())
_ACRONYM = re.compile(r"(?<![A-Za-z])[A-Z]{2,3}(?![A-Za-z\d])")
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

    source_count: int
    owners: Indices
    texts: list[str]
    words: list[Words]
    heads: list[str]
    trust: Vector

    @classmethod
    def of(
        cls, source: Sequence[Entity], target: Sequence[Entity], *, properties: bool = False
    ) -> Self:
        fillers = _PROPERTY_FILLERS if properties else _FILLERS
        spell = cache(_respelt)
        owners, texts, words, heads, trust = [], [], [], [], []
        for owner, entity in enumerate([*source, *target]):
            distinct: dict[Words, tuple[str, str, float]] = {}
            for text, weight in _names(entity):
                if written := _split(text):
                    name = tuple(
                        [spell(word) for word in written if word not in fillers] or written
                    )
                    distinct.setdefault(name, (text, _head(written, name, spell), weight))
            # Without a name, its IRI is its one word, so that a cross-reference can still match it.
            distinct = distinct or {(entity.iri,): (entity.label(), entity.iri, 1.0)}
            for name, (text, head, weight) in distinct.items():
                owners.append(owner)
                texts.append(text)
                words.append(name)
                heads.append(head)
                trust.append(weight)
        parts = _compounds(words) | _acronyms(texts, words)
        return cls(
            len(source),
            np.array(owners, dtype=np.int64),
            texts,
            [tuple([part for word in name for part in parts.get(word, (word,))]) for name in words],
            [parts.get(head, (head,))[-1] for head in heads],
            np.array(trust),
        )

    @cached_property
    def in_source(self) -> Mask:
        return self.owners < self.source_count

    @cached_property
    def labels(self) -> Indices:
        """Each entity's first name."""
        return np.flatnonzero(firsts(self.owners))

    @cached_property
    def is_abbreviation(self) -> Mask:
        """Marks the synonyms that are a few letters, two or more of them capitals."""
        marks = np.array([bool(_ABBREVIATION.fullmatch(text)) for text in self.texts], dtype=bool)
        marks[self.labels] = False
        return marks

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

    def phrase(self, name: int) -> str:
        """A name as the text model should read it."""
        return _CAMEL.sub(" ", self.texts[name]).replace("_", " ")

    def bags_of(self, texts: Sequence[str]) -> csr_array:
        """Text by word, for the words that some name has."""
        found = [
            (row, self.vocabulary[word])
            for row, text in enumerate(texts)
            for word in map(_respelt, _split(text))
            if word in self.vocabulary
        ]
        rows, columns = np.array(found).reshape(-1, 2).T
        return counted(rows, columns, (len(texts), len(self.vocabulary))).sign()


def _names(entity: Entity) -> Iterator[tuple[str, float]]:
    """The most trusted first."""
    label = entity.label()
    if entity.labels or not _SERIAL.fullmatch(label):
        yield label, 1.0
    yield from ((other.text, 1.0) for other in entity.labels if other.text != label)
    yield from sorted(((s.text, _TRUST[s.scope]) for s in entity.synonyms), key=lambda s: -s[1])


def _split(text: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("", spaced(fold(_CAMEL.sub(" ", text)))))


def _respelt(word: str) -> str:
    if word[0].isdigit():
        return word.rstrip("stndrh").lstrip("0") or "0"
    if word in _NUMBERS:
        return _NUMBERS[word]
    for pattern, plain in _RESPELLINGS:
        word = pattern.sub(plain, word)
    return word


def _head(written: list[str], name: Words, spell: Callable[[str], str]) -> str:
    """The last word before any preposition, numbers aside."""
    end = next((n for n, word in enumerate(written) if n and word in _PREPOSITIONS), len(written))
    words = (spell(word) for word in reversed(written[:end]))
    return next((word for word in words if word in name and not word.isdigit()), name[-1])


def _compounds(names: list[Words]) -> dict[str, Words]:
    """The words that some name writes as two."""
    pairs = sorted({pair for name in names for pair in pairwise(name)})
    return {a + b: (a, b) for a, b in pairs if len(b) > 2 and (a + b).isalpha()}


def _acronyms(texts: list[str], names: list[Words]) -> dict[str, Words]:
    """The words in capitals that are the initials of just one whole name."""
    written = {found.lower() for text in texts for found in _ACRONYM.findall(_CAMEL.sub(" ", text))}
    meanings = defaultdict(set)
    for name in names:
        if (initials := "".join([word[0] for word in name])) in written:
            meanings[initials].add(name)
    return {initials: found.pop() for initials, found in meanings.items() if len(found) == 1}
