"""Suggested axioms as a table for decisions, or as a ROBOT template."""

from collections.abc import Iterable
from pathlib import Path

from ontoloupe.errors import FileError
from ontoloupe.formats import tables
from ontoloupe.formats.sheets import Cells, Sheet, read_sheet
from ontoloupe.ontology.mappings import Decision

# A kind, and the IRIs of its left and right class.
Statement = tuple[str, str, str]
# The label and definition of each term that the ontology does not have yet, by IRI.
NewTerms = dict[str, tuple[str, str]]

LAYOUT = ("type", "subject", "object")
COLUMNS = ("type", "subject", "subject_label", "object", "object_label", "score", "reasons")
OWL_SUFFIXES = (".owl", ".rdf", ".ttl", ".ofn")
_TEMPLATE = {"subclass": "SC %", "disjoint": "DC %", "equivalent": "EC %"}
_NEW_TERM = {"label": "LABEL", "definition": "A IAO:0000115"}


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


def decision_in(cell: str) -> Decision:
    """As people type it into a spreadsheet."""
    word = cell.lower().strip(" .!")
    if word in ("accepted", "accept", "yes", "y", "true", "ok", "1"):
        return "accepted"
    return "rejected" if word in ("rejected", "reject", "no", "n", "false", "0") else ""


def robot_template(statements: Iterable[Statement], new: NewTerms, delimiter: str) -> str:
    template = {"class": "ID", **_TEMPLATE, **(_NEW_TERM if new else {})}
    rows = [{"class": left, kind: right} for kind, left, right in statements]
    rows += [
        {"class": iri, "label": label, "definition": text} for iri, (label, text) in new.items()
    ]
    return tables.delimited(list(template), [template, *rows], delimiter)
