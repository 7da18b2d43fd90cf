"""The words of a label or a definition that say what kind of thing it names.

The rules are for English. Text in another language passes through nearly whole.
"""

import re

from ontoloupe.text.folding import fold

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = re.compile(r"[,;:]|\.(?:\s|$)")
_COPULA = re.compile(r"\b(?:is|are|refers to|denotes|means)\b(?: defined as)?|:|=def\.?")
# Words that come before the genus: "a special kind of", "a piece of".
_LEAD = re.compile(
    r"^(?:(?:a|an|the|any|some|every|all|this) |"
    r"(?:(?:special|specific|particular|general|generic|sub|super) ?)?"
    r"(?:kind|type|sort|form|class|category|instance|piece|placeholder)e?s? (?:of|for) )+"
)
# All but the last of "physical, social or mental".
_LISTED_ADJECTIVE = re.compile(
    r"\b(?!material|individual|animal)\w{3,}(?:al|ic|ous),(?: or| and)? "
)
_PREPOSITIONS = frozenset(
    "about across against along among around as at between by during for from in inside into of on "
    "onto over per through to towards under upon via with within without".split()
)
_CLAUSE_OPENERS = _PREPOSITIONS | frozenset(
    "that which who whom whose where wherein whereby when while if such is are has have can may "
    "how what a an the made held borne able capable used having being describing representing "
    "containing involving indicating specifying stating denoting defining expressing".split()
)
_AFTER_A_PARTICIPLE = _PREPOSITIONS | {"a", "an", "the", "how", "when"}
_LONGEST_GENUS = 6
_LONGEST_TEXT = 1000


def words(text: str) -> list[str]:
    """In lower case, with CamelCase taken apart and asides in brackets left out."""
    text = _CAMEL.sub(" ", text[:_LONGEST_TEXT])
    return _WORD.findall(fold(_BRACKETED.sub(" ", text))) or _WORD.findall(fold(text))


def singular(phrase: str) -> str:
    """The phrase without a regular plural ending."""
    return re.sub(
        r"(?<=\w[^su'i])s$", "", re.sub(r"(?<=\w\w)ies$", "y", phrase).replace("sses", "ss")
    )


def head_phrase(label: str) -> str:
    """A label up to its first preposition: "rate of flow" is a rate."""
    found = words(label)
    end = next((i for i, word in enumerate(found) if i and word in _PREPOSITIONS), len(found))
    return " ".join(found[:end])


def head_noun(label: str) -> str:
    return next((w for w in reversed(head_phrase(label).split()) if not w.isdigit()), "")


def genus(label: str, definition: str) -> str:
    """The noun phrase that a definition opens with: "A pump is a device that…" gives "device"."""
    text = _BRACKETED.sub(" ", definition[:_LONGEST_TEXT])
    if (copula := _COPULA.search(text)) and _restates(text[: copula.start()], label):
        text = text[copula.end() :]
    found = _LEAD.sub(
        "", " ".join(words(_PUNCTUATION.split(_LISTED_ADJECTIVE.sub("", text))[0]))
    ).split()
    for place, word in enumerate(found[1:], 1):
        following = found[place + 1] if place + 1 < len(found) else ""
        is_participle = word.endswith(("ed", "ing")) and following in _AFTER_A_PARTICIPLE
        if word in _CLAUSE_OPENERS or is_participle:
            return " ".join(found[: min(place, _LONGEST_GENUS)])
    return " ".join(found[:_LONGEST_GENUS])


def _restates(opening: str, label: str) -> bool:
    """Whether the words before "is" are the term being defined, not the start of its definition."""
    found, own = words(opening), words(label)
    clause = {"that", "which", "who", "whose", "where", "when"}.intersection(found)
    return len(found) <= len(own) + 3 and not clause
