"""The YAML header of a table. What we do not change in it is written back as it was."""

import textwrap
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from ontoloupe.errors import FileError

# Every value is text: version 1.10 is not 1.1, and the prefix NO is not false.
_LOADER = yaml.BaseLoader


def read_header(text: str, path: Path) -> dict[str, Any]:
    """A header that is prose becomes the `comment`."""
    try:
        about = yaml.load(textwrap.dedent(text), _LOADER)
    except yaml.YAMLError as error:
        if "curie_map" in text:
            cause = " ".join(str(error).split())
            raise FileError(path, f"its header is not YAML: {cause}") from error
        about = None
    return about if isinstance(about, dict) else {"comment": text.strip()} if text.strip() else {}


def header_lines(about: dict[str, Any], earlier: str) -> list[str]:
    blocks, lines = _blocks(earlier), list[str]()
    for key, value in about.items():
        old, written = blocks.get(key, (None, []))
        if old == value:
            lines += written
        else:
            lines += [line for line in written if line.lstrip().startswith("#")]
            text = yaml.safe_dump({key: value}, allow_unicode=True, sort_keys=False, width=10**6)
            lines += text.splitlines()
    indent = earlier[: len(earlier) - len(earlier.lstrip(" "))] if blocks else ""
    return [indent + line for line in lines]


@lru_cache(8)
def _blocks(text: str) -> dict[str, tuple[object, list[str]]]:
    """Each key's value, and its lines with the remarks among them."""
    text = textwrap.dedent(text)
    lines = text.splitlines()
    try:
        root = yaml.compose(text, _LOADER)
        if not isinstance(root, yaml.MappingNode) or root.flow_style:
            return {}
        starts = [0, *(key.start_mark.line for key, _ in root.value[1:]), len(lines)]
        parts = [[line for line in lines[a:b] if line != "---"] for a, b in pairwise(starts)]
        return {
            key: (value, part)
            for part in parts
            for key, value in yaml.load("\n".join(part), _LOADER).items()
        }
    except yaml.YAMLError:
        return {}
