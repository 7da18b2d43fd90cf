"""Files of mappings: SSSOM tables, and the OAEI's Alignment format."""

from pathlib import Path

from ontoloupe.errors import FileError, warn
from ontoloupe.formats import oaei
from ontoloupe.formats.output import write_text
from ontoloupe.formats.sheets import Sheet, read_sheet
from ontoloupe.formats.sssom import LAYOUT, NO_TERM, MappingTable
from ontoloupe.formats.text import decode, read_bytes
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.ontology.model import some_of


def read_mappings(path: Path) -> list[Mapping]:
    return mappings_in(read_table(path), path)


def mappings_in(table: MappingTable, path: Path) -> list[Mapping]:
    mappings, unusable = [], []
    for line, row in zip(table.sheet.lines, table.sheet.rows, strict=True):
        mapping = table.mapping(row)
        if mapping and row.get("confidence") and mapping.confidence is None:
            raise FileError(path, f"the confidence {row['confidence']!r} is not from 0 to 1", line)
        if mapping and row.get("predicate_modifier") and mapping.decision != "rejected":
            raise FileError(path, "a predicate_modifier is either Not or empty", line)
        if mapping:
            mappings.append(mapping)
        elif NO_TERM not in row.values() and not next(iter(row.values())).startswith("#"):
            unusable.append(str(line))
    if unusable:
        message = f"{path.name}: no subject, predicate or object on line {some_of(unusable)}."
        warn(message)
    return mappings


def read_table(path: Path) -> MappingTable:
    """The content decides the format."""
    is_xml = decode(read_bytes(path)[:400]).lstrip().startswith("<")
    return MappingTable(oaei.read_cells(path) if is_xml else read_sheet(path, LAYOUT))


def existing_table(path: Path) -> MappingTable:
    """What an output file holds already. One that holds something else is refused."""
    return read_table(path) if path.is_file() else MappingTable(Sheet())


def write_table(table: MappingTable, path: Path) -> None:
    if path.suffix.lower() in oaei.SUFFIXES:
        write_text(path, oaei.alignment_text(table))
    else:
        table.sheet.write(path)


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".tsv", ".csv", *oaei.SUFFIXES):
        raise FileError(path, "mappings are written as .tsv (SSSOM) or .rdf (the Alignment format)")
