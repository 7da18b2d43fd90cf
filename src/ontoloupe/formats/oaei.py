"""The Alignment format of the OAEI. SSSOM's further columns are elements of a cell."""

from pathlib import Path

from lxml import etree

from ontoloupe.errors import FileError
from ontoloupe.formats.sheets import Cells, Sheet
from ontoloupe.formats.spreadsheets import number_in
from ontoloupe.formats.sssom import LAYOUT, MappingTable
from ontoloupe.formats.text import read_bytes
from ontoloupe.formats.xml import parse_xml
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.mappings import Mapping

SUFFIXES = (".rdf", ".xml")

_ALIGNMENT = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"
_RESOURCE = f"{{{v.RDF}}}resource"
_PREDICATES = {"=": "skos:exactMatch", "<": "skos:broadMatch", ">": "skos:narrowMatch"}
_RELATIONS = {"equivalent": "=", "under": "<", "over": ">"}


def read_alignment(path: Path) -> list[Mapping]:
    table = MappingTable(read_cells(path))
    return [mapping for row in table.sheet.rows if (mapping := table.mapping(row))]


def read_cells(path: Path) -> Sheet:
    """Tools spell the namespace in several ways, so only local names count."""
    root = parse_xml(read_bytes(path), path)
    if next(root.iter("{*}Alignment"), None) is None:
        raise FileError(path, "this is XML, but not in the OAEI's Alignment format")
    cells = list(root.iter("{*}Cell"))
    rows = [_row(cell) for cell in cells]
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return Sheet({}, columns, rows, [cell.sourceline or 0 for cell in cells])


def _row(cell: "etree._Element") -> Cells:
    def entity(name: str) -> str:
        return next((end.get(_RESOURCE, "") for end in cell.iter(f"{{*}}{name}")), "")

    relation = (cell.findtext("{*}relation") or "=").strip()
    # LogMap and others let a measure pass 1.
    measure = (cell.findtext("{*}measure") or "").strip()
    return {
        "subject_id": entity("entity1"),
        "predicate_id": _PREDICATES.get(relation, "skos:relatedMatch"),
        "object_id": entity("entity2"),
        "confidence": "1" if (number_in(measure) or 0) > 1 else measure,
        **({} if relation in _PREDICATES else {"predicate_label": relation}),
        **{
            etree.QName(extra).localname: extra.text or "" for extra in cell.iter(f"{{{v.SSSOM}}}*")
        },
    }


def alignment_text(table: MappingTable) -> str:
    def add(parent: "etree._Element", name: str, text: str | None = None) -> "etree._Element":
        child = etree.SubElement(parent, name if "{" in name else f"{{{_ALIGNMENT}}}{name}")
        child.text = text
        return child

    root = etree.Element(
        f"{{{v.RDF}}}RDF", nsmap={None: _ALIGNMENT, "rdf": v.RDF, "sssom": v.SSSOM}
    )
    alignment = add(root, "Alignment")
    for name, text in (("xml", "yes"), ("level", "0"), ("type", "**")):
        add(alignment, name, text)
    for name, side in (("onto1", "subject_source"), ("onto2", "object_source")):
        if source := table.sheet.about.get(side):
            add(add(alignment, name), "Ontology").set(f"{{{v.RDF}}}about", table.iri(source))
    for row in table.sheet.rows:
        if (mapping := table.mapping(row)) is None:
            continue
        cell = add(add(alignment, "map"), "Cell")
        add(cell, "entity1").set(_RESOURCE, mapping.subject)
        add(cell, "entity2").set(_RESOURCE, mapping.object)
        measure = add(
            cell, "measure", "1.0" if mapping.confidence is None else str(mapping.confidence)
        )
        measure.set(f"{{{v.RDF}}}datatype", v.XSD + "float")
        add(cell, "relation", _RELATIONS.get(mapping.meaning) or row.get("predicate_label", "?"))
        for name, text in row.items():
            if text and name not in (*LAYOUT[::2], "confidence"):
                add(cell, f"{{{v.SSSOM}}}{name}", text)
    return etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True).decode()
