"""Suggested axioms, and the files that they are written to."""

import typing
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ontoloupe.api.table import Record, Table
from ontoloupe.axioms.candidates import FUNCTIONAL, Kind
from ontoloupe.errors import ConceptError, OptionError
from ontoloupe.formats import File
from ontoloupe.formats import suggestions as files
from ontoloupe.formats.output import check_output, write_text
from ontoloupe.formats.sheets import Cells, Sheet
from ontoloupe.formats.tables import delimiter_for, inert
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Axiom, AxiomKind, Literal
from ontoloupe.ontology.document import Document

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

Form = typing.Literal["table", "robot", "owl"]


@dataclass(frozen=True)
class Suggestion:
    """`score` runs from 0 to 1. For a new term, `subject` is None."""

    type: Kind
    subject: str | None
    subject_label: str
    object: str
    object_label: str
    score: float
    reasons: list[str]


class Suggestions(Table[Suggestion]):
    columns = files.COLUMNS

    def __init__(self, ontology: "Ontology", found: list[Suggestion]) -> None:
        super().__init__(sorted(found, key=lambda suggestion: -suggestion.score))
        self._ontology = ontology

    def record(self) -> Record:
        return {"axioms": self.records()}

    def write(self, path: File, form: Form | None = None) -> None:
        """The name decides the form, unless it is given.

        A table keeps each row that anyone has decided on or added to.
        """
        path, ontology = Path(path), self._ontology
        check_output(path, ontology.sources)
        form = form or form_of(path)
        if form == "table":
            return update_table(ontology, path, self.records(), FUNCTIONAL)
        if files.holds_decisions(path):
            raise OptionError(
                f"{path} holds decisions, which only a table keeps. Choose another file."
            )
        if any(suggestion.subject is None for suggestion in self):
            raise OptionError(
                "A new term has no identifier yet, so its parents go only into a table."
            )
        statements = [(s.type, ontology[str(s.subject)].iri, ontology[s.object].iri) for s in self]
        return write_statements(statements, path, form, {})


def form_of(path: Path) -> Form:
    if path.suffix.lower() in files.OWL_SUFFIXES:
        return "owl"
    return "robot" if {".robot", ".template"} & set(map(str.lower, path.suffixes)) else "table"


def update_table(
    ontology: "Ontology", path: Path, records: Iterable[Record], replacing: Container[str]
) -> None:
    """The untouched rows of the types that it is `replacing` go."""
    with ontology.library.editing(path):
        sheet = files.existing_sheet(path)
        sheet.rows = [
            row
            for row in sheet.rows
            if not (row.get("type") in replacing and files.is_untouched(row))
        ]
        _add_rows(ontology, sheet, records)
        sheet.write(path)


def _add_rows(ontology: "Ontology", sheet: Sheet, records: Iterable[Record]) -> None:
    """Append the axioms that the sheet does not have yet, under any identifier."""
    seen = {_key(ontology, row): row for row in sheet.rows}
    sheet.add_columns(*files.COLUMNS, "decision")
    for record in records:
        row = {name: inert(value) for name, value in record.items()}
        sheet.add_columns(*row)
        if (known := seen.setdefault(_key(ontology, row), row)) is row:
            sheet.rows.append(row)
        elif "origin" in row:
            known["origin"] = row["origin"]
    about = {"ontology": ontology.info.iri or ontology.name, "version": ontology.info.version}
    sheet.about |= {name: value for name, value in about.items() if value}


def write_statements(
    statements: Sequence[files.Statement], path: Path, form: Form, new: files.NewTerms
) -> None:
    from ontoloupe.formats.writing import write_document

    if form == "robot":
        return write_text(path, files.robot_template(statements, new, delimiter_for(path)))
    document = Document("")
    document.declared["Class"] = {iri for _, *iris in statements for iri in iris}
    document.axioms = [
        Axiom(cast(AxiomKind, FUNCTIONAL[kind]), (a, b)) for kind, a, b in statements
    ]
    for iri, texts in new.items():
        notes = zip((v.LABEL, v.DEFINITION), texts, strict=True)
        document.annotations[iri] = [
            Annotation(name, Literal(text)) for name, text in notes if text
        ]
    return write_document(document, path)


def _key(ontology: "Ontology", row: Cells) -> tuple[str, ...]:
    def current(name: str) -> str:
        try:
            return ontology.resolve(name, offers=False).iri
        except ConceptError:
            return name

    subject = current(row["subject"]) if row.get("subject") else row.get("subject_label", "")
    sides, kind = [subject, current(row.get("object", ""))], row.get("type", "")
    return kind, *(sorted(sides) if kind in ("disjoint", "equivalent") else sides)
