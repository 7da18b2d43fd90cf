"""Reads Turtle."""

from pathlib import Path

from pyoxigraph import RdfFormat

from ontoloupe.formats.rdf.graph import Graph
from ontoloupe.formats.rdf.mapping import to_document
from ontoloupe.formats.rdf.parsing import BASE_IRI, parse_graph
from ontoloupe.formats.text import decode
from ontoloupe.ontology.document import Document


def read(content: bytes, path: Path) -> Document:
    return to_document(parse(content, path), "Turtle", path)


def parse(content: bytes, path: Path, base: str = BASE_IRI) -> Graph:
    return parse_graph(decode(content).encode(), RdfFormat.TURTLE, path, base)
