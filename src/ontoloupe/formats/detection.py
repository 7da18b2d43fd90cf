"""Tells a file's syntax from how it begins. Its name says nothing: `.owl` is used for five."""

import re
from collections.abc import Collection
from pathlib import Path

from ontoloupe.errors import FileError
from ontoloupe.formats.text import decode

_HEAD_BYTES = 2**16
_COMMENTS = re.compile(r"(?:\s+|[#!].*)*+")
_XML_PROLOGUE = r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+"
_OBO_TAGS = (
    "format-version|data-version|ontology|date|saved-by|auto-generated-by|default-namespace"
    "|subsetdef|synonymtypedef|idspace|import|remark|property_value"
)
_RESOURCE = r"(?:<[A-Za-z][\w+.-]*+:[^>\n]*+>|_:[^\s<]+)[ \t]*+"
_VALUE = rf'(?:{_RESOURCE}|"(?:[^"\\\n]++|\\.)*+"(?:@[\w-]++|\^\^{_RESOURCE})?[ \t]*+)'
_QUAD = rf"{_RESOURCE}{_RESOURCE}{_VALUE}(?:{_RESOURCE})?\."

# The first that matches decides. What matches none is given to the Turtle reader.
_SIGNATURES = {
    "binary data": r'[^"\'\0]{0,100}\0',
    "a Git LFS pointer": r"version https://git-lfs",
    "an HTML page": rf"(?is)<!DOCTYPE\s+html|{_XML_PROLOGUE}<(html|head|body)[\s>]",
    "OWL/XML": rf"(?s){_XML_PROLOGUE}<(\w+:)?Ontology\s(?![^>]*:about\s*=)",
    "RDF/XML": r"<[?!]|<[\w.:-]+\s|<(\w+:)?RDF",
    "OWL functional syntax": r"(Prefix|Ontology)\s*\(",
    "Manchester syntax": r"(Prefix|Ontology):\s",
    "OBO": rf"({_OBO_TAGS}):\s*\S|(?:[\w-]+:.*\n\s*)*+\[(Term|Typedef|Instance)\]",
    "OBO Graphs JSON": r'(?s)\{\s*(?=").*?"graphs"\s*:\s*\[',
    "JSON-LD": r'\{\s*["}]|\[\s*\{',
    "N-Triples or N-Quads": _QUAD,
}


def detect_syntax(content: bytes, path: Path, readable: Collection[str]) -> str:
    """The syntax of `content`. Anything that is not `readable` is refused for what it is."""
    head = decode(_head(content))
    if not head.strip() and len(content) <= _HEAD_BYTES:
        raise FileError(path, "the file is empty")
    head = _COMMENTS.sub("", head, count=1)
    found = next((name for name, start in _SIGNATURES.items() if re.match(start, head)), "Turtle")
    if found not in readable:
        raise FileError(path, f"this is {found}; expected one of {', '.join(readable)}")
    return found


def _head(content: bytes) -> bytes:
    """The first bytes, cut where no UTF-8 character is split and UTF-16 stays whole."""
    end = _HEAD_BYTES
    while end < len(content) and content[end] & 0xC0 == 0x80:
        end += 4
    return content[:end]
