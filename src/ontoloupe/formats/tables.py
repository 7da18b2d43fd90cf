"""Rows as CSV, TSV or HTML, in which text stays text."""

import csv
import html
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ontoloupe.errors import FileError

Row = Mapping[str, object]

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def cell(value: object) -> str:
    """A value on one line, without the control characters that a terminal would obey."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, list | tuple):
        return " | ".join(map(cell, value))
    return _CONTROL.sub(" ", str(value))


def delimiter_for(path: Path) -> str:
    if path.suffix.lower() in (".xlsx", ".xls", ".json", ".gz"):
        raise FileError(path, "a table is written as .csv or .tsv")
    return "\t" if path.suffix.lower() in (".tsv", ".tab") else ","


def delimited(columns: Sequence[str], rows: Iterable[Row], delimiter: str) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    writer.writerow(columns)
    for row in rows:
        writer.writerow([inert(row.get(column)) for column in columns])
    return out.getvalue()


def html_table(columns: Sequence[str], rows: Iterable[Row]) -> str:
    def line(tag: str, values: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell(v))}</{tag}>" for v in values) + "</tr>"

    body = "".join(line("td", map(row.get, columns)) for row in rows)
    return f"<table><thead>{line('th', columns)}</thead><tbody>{body}</tbody></table>"


def plain_table(columns: Sequence[str], rows: Iterable[Row]) -> str:
    """Aligned columns, with nothing wrapped or cut."""
    lines = [list(columns), *([brief(row.get(column)) for column in columns] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def brief(value: object) -> str:
    """A value for people to read."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) >= 0.001 or not value else f"{value:.1e}"
    return cell(value)


def inert(value: object) -> str:
    text = cell(value)
    return "'" + text if not isinstance(value, int | float) and _FORMULA.match(text) else text


def plain(text: str) -> str:
    """A cell's text without the apostrophe that `inert` gave it."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
