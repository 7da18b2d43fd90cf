"""What `align` and `place` return."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ontoloupe.api.alignment.pair import Pair
from ontoloupe.api.table import Record, Table
from ontoloupe.formats import File, mapping_files
from ontoloupe.formats.sheets import Cells
from ontoloupe.formats.sssom import COLUMNS, MappingTable
from ontoloupe.ontology.mappings import Mapping

_NO_LICENCE = "https://w3id.org/sssom/license/unspecified"


@dataclass(frozen=True)
class Link:
    """A mapping in CURIEs and labels."""

    subject_id: str
    subject_label: str
    predicate_id: str
    object_id: str
    object_label: str
    confidence: float | None
    justification: str
    reason: str


class Mappings(Table[Link]):
    """The mappings that were accepted before, then the new ones.

    `mappings` has the same by IRI, as `merge` takes them. With a reference, `accuracy` has the
    figures. `unmatched` names the top-level classes that the paper's rule left with "no match".
    """

    columns = tuple(Link.__annotations__)

    def __init__(
        self, pair: Pair, mappings: Sequence[Mapping], alternatives: Sequence[Mapping] = ()
    ) -> None:
        self.pair = pair
        self.mappings = list(mappings)
        self.alternatives = list(alternatives)
        self.accuracy: Record = {}
        self.unmatched: list[str] = []
        super().__init__([self._link(mapping) for mapping in mappings])

    def record(self) -> Record:
        return {**self.accuracy, "mappings": self.records(), "unmatched": self.unmatched}

    def write(self, path: File) -> None:
        """As SSSOM (.tsv) or in the Alignment format (.rdf).

        A row of the file that anyone has decided on, changed or added stays as it is.
        """
        self.pair.check_output(path)
        with self.pair.source.library.editing(Path(path)):
            table = mapping_files.existing_table(Path(path))
            self.put_into(table)
            mapping_files.write_table(table, Path(path))

    def put_into(self, table: MappingTable) -> None:
        sheet = table.sheet
        sheet.rows = [row for row in sheet.rows if not table.is_untouched(row)]
        kept = {frozenset((m.subject, m.object)) for row in sheet.rows if (m := table.mapping(row))}
        others: dict[str, list[str]] = {}
        for other in self.alternatives:
            curie = table.curie(other.object, self.pair.target.index.prefixes)
            others.setdefault(other.subject, []).append(f"{curie}={other.confidence or 0:.3f}")
        sheet.add_columns(*COLUMNS, *["other_candidates"] * bool(others))
        for mapping, link in zip(self.mappings, self, strict=True):
            if frozenset((mapping.subject, mapping.object)) not in kept:
                row = self._row(table, mapping, link)
                sheet.rows.append(
                    row | {"other_candidates": "|".join(others.get(mapping.subject, ()))}
                )
        self._describe(table)

    def _row(self, table: MappingTable, mapping: Mapping, link: Link) -> Cells:
        prefixes = self.pair.source.index.prefixes, self.pair.target.index.prefixes
        row = table.row(mapping, (link.subject_label, link.object_label), prefixes)
        if mapping.decision:
            table.decide(row, mapping.decision, mapping.reviewer, mapping.date)
        return row

    def _describe(self, table: MappingTable) -> None:
        about = table.sheet.about
        about.setdefault("mapping_set_id", f"https://w3id.org/sssom/mappings/{uuid.uuid4()}")
        about.setdefault("license", _NO_LICENCE)
        for side, ontology in (("subject", self.pair.source), ("object", self.pair.target)):
            iri = ontology.info.iri or f"urn:ontoloupe:{ontology.name}"
            about[f"{side}_source"] = table.curie(iri)
            about.pop(f"{side}_source_version", None)
            if ontology.info.version:
                about[f"{side}_source_version"] = ontology.info.version

    def _link(self, mapping: Mapping) -> Link:
        source, target = self.pair.source, self.pair.target
        return Link(
            source.index.prefixes.compress(mapping.subject),
            source.label_of(mapping.subject),
            mapping.predicate,
            target.index.prefixes.compress(mapping.object),
            target.label_of(mapping.object),
            mapping.confidence,
            mapping.justification,
            mapping.reason,
        )
