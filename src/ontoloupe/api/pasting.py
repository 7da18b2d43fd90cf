"""The names in text as people paste it: lists, bullets, sentences and rows of tables."""

import re
from typing import TYPE_CHECKING

from ontoloupe.text.folding import name_key

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

_IDENTIFIER = re.compile(r"https?://[^\s,;|\"'<>()\[\]]+|\b[A-Za-z][\w.]{0,40}[:_]\w{0,40}\d\b")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_CELL = re.compile(r' *"([^"]*)"|([^,;\t|]+)')


def names_in(ontology: "Ontology", text: str) -> list[str]:
    """Each name once, in order, whether or not the ontology knows it."""
    lines = text.removeprefix("\ufeff").splitlines()
    return list(dict.fromkeys(name for line in lines for name in _in_line(ontology, line.strip())))


def _in_line(ontology: "Ontology", line: str) -> list[str]:
    # A label may hold commas, so a line is split only where it is no name as a whole.
    bare = _BULLET.sub("", line)
    for whole in (line, bare, bare.strip("\"',;")):
        if whole in ontology:
            return [whole]
    identifiers = list(dict.fromkeys(_IDENTIFIER.findall(line)))
    labels = [name_key(ontology.resolve(n).label) for n in identifiers if n in ontology]
    key = name_key(line)
    labelled = [label for label in labels if label in key]
    cells = [(quoted or plain).strip(" \"'") for quoted, plain in _CELL.findall(bare.strip("[]"))]
    names = [name for cell in cells if cell for name in _in_cell(ontology, cell)]
    if not labelled:
        return names
    # The row of a table: its other columns are no mistakes, and a label's pieces are no names.
    pieces = {piece.strip() for label in labelled for piece in label.split(",")}
    return [n for n in names if n in identifiers or (name_key(n) not in pieces and n in ontology)]


def _in_cell(ontology: "Ontology", cell: str) -> list[str]:
    """Beside an identifier, words are taken for its label."""
    return [cell] if cell in ontology else _IDENTIFIER.findall(cell) or [cell]
