"""OBO has no end mark, but a file that was cut mid-stanza often shows it in its last line."""

import re
from pathlib import Path

from ontoloupe.errors import FileError
from ontoloupe.formats.obo.syntax import Stanza

_OPEN_LIST = re.compile(r'(?:def|synonym): *"(?:[^"\\]|\\.)*+"[^\[!]*+\[[^\]]*+')
_OPEN_QUALIFIERS = re.compile(r"(?:is_a|relationship|intersection_of): [^{!]*+\{[^}]*+")
_PART_OF_A_FLAG = re.compile(r"is_\w+: *(?:t|tr|tru|f|fa|fal|fals)")
_ENDS_IN_AN_ID = re.compile(
    r"(?:id|is_a|relationship|intersection_of|union_of|disjoint_from): +(?:[^\s!]+ +)?([^\s!]+)"
)
# Fewer terms than this say nothing of how long the file's identifiers are.
_ENOUGH_TERMS = 10


def refuse_if_cut_short(stanzas: list[Stanza], path: Path) -> None:
    last = stanzas[-1]
    if cause := _sign_of_a_cut(stanzas):
        raise FileError(
            path, f"the file seems cut short: {cause}", last.line + last.body.count("\n")
        )


def _sign_of_a_cut(stanzas: list[Stanza]) -> str | None:
    last = stanzas[-1]
    if last.kind and not last.body.strip():
        return f"it ends in an empty [{last.kind}] stanza"
    # This is empty where the file ends in a newline.
    line = last.body.rpartition("\n")[2]
    if _OPEN_LIST.fullmatch(line) or _OPEN_QUALIFIERS.fullmatch(line):
        return "a bracket is never closed"
    if _PART_OF_A_FLAG.fullmatch(line):
        return "expected true or false"
    if (match := _ENDS_IN_AN_ID.fullmatch(line)) and _is_stump(match[1], stanzas[:-1]):
        return f"{match[1]} is only the start of an identifier"
    return None


def _is_stump(identifier: str, stanzas: list[Stanza]) -> bool:
    """Whether the terms with this prefix are all numbered to one width, which this falls below."""
    prefix, _, local = identifier.partition(":")
    names = (stanza.first("id").partition(":") for stanza in stanzas if stanza.kind == "Term")
    numbers = [number for start, _, number in names if start == prefix]
    widths = set(map(len, numbers))
    padded = any(number.startswith("0") for number in numbers)
    return padded and len(numbers) >= _ENOUGH_TERMS and len(local) < min(widths) == max(widths)
