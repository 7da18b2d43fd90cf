"""Makes XML safe for the Rust parsers, which accept a truncated file and die of nested entities."""

import re
from pathlib import Path
from typing import Any

from lxml import etree

from ontoloupe.errors import FileError, LimitError

_STARTS_AS_UTF8 = re.compile(rb"<\?xml(?![^>]*encoding\s*=\s*.(?!(?i:utf-8)))|<[A-Za-z]")
# Entities, and whatever splits a text in two: CDATA, or a comment that no element follows.
_NEEDS_REWRITING = re.compile(rb"<!(?:DOCTYPE|\[CDATA|--(?>.*?-->)\s*+(?!<[^/]|\Z))", re.DOTALL)


class _Discard:
    """A parser target that builds no tree."""

    def close(self) -> None:
        return None


def plain_xml(content: bytes, path: Path) -> bytes:
    """Well-formed UTF-8 with no entities of its own. Nothing outside `content` is ever opened."""
    plain = _STARTS_AS_UTF8.match(content) and content[2:3] != b"\0"
    if plain and b"\r" not in content and not _NEEDS_REWRITING.search(content):
        parse_xml(content, path, _Discard())
        return content
    return etree.tostring(parse_xml(content, path), encoding="utf-8")


def parse_xml(content: bytes, path: Path, target: Any = None) -> "etree._Element":
    try:
        parser: etree.XMLParser = _parser(target)
        return etree.fromstring(content, parser, base_url=path.absolute().as_uri())
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", " ".join(str(error.msg).split()))
        if error.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:
            raise LimitError(f"{path}: XML entities or elements are nested too deeply") from error
        raise FileError(path, f"not well-formed XML: {cause}", error.lineno) from error


def _parser(target: Any) -> Any:
    # `huge_tree` allows the depth of 200 nested expressions. Entity expansion stays bounded.
    return etree.XMLParser(
        target=target,
        remove_comments=True,
        remove_pis=True,
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        huge_tree=True,
    )
