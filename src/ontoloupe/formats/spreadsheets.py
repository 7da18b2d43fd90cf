"""Rows of cells, from a table as people save it: CSV, TSV, words in columns, or xlsx."""

import csv
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from ontoloupe.errors import FileError
from ontoloupe.formats.text import decode, read_bytes

# What reading a damaged zip raises: a changed bit may also claim a password or a new method.
ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
DELIMITERS = "\t;|,"

_SAMPLED_LINES = 60
# Quotes, IRIs and functional syntax hold signs that separate nothing.
_ENCLOSED = re.compile(r'"[^"]*"|<[^<>\s]*>|\b[A-Z]\w+\([^\t]*\)')
_UNCOMMENTED = re.compile(r'^(?!"?#).*\S.*', re.MULTILINE)
_WORD = re.compile(r"\"([^\"]*)\"|'([^']*)'|([A-Z]\w+ ?\(.*\)|\S+)")
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+([eE][-+]?\d+)?")


class Row(NamedTuple):
    number: int
    cells: list[str]


def read_rows(path: Path, *, comments: bool = False) -> Iterator[Row]:
    """The rows that hold something, without their last empty cells. `#` begins a comment."""
    return rows_in(read_bytes(path), path, comments=comments)


def rows_in(
    content: bytes, path: Path, *, comments: bool = False, delimiter: str | None = None
) -> Iterator[Row]:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(path, "this is an old Excel file; save it as xlsx or CSV")
    rows = (
        _sheet_rows(content, path)
        if content.startswith(b"PK\x03\x04")
        else _text_rows(decode(content), delimiter)
    )
    for number, cells in rows:
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells and (comments or not cells[0].startswith("#")):
            yield Row(number, cells)


def number_in(cell: str) -> float | None:
    """A cell's number, with a decimal point or comma."""
    text = cell.replace("−", "-").removeprefix("'")
    try:
        return float(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
    except ValueError:
        return None


def _text_rows(text: str, delimiter: str | None) -> Iterator[Row]:
    delimiter = delimiter or _delimiter(text)
    lines = text.split("\n")
    if delimiter is None:
        yield from _spaced_rows(lines)
        return
    done = int(bool(re.fullmatch(r'"?sep=.?"?\W*', lines[0])))
    # The comments at the top are prose or YAML, whose quotes and commas are their own.
    while done < len(lines) and lines[done].startswith("#"):
        done += 1
        yield Row(done, [lines[done - 1].rstrip(delimiter)])
    while done < len(lines):
        rest = (lines[n] + "\n" for n in range(done, len(lines)))
        reader, start = (
            csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True),
            done,
        )
        with suppress(csv.Error):
            for cells in reader:
                is_long = start + reader.line_num > done + 1
                if is_long and any("\n" in cell and "\t" in cell for cell in cells):
                    break
                done = start + reader.line_num
                yield Row(done, cells)
        # Many tools write a quote as any other sign. It must not swallow the rows after it.
        if done < len(lines):
            done += 1
            yield Row(done, _loose_cells(lines[done - 1], delimiter))


def _loose_cells(line: str, delimiter: str) -> list[str]:
    """Only quotes that enclose a whole cell count."""
    sign = re.escape(delimiter)
    found = re.findall(rf'(?: *"((?:[^"]|"")*+)" *|([^{sign}]*)){sign}', line + delimiter)
    return [quoted.replace('""', '"') or bare for quoted, bare in found]


def _delimiter(text: str) -> str | None:
    """The first sign that most lines hold. A comma comes late, because it may be a decimal one."""
    lines = [match[0] for match in islice(_UNCOMMENTED.finditer(text), _SAMPLED_LINES)]
    bare = [_ENCLOSED.sub("", line) for line in lines]
    if _column_starts(lines):
        return None
    held = Counter(sign for line in bare for sign in DELIMITERS if sign in line)
    signs = [sign for sign in DELIMITERS if held[sign] and 2 * held[sign] >= len(bare)]
    # A sign within cells, as in "a|b", is missing from the header.
    header = next((line for line in bare if any(sign in line for sign in signs)), "")
    if re.fullmatch(r"\w+( \w+)*(,\w+( \w+)*)+", header) and held[","] == len(bare):
        return ","
    return next(iter(signs), None)


def _column_starts(lines: list[str]) -> list[int]:
    """Where the columns begin, if the lines are a table as our commands print it."""
    if not lines or not re.fullmatch(r"\w+(  +\w+)+", lines[0]):
        return []
    starts = [word.start() for word in re.finditer(r"\w+", lines[0])]
    is_aligned = all(not line[start - 2 : start].strip() for line in lines for start in starts[1:])
    return starts if is_aligned else []


def _spaced_rows(lines: list[str]) -> Iterator[Row]:
    starts = _column_starts(lines)
    for number, line in enumerate(lines, 1):
        if line.startswith("#"):
            yield Row(number, [line])
        elif starts:
            yield Row(number, [line[a:b] for a, b in pairwise([*starts, len(line)])])
        else:
            yield Row(number, ["".join(groups) for groups in _WORD.findall(line)])


def _sheet_rows(content: bytes, path: Path) -> Iterator[Row]:
    """The sheet with the most rows: the others are usually notes."""
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = [list(sheet.iter_rows(values_only=True)) for sheet in book.worksheets]
    except (*ZIP_DAMAGE, KeyError, OSError, SyntaxError) as error:
        raise FileError(path, "not a readable xlsx file; save it as xlsx or CSV") from error
    filled = max(sheets, key=lambda rows: sum(any(row) for row in rows), default=[])
    for number, values in enumerate(filled, 1):
        yield Row(number, ["" if value is None else str(value) for value in values])
