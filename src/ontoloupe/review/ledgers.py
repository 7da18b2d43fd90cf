"""How the rows of each kind of file state items and decisions."""

from ontoloupe.formats.sheets import Cells, Sheet
from ontoloupe.formats.spreadsheets import number_in
from ontoloupe.formats.sssom import MappingTable, confidence_in
from ontoloupe.formats.suggestions import decision_in
from ontoloupe.formats.tables import inert, plain
from ontoloupe.ontology.mappings import Decision
from ontoloupe.review.items import Item


class AxiomLedger:
    comment_column = "comment"

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def item(self, row: Cells) -> Item | None:
        def text(name: str) -> str:
            return plain(row.get(name, ""))

        if (
            not (text("type") and (text("subject") or text("subject_label")))
            or text("type")[0] == "#"
        ):
            return None
        return Item(
            type=text("type").lower().rstrip("."),
            subject=text("subject"),
            subject_label=text("subject_label"),
            object=text("object"),
            object_label=text("object_label"),
            proposed=confidence_in(text("score")),
            reasons=[reason for reason in text("reasons").split(" | ") if reason],
            status=decision_in(text("decision")) or "open",
            reviewer=text("reviewer"),
            date=text("date"),
            comment=text("comment"),
            origin=text("origin"),
            definition=text("definition"),
        )

    def decide(self, row: Cells, decision: Decision, reviewer: str, date: str) -> None:
        row["decision"] = decision
        row["reviewer"], row["date"] = (inert(reviewer), date) if decision else ("", "")


class MappingLedger:
    # `comment` holds the matcher's reason.
    comment_column = "review_comment"

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.table = MappingTable(sheet)
        self.decide = self.table.decide

    def item(self, row: Cells) -> Item | None:
        if (mapping := self.table.mapping(row)) is None:
            return None
        others = [other.rpartition("=") for other in row.get("other_candidates", "").split("|")]
        return Item(
            type=mapping.predicate,
            subject=mapping.subject,
            subject_label=plain(row.get("subject_label", "")),
            object=mapping.object,
            object_label=plain(row.get("object_label", "")),
            proposed=mapping.confidence,
            reasons=[mapping.reason] if mapping.reason else [],
            status=mapping.decision or "open",
            reviewer=mapping.reviewer,
            date=mapping.date,
            comment=plain(row.get(self.comment_column, "")),
            others=[(self.table.iri(name), number_in(score)) for name, _, score in others if name],
        )


Ledger = AxiomLedger | MappingLedger
