"""Reads RDF/XML."""

from pathlib import Path

from pyoxigraph import RdfFormat

from ontoloupe.formats.rdf.mapping import to_document
from ontoloupe.formats.rdf.parsing import parse_graph
from ontoloupe.formats.xml import plain_xml
from ontoloupe.ontology.document import Document


def read(content: bytes, path: Path) -> Document:
    graph = parse_graph(plain_xml(content, path), RdfFormat.RDF_XML, path)
    return to_document(graph, "RDF/XML")
