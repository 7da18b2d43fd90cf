"""Reads N-Triples and N-Quads. Which of the two a file is may show only in its last line."""

from pathlib import Path

from pyoxigraph import RdfFormat

from ontoloupe.errors import FileError
from ontoloupe.formats.rdf import turtle
from ontoloupe.formats.rdf.graph import Graph
from ontoloupe.formats.rdf.mapping import to_document
from ontoloupe.formats.rdf.parsing import BASE_IRI, parse_graph
from ontoloupe.formats.text import decode
from ontoloupe.ontology.document import Document


def read(content: bytes, path: Path) -> Document:
    try:
        graph = parse(content, path)
    except FileError as error:
        return _as_turtle(content, path, error)
    return to_document(graph, "N-Quads" if graph.merged else "N-Triples", path)


def parse(content: bytes, path: Path, base: str = BASE_IRI) -> Graph:
    text = decode(content).encode()
    try:
        # This is faster, and gives up at the first quad.
        return parse_graph(text, RdfFormat.N_TRIPLES, path, base)
    except FileError:
        return parse_graph(text, RdfFormat.N_QUADS, path, base)


def _as_turtle(content: bytes, path: Path, first: FileError) -> Document:
    """Turtle can begin just as N-Triples does. If it is neither, the later fault counts."""
    try:
        return turtle.read(content, path)
    except FileError as second:
        raise max(second, first, key=lambda error: error.line or 0) from None
