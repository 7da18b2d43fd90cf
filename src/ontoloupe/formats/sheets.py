"""A table under a YAML header, as SSSOM has it, which is written back with nothing lost."""

import codecs
import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ontoloupe.errors import FileError
from ontoloupe.formats.headers import header_lines, read_header
from ontoloupe.formats.output import write_text
from ontoloupe.formats.spreadsheets import DELIMITERS, rows_in
from ontoloupe.formats.tables import delimiter_for
from ontoloupe.formats.text import decode, read_bytes, read_text

# A row by its columns' names, with each text as the file has it.
Cells = dict[str, str]

_TITLE_ROWS = 20
_SPELT_FREELY = {
    *("subject_label", "object_label", "predicate_modifier", "mapping_justification"),
    *("confidence", "decision", "score", "reasons", "comment", "reviewer", "date"),
    *("reviewer_id", "reviewer_label", "review_date", "review_comment", "definition"),
}


@dataclass
class Sheet:
    about: dict[str, Any] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)
    # The line that each row had in the file.
    lines: list[int] = field(default_factory=list)
    # How the file was written, which the tool or spreadsheet that it goes back to expects.
    origin: Path | None = None
    header: str = ""
    delimiter: str | None = None
    has_mark: bool = False

    def add_columns(self, *names: str) -> None:
        self.columns += [name for name in dict.fromkeys(names) if name not in self.columns]

    def text(self, delimiter: str) -> str:
        out = io.StringIO()
        out.writelines(f"#{line}\n" for line in header_lines(self.about, self.header))
        writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
        writer.writerow(self.columns)
        writer.writerows(map(row.get, self.columns) for row in self.rows)
        return out.getvalue()

    def write(self, path: Path) -> None:
        usual = "\t" if path.suffix.lower() == ".txt" else delimiter_for(path)
        if path == self.origin:
            write_text(path, "\ufeff" * self.has_mark + self.text(self.delimiter or usual))
        else:
            write_text(path, self.text(usual))


def read_sheet(path: Path, *layouts: tuple[str, ...]) -> Sheet:
    """The header is the first row that has all the columns of one of the layouts."""
    content = read_bytes(path)
    delimiter = _delimiter(decode(content), layouts)
    remarks: list[str] = []
    titles: list[str] = []
    rows = rows_in(content, path, comments=True, delimiter=delimiter)
    cells: list[str] = []
    for _, cells in rows:
        if cells[0].startswith("#"):
            remarks.append(", ".join(cells)[1:])
        elif _is_header(cells, layouts) or len(titles) == _TITLE_ROWS:
            break
        else:
            titles.append(" ".join(cells).strip())
    beside = path.with_suffix(".yml")
    text = read_text(beside) if not remarks and beside.is_file() else "\n".join(remarks)
    sheet = Sheet(read_header(text, path), origin=path, header=text, delimiter=delimiter)
    if not _is_header(cells, layouts):
        if not titles:
            return sheet
        wanted = " or ".join(", ".join(layout) for layout in layouts)
        raise FileError(path, f"no row names the columns {wanted}")

    # Excel reads UTF-8 as such only after a byte-order mark.
    sheet.has_mark = content.startswith(codecs.BOM_UTF8) or "\ufffd" in content.decode(
        errors="replace"
    )
    if titles:
        title = [sheet.about.get("mapping_set_title"), *titles]
        sheet.about["mapping_set_title"] = " ".join(map(str, filter(None, title)))
    names = _names(cells)
    body = list(rows)
    # A name that is ours but for its case is taken as ours. Any other stays as it was.
    known = {name for layout in layouts for name in layout} | _SPELT_FREELY
    header = [name if name in known else cell for name, cell in zip(names, cells, strict=True)]
    header += [""] * (max((len(row.cells) for row in body), default=0) - len(header))
    for place, name in enumerate(header, 1):
        sheet.add_columns(
            name if name and name not in sheet.columns else f"{name or 'column'}_{place}"
        )
    sheet.rows = [dict(zip(sheet.columns, row.cells, strict=False)) for row in body]
    sheet.lines = [row.number for row in body]
    return sheet


def _names(cells: list[str]) -> list[str]:
    return [cell.strip(' "').lower().replace(" ", "_") for cell in cells]


def _is_header(cells: list[str], layouts: tuple[tuple[str, ...], ...]) -> bool:
    return any(set(layout) <= set(_names(cells)) for layout in layouts)


def _delimiter(text: str, layouts: tuple[tuple[str, ...], ...]) -> str | None:
    """The header's, since cells may be full of the other signs."""
    lines = re.finditer(r'(?m)^(?!"?#).*\w.*', text)
    for _, line in zip(range(_TITLE_ROWS + 1), lines, strict=False):
        for sign in DELIMITERS:
            if _is_header(line[0].split(sign), layouts):
                return sign
    return None
