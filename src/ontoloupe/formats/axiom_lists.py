"""Lists of class axioms, with or without scores, as people save them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isfinite
from pathlib import Path

from ontoloupe.errors import FileError
from ontoloupe.formats.spreadsheets import Row, number_in, read_rows
from ontoloupe.formats.suggestions import decision_in
from ontoloupe.formats.text import read_text

_KINDS = {
    **dict.fromkeys(["subclassof", "subclass", "isa", "⊑"], "subclass"),
    **dict.fromkeys(["disjointclasses", "disjointwith", "disjointfrom", "disjoint"], "disjoint"),
    **dict.fromkeys(
        ["equivalentclasses", "equivalentclass", "equivalentto", "equivalent", "≡"], "equivalent"
    ),
}
# For each column, the names that it may have, the preferred first.
_COLUMNS = {
    "axiom": ["axiom"],
    "subject": ["subject", "subjectid", "left", "child", "subclass", "class1"],
    "type": ["type", "axiomtype", "predicate", "predicateid", "relation", "kind"],
    "object": ["object", "objectid", "right", "parent", "superclass", "class2"],
    "decision": ["decision"],
    "score": ["ari", "score", "label", "value"],
}
_FUNCTIONAL = re.compile(r"(\w+)\s*\((.*)\)", re.DOTALL)
_PREFIX = re.compile(r"Prefix\s*\(\s*([\w.-]*):\s*=\s*<(.*)>\s*\)")
_ARGUMENT = re.compile(r"""<([^<>]*)>|"([^"]*)"|'((?:[^']|'\w)*)'|([^\s,]+)""")
_NO_AXIOM = re.compile(r"(Ontology|Declaration|Import|Annotation\w*)\s*\(|\)$")


@dataclass(frozen=True)
class Listed:
    """One row's axiom, with its names as they were written."""

    row: int
    kind: str
    left: str
    right: str
    score: float | None


@dataclass
class AxiomList:
    axioms: list[Listed] = field(default_factory=list)
    # The rows that cannot be used, each with its cause.
    problems: dict[int, str] = field(default_factory=dict)


def read_axiom_list(path: Path) -> AxiomList:
    is_json = path.suffix.lower() == ".json"
    found = list_axioms(list(_json_rows(path) if is_json else read_rows(path)))
    if not found.axioms:
        row, cause = next(iter(found.problems.items()), (None, _EXPECTED))
        raise FileError(path, f"it lists no axiom: {cause}", row)
    return found


_EXPECTED = "expected SubClassOf(A B), or columns for subject, type and object"


def list_axioms(rows: list[Row]) -> AxiomList:
    found, prefixes = AxiomList(), dict[str, str]()
    start = next((n + 1 for n, row in enumerate(rows[:20]) if _header(row.cells, [])), 0)
    header = _header(rows[start - 1].cells, rows[start:]) if start else {}
    for row in rows[start:]:
        if prefix := _PREFIX.fullmatch(row.cells[0]):
            prefixes[prefix[1]] = prefix[2]
        elif not _NO_AXIOM.match(row.cells[0]) and not (
            start and row.cells == rows[start - 1].cells
        ):
            try:
                found.axioms.append(_listed(row, header, prefixes))
            except ValueError as error:
                found.problems[row.number] = str(error)
    return found


def _key(cell: str) -> str:
    """A word without its prefix, namespace, case or punctuation."""
    return re.sub(r"^.*[:#]|[\s_<>'\"-]", "", cell).lower()


def _header(cells: list[str], body: list[Row]) -> dict[str, int]:
    """The columns that a row names, if it is a header. A score's column must hold something."""
    keys = [_key(cell) if len(cell) < 30 else "" for cell in cells]
    # Classes may be called Child and Parent, but a header states no type of axiom.
    states_type = any(_key(cell.partition("(")[0]) in _KINDS for cell in cells)
    if states_type and "superclass" not in keys:
        return {}
    filled = {n for row in body for n, cell in enumerate(row.cells) if cell}
    header = {}
    for column, names in _COLUMNS.items():
        places = [keys.index(name) for name in names if name in keys]
        if places := [
            place for place in places if column not in ("score", "decision") or place in filled
        ]:
            header[column] = places[0]
    if {"child", "parent"} <= set(keys) or {"subclass", "superclass"} <= set(keys):
        header["implied"] = -1
    return header if "axiom" in header or {"subject", "object"} <= header.keys() else {}


def _listed(row: Row, header: dict[str, int], prefixes: dict[str, str]) -> Listed:
    def cell(column: str) -> str:
        return row.cells[header[column]] if 0 <= header.get(column, -1) < len(row.cells) else ""

    filled = [text for text in row.cells if text]
    if cell("axiom"):
        word, names = _split(cell("axiom"))
    elif cell("subject") or cell("object"):
        word, names = (
            cell("type") or "subclass" * ("implied" in header),
            [cell("subject"), cell("object")],
        )
    else:
        word, names = _find(filled)
    if _key(word) not in _KINDS:
        raise ValueError(
            f"{word or 'the type'} is not one of SubClassOf, DisjointClasses and EquivalentClasses"
        )
    if len(names) != 2 or not all(names):
        raise ValueError("expected two named classes; put a name that has spaces in quotes")
    scores = [cell("score")] if "score" in header else filled[::-1] if not header else []
    score = next((n for text in scores if (n := number_in(text)) is not None and isfinite(n)), None)
    if "decision" in header:
        # In a reviewed table the editor's word is the score, and an open row has none.
        score = {"accepted": 1.0, "rejected": -1.0}.get(decision_in(cell("decision")))
    left, right = (_expanded(name.strip("<>"), prefixes) for name in names)
    return Listed(row.number, _KINDS[_key(word)], left, right, score)


def _find(cells: list[str]) -> tuple[str, list[str]]:
    """The axiom of a row that has no header."""
    for place, text in enumerate(cells):
        if _key(text) in _KINDS:
            return text, [cells[place - 1], *cells[place + 1 :][:1]] if place else cells[1:3]
        if _FUNCTIONAL.fullmatch(text) and _key(text.partition("(")[0]) in _KINDS:
            return _split(text)
    return _split(cells[0] if cells else "")


def _split(axiom: str) -> tuple[str, list[str]]:
    """Functional syntax, or two names with the type between them."""
    if functional := _FUNCTIONAL.fullmatch(axiom):
        return functional[1], ["".join(groups) for groups in _ARGUMENT.findall(functional[2])]
    words = [
        "".join(groups) for groups in _ARGUMENT.findall(re.sub(r"(?i) is[ _-]a ", " is_a ", axiom))
    ]
    for place in range(1, len(words) - 1):
        if _key(words[place]) in _KINDS:
            return words[place], [" ".join(words[:place]), " ".join(words[place + 1 :])]
    raise ValueError(_EXPECTED)


def _expanded(name: str, prefixes: dict[str, str]) -> str:
    prefix, colon, local = name.partition(":")
    return prefixes[prefix] + local if colon and prefix in prefixes else name


def _json_rows(path: Path) -> Iterator[Row]:
    """What `axioms score` and `axioms suggest` print."""
    try:
        records = json.loads(read_text(path))["axioms"]
        columns = list(records[0])
        yield Row(0, columns)
        for number, record in enumerate(records, 1):
            yield Row(number, ["" if record.get(c) is None else str(record[c]) for c in columns])
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise FileError(path, "expected the JSON that 'axioms score' prints") from error
