"""The stanzas, lines and values of an OBO file. Released files bend the grammar, and so do we."""

import re
from functools import cache

from msgspec import Struct

Qualifiers = tuple[tuple[str, str], ...]

_QUOTED = r'"([^"\\]*+(?:\\.[^"\\]*+)*+)"'
_STANZA = re.compile(r"\n[ \t]*\[(\w+)\][ \t]*(?:!.*)?(?![^\n])")
_QUALIFIER = re.compile(rf'([^\s=,{{}}"]++)\s*=\s*(?:{_QUOTED}|([^,{{}}"]*+))')
_QUALIFIERS = rf"\{{(?:\s*+{_QUALIFIER.pattern}\s*+,?)*+\}}"
# Escapes and quoted text are matched only to step over them.
_TRAILER = re.compile(rf"\\.|{_QUOTED}|(?P<trailer>(?<![^\s\]\"]){_QUALIFIERS}\s*(?=!|$)|(?<!\S)!)")
_ID_TRAILER = re.compile(r"([^\s!{\\\"]+) !")
_LEADING_QUOTE = re.compile(_QUOTED + r"\s*")
_XREF = re.compile(rf'\s*((?:[^\\,"{{]++|\\.)++)(?:{_QUOTED})?\s*({_QUALIFIERS})?')
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "W": " "}


class ClauseError(ValueError):
    """A line cannot be understood. The reader warns of it and goes on."""


class Stanza(Struct, gc=False):
    """A `[Term]` or the like, or the header, whose kind is empty. Its body starts on `line`."""

    kind: str
    line: int
    body: str

    def values(self, tag: str) -> list[str]:
        """The values of one tag, without qualifiers and comments."""
        return [split_trailer(rest.strip())[0] for rest in _clause_of(tag).findall(self.body)]

    def first(self, tag: str) -> str:
        match = tag in self.body and _clause_of(tag).search(self.body)
        return split_trailer(match[1].strip())[0] if match else ""


def split_stanzas(text: str) -> list[Stanza]:
    parts = ["", *_STANZA.split("\n" + text)]
    stanzas, number = [], 0
    for kind, body in zip(parts[::2], parts[1::2], strict=True):
        stanzas.append(Stanza(kind, number, body))
        number += body.count("\n") + 1
    return stanzas


@cache
def _clause_of(tag: str) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t]*{tag}[ \t]*:(.*)")


def split_trailer(value: str) -> tuple[str, Qualifiers]:
    """A value without its `! comment`, and its `{qualifiers}`. Other braces belong to the value."""
    if "!" not in value and "{" not in value:
        return value, ()
    if match := _ID_TRAILER.match(value):
        return match[1], ()
    for match in _TRAILER.finditer(value):
        if match["trailer"]:
            return value[: match.start()].rstrip(), _qualifiers(match["trailer"])
    return value, ()


def split_quoted(value: str) -> tuple[str, str]:
    """The text in the quotes that open `value`, and what follows them."""
    text, quote, rest = value[1:].partition('"')
    if quote and value[0] == '"' and "\\" not in text:
        return text, rest.lstrip()
    match = _LEADING_QUOTE.match(value)
    if not match:
        raise ClauseError("expected text in quotes")
    return unescape(match[1]), value[match.end() :]


def split_xrefs(value: str) -> list[tuple[str, str, Qualifiers]]:
    """The identifier, description and qualifiers of each item of a list without its brackets."""
    if '"' not in value and "{" not in value and "\\" not in value:
        return [(item.strip(), "", ()) for item in value.split(",") if item.strip()]
    return [
        (unescape(match[1].strip()), unescape(match[2] or ""), _qualifiers(match[3] or ""))
        for match in _XREF.finditer(value)
        if match[1].strip()
    ]


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), text)


def _qualifiers(block: str) -> Qualifiers:
    found = _QUALIFIER.findall(block)
    return tuple((key, unescape(quoted or bare.strip())) for key, quoted, bare in found)
