"""Suggested axioms as a table for decisions, or as a ROBOT template."""

from collections.abc import Iterable
from pathlib import Path

from ontoloupe.errors import FileError
from ontoloupe.formats import tables
from ontoloupe.formats.sheets import Cells, Sheet, read_sheet

# A kind, and the IRIs of its left and right class.
Statement = tuple[str, str, str]

LAYOUT = ("type", "subject", "object")
COLUMNS = ("type", "subject", "subject_label", "object", "object_label", "score", "reasons")
OWL_SUFFIXES = (".owl", ".rdf", ".ttl", ".ofn")
_TEMPLATE = {"subclass": "SC %", "disjoint": "DC %", "equivalent": "EC %"}


def existing_sheet(path: Path) -> Sheet:
    """What an output file holds already. One that holds something else is refused."""
    return read_sheet(path, LAYOUT) if path.is_file() else Sheet()


def holds_decisions(path: Path) -> bool:
    try:
        return not all(map(is_untouched, existing_sheet(path).rows))
    except FileError:
        return False


def is_untouched(row: Cells) -> bool:
    """Whether the row is a suggestion that nobody has decided on or added to."""
    return bool(row.get("reasons")) and not any(row[name] for name in row.keys() - set(COLUMNS))


def robot_template(statements: Iterable[Statement], delimiter: str) -> str:
    rows = [{"class": left, kind: right} for kind, left, right in statements]
    return tables.delimited(["class", *_TEMPLATE], [{"class": "ID", **_TEMPLATE}, *rows], delimiter)
