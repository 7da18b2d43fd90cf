"""A table under a YAML header, as SSSOM has it, which is written back with nothing lost."""

import csv
import io
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from ontoloupe.errors import FileError
from ontoloupe.formats.output import write_text
from ontoloupe.formats.spreadsheets import read_rows
from ontoloupe.formats.tables import delimiter_for
from ontoloupe.formats.text import read_text

# A row by its columns' names, with each text as the file has it.
Cells = dict[str, str]

_TITLE_ROWS = 20


@dataclass
class Sheet:
    about: dict[str, Any] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)
    # The line that each row had in the file.
    lines: list[int] = field(default_factory=list)

    def add_columns(self, *names: str) -> None:
        self.columns += [name for name in dict.fromkeys(names) if name not in self.columns]

    def text(self, delimiter: str) -> str:
        out = io.StringIO()
        if self.about:
            header = yaml.safe_dump(self.about, allow_unicode=True, sort_keys=False, width=10**6)
            out.writelines(f"#{line}\n" for line in header.splitlines())
        writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
        writer.writerow(self.columns)
        writer.writerows(map(row.get, self.columns) for row in self.rows)
        return out.getvalue()

    def write(self, path: Path) -> None:
        write_text(path, self.text("\t" if path.suffix.lower() == ".txt" else delimiter_for(path)))


def read_sheet(path: Path, *layouts: tuple[str, ...]) -> Sheet:
    """The header is the first row that has all the columns of one of the layouts."""
    remarks: list[str] = []
    titles: list[str] = []
    rows = read_rows(path, comments=True)
    for _, cells in rows:
        names = [name.lower().replace(" ", "_") for name in cells]
        if cells[0].startswith("#"):
            remarks.append(", ".join(cells)[1:])
        elif any(set(layout) <= set(names) for layout in layouts):
            break
        elif len(titles) < _TITLE_ROWS:
            titles.append(" ".join(cells).strip())
    else:
        if not titles:
            return Sheet(_about(remarks, path))
        wanted = " or ".join(", ".join(layout) for layout in layouts)
        raise FileError(path, f"no row names the columns {wanted}")

    sheet = Sheet(_about(remarks, path))
    if titles:
        sheet.about.setdefault("mapping_set_title", " ".join(titles))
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


_SPELT_FREELY = {"predicate_modifier", "mapping_justification", "confidence", "decision", "score"}


def _about(remarks: list[str], path: Path) -> dict[str, Any]:
    beside = path.with_suffix(".yml")
    text = read_text(beside) if not remarks and beside.is_file() else "\n".join(remarks)
    try:
        about = yaml.safe_load(textwrap.dedent(text))
    except (yaml.YAMLError, ValueError) as error:
        if "curie_map" in text:
            raise FileError(
                path, f"its header is not YAML: {' '.join(str(error).split())}"
            ) from error
        about = None
    return about if isinstance(about, dict) else {"comment": text.strip()} if text.strip() else {}
