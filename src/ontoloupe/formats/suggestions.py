"""Suggested axioms as a table for decisions, a ROBOT template or an OWL file."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ontoloupe.formats import tables
from ontoloupe.formats.spreadsheets import read_rows
from ontoloupe.ontology import vocabulary as v

# A kind, and the IRIs of its left and right class.
Statement = tuple[str, str, str]

OWL_SUFFIXES = (".owl", ".rdf", ".ttl", ".ofn")
_PREDICATES = {
    "subclass": v.RDFS + "subClassOf",
    "disjoint": v.OWL + "disjointWith",
    "equivalent": v.OWL + "equivalentClass",
}
_TEMPLATE = {"subclass": "SC %", "disjoint": "DC %", "equivalent": "EC %"}


def decided_rows(path: Path) -> list[dict[str, str]]:
    """The rows of an earlier table that have a decision, with all of their columns."""
    header, *rows = [row.cells for row in read_rows(path)] or [[]]
    records = [dict(zip(header, cells + [""] * len(header), strict=False)) for cells in rows]
    return [record for record in records if record.get("decision")]


def suggestion_table(
    columns: Sequence[str],
    rows: Iterable[tables.Row],
    decided: list[dict[str, str]],
    about: Mapping[str, object],
    delimiter: str,
) -> str:
    """The decided rows come first, as they were."""
    header = list(dict.fromkeys([*columns, "decision", *(name for row in decided for name in row)]))
    remarks = "".join(f"# {name}: {tables.cell(value)}\n" for name, value in about.items() if value)
    return remarks + tables.delimited(header, [*decided, *rows], delimiter)


def robot_template(statements: Iterable[Statement], delimiter: str) -> str:
    rows = [{"class": left, kind: right} for kind, left, right in statements]
    return tables.delimited(["class", *_TEMPLATE], [{"class": "ID", **_TEMPLATE}, *rows], delimiter)


def owl_triples(statements: Sequence[Statement], suffix: str) -> str:
    from pyoxigraph import BlankNode, NamedNode, RdfFormat, Triple, serialize

    from ontoloupe.formats.owl.writing import valid_iri

    def triple(*iris: str) -> Triple:
        return Triple(*(NamedNode(valid_iri(iri)) for iri in iris))

    classes = sorted({iri for _, *iris in statements for iri in iris})
    triples = [
        Triple(BlankNode(), NamedNode(v.RDF + "type"), NamedNode(v.OWL + "Ontology")),
        *(triple(iri, v.RDF + "type", v.OWL + "Class") for iri in classes),
        *(triple(left, _PREDICATES[kind], right) for kind, left, right in statements),
    ]
    syntax = RdfFormat.TURTLE if suffix == ".ttl" else RdfFormat.RDF_XML
    return (
        serialize(triples, format=syntax, prefixes={"owl": v.OWL, "rdfs": v.RDFS}) or b""
    ).decode()
