"""Reads Turtle, and so N-Triples, which is a part of it."""

from pathlib import Path

from pyoxigraph import RdfFormat

from ontoloupe.formats.rdf.mapping import to_document
from ontoloupe.formats.rdf.parsing import parse_graph
from ontoloupe.formats.text import decode
from ontoloupe.ontology.document import Document


def read(content: bytes, path: Path) -> Document:
    graph = parse_graph(decode(content).encode(), RdfFormat.TURTLE, path)
    return to_document(graph, "Turtle")
