"""What the two text syntaxes share: how names and literals are written, and where a token lies."""

import re
from collections.abc import Iterator
from itertools import islice
from operator import length_hint

from ontoloupe.formats.canonical import literal
from ontoloupe.formats.owl.names import Names
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Literal

BLANKS = r"\s*+(?:\#.*\s*+)*+"
FULL_IRI = r'<[^<>"\n]*+>'
QUOTED = r'"[^"\\]*+(?:\\[\s\S][^"\\]*+)*+"'
_ESCAPE = re.compile(r'\\(["\\])')


def literal_pattern(word: str) -> str:
    return rf"{QUOTED}(?:\s*+(?:@[\w-]++|\^\^\s*+(?:{FULL_IRI}|{word})))?"


def token_pattern(word: str, *first: str) -> re.Pattern[str]:
    """Every character is in a token or a comment, and the end of the text is an empty token."""
    # A string that never closes takes the rest, so that later quotes are not searched from again.
    choices = (*first, word, literal_pattern(word), FULL_IRI, r'"(?s:.*)', r"\S", r"\Z")
    return re.compile(f"{BLANKS}({'|'.join(choices)})")


def line_of(text: str, pattern: re.Pattern[str], index: int) -> int:
    """The line of a token. Only errors need one, so it is found by reading again."""
    token = next(islice(pattern.finditer(text), max(index, 0), None), None)
    end = token.start(1) if token and token[1] else len(text.rstrip())
    return text.count("\n", 0, end) + 1


def taken(tokens: list[str], rest: Iterator[str]) -> int:
    """How many tokens an iterator has given out."""
    return len(tokens) - length_hint(rest)


def unexpected(token: str, wanted: str) -> ValueError:
    found = repr(token[:40]) if token else "the end of the file"
    return ValueError(f"expected {wanted}, found {found}")


class Terms(dict[str, str | Literal]):
    """The IRI or the literal that each token stands for."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._closed = re.compile(QUOTED).match

    def __missing__(self, token: str) -> str | Literal:
        term = self[token] = self._literal(token) if token[:1] == '"' else self._name(token)
        return term

    def _name(self, token: str) -> str:
        first = token[:1]
        if first == "<" and token[-1] == ">":
            return self._names.absolute(token[1:-1])
        if first == "_" and token[1:2] == ":":
            return self._names.anonymous(token)
        if not (first.isalnum() or first in (":", "_")) or token[-1] == ")":
            raise unexpected(token, "a name")
        return self._names.expanded(token)

    def _literal(self, token: str) -> Literal:
        if "\\" in token:
            end = closed.end() - 1 if (closed := self._closed(token)) else -1
            text = _ESCAPE.sub(r"\1", token[1:end])
        else:
            end = token.find('"', 1)
            text = token[1:end]
        if end < 0:
            raise ValueError("a string is not closed before the end of the file")
        suffix = token[end + 1 :].lstrip()
        if not suffix:
            return Literal(text)
        if suffix[0] == "@":
            return literal(text, suffix[1:])
        datatype = str(self[suffix[2:].lstrip()])
        if datatype == v.RDF + "PlainLiteral" and (tagged := re.search(r"@([\w-]*)\Z", text)):
            return literal(text[: tagged.start()], tagged[1])
        return literal(text, "", datatype)
