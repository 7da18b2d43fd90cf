"""Finding concepts by keyword, the surest kinds of match first."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ontoloupe.library.index import Index
from ontoloupe.library.lookup import identified, successor
from ontoloupe.library.records import NameKind
from ontoloupe.library.text_index import Field, Looseness, searchable_texts, words
from ontoloupe.text.folding import name_key

# Each kind of match has a band of scores of its own, which ends here.
_TOP_SCORE = {
    "identifier": 1.0,
    "retired identifier": 0.98,
    "cross-reference": 0.96,
    "label": 0.95,
    "exact synonym": 0.9,
    "synonym": 0.8,
    "local name": 0.75,
    "words": 0.7,
    "prefix": 0.55,
    "definition": 0.4,
    "typo": 0.25,
}
_BAND = 0.14
_WHOLE_NAMES: dict[int, str] = {
    NameKind.XREF: "cross-reference",
    NameKind.LABEL: "label",
    NameKind.EXACT_SYNONYM: "exact synonym",
    NameKind.SYNONYM: "synonym",
    NameKind.LOCAL_NAME: "local name",
}
_PARTIAL: list[tuple[str, Field, Looseness]] = [
    ("words", "name", "word"),
    ("prefix", "name", "prefix"),
    ("definition", "definition", "prefix"),
    ("typo", "name", "typo"),
]
_MOST_WORDS = 40


class Match(NamedTuple):
    concept: int
    score: float
    kind: str
    text: str


def search(index: Index, text: str, k: int) -> list[Match]:
    found: dict[int, Match] = {}
    for match in _matches(index, text.strip(), k):
        found.setdefault(match.concept, match)
        if len(found) == k:
            break
    return list(found.values())


def suggest(index: Index, name: str, k: int) -> list[int]:
    """The concepts that a wrong name most likely meant, dropping words until some are found."""
    if matches := search(index, name, k):
        return [match.concept for match in matches]
    wanted = words(name)
    if not 1 < len(wanted) <= 8 or ":" in name:
        return []
    fewer = [wanted[:n] + wanted[n + 1 :] for n in range(len(wanted))]
    near = [m for part in fewer for m in _partial(index, part, "typo", "name", "typo", k)]
    near.sort(key=lambda match: -_likeness(name_key(name), match.text))
    return list(dict.fromkeys(match.concept for match in near))[:k]


def _matches(index: Index, text: str, k: int) -> Iterator[Match]:
    records = index.records
    for name in identified(index, text):
        if name.number in records.concepts:
            kind = "identifier" if name.kind == NameKind.IDENTIFIER else "retired identifier"
            yield Match(name.number, _TOP_SCORE[kind], kind, name.text)
        elif (
            name.number in records.obsolete and (heir := successor(index, name.number)) is not None
        ):
            yield Match(heir, _TOP_SCORE["retired identifier"], "retired identifier", name.text)
    for name in sorted(records.named(text), key=lambda name: (name.kind, name.text != text)):
        if name.number in records.concepts and (kind := _WHOLE_NAMES.get(name.kind, "")):
            yield Match(name.number, _TOP_SCORE[kind], kind, name.text)
    if ":" in text and " " not in text:
        for name in records.identified_by_prefix(text, 2 * k):
            if name.number in records.concepts:
                yield Match(name.number, _TOP_SCORE["words"], "prefix", name.text)
    if wanted := words(text)[:_MOST_WORDS]:
        for kind, field, looseness in _PARTIAL:
            yield from _partial(index, wanted, kind, field, looseness, k)


def _partial(
    index: Index, wanted: list[str], kind: str, field: Field, looseness: Looseness, k: int
) -> list[Match]:
    """Texts that hold all the words. More are fetched until they belong to k concepts."""
    limit = 4 * k + 30
    while True:
        found = index.texts.find(field, wanted, looseness, limit)
        if len(found) < limit or len({concept for concept, _ in found}) >= k:
            break
        limit *= 4
    phrase = " ".join(wanted)
    matches = []
    for concept, place in found:
        role, text = searchable_texts(index.records.entity(concept))[place]
        closeness = _likeness(phrase, text) if looseness == "typo" else _coverage(phrase, text)
        closeness *= 0.8 if role == "synonym" else 1
        matches.append(Match(concept, _TOP_SCORE[kind] - _BAND * (1 - closeness), kind, text))
    return sorted(matches, key=lambda match: (-match.score, match.concept))


def _coverage(phrase: str, text: str) -> float:
    """How much of a text the phrase makes up, with a bonus for being its start."""
    key = name_key(text)
    return 0.8 * min(1, len(phrase) / len(key)) + 0.2 * key.startswith(phrase)


def _likeness(phrase: str, text: str) -> float:
    return SequenceMatcher(None, phrase, name_key(text)).ratio()
