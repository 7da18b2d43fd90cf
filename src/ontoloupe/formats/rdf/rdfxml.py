"""Reads RDF/XML."""

from io import BytesIO
from pathlib import Path

from lxml import etree
from pyoxigraph import RdfFormat

from ontoloupe.formats.rdf.graph import Graph
from ontoloupe.formats.rdf.mapping import to_document
from ontoloupe.formats.rdf.parsing import BASE_IRI, parse_graph
from ontoloupe.formats.xml import plain_xml
from ontoloupe.ontology.document import Document


def read(content: bytes, path: Path) -> Document:
    return to_document(parse(content, path), "RDF/XML", path)


def parse(content: bytes, path: Path, base: str = BASE_IRI) -> Graph:
    content = plain_xml(content, path)
    graph = parse_graph(content, RdfFormat.RDF_XML, path, base)
    # Oxigraph has forgotten the prefixes by the end of the file.
    _, root = next(etree.iterparse(BytesIO(content), events=("start",), huge_tree=True))
    graph.prefixes = {prefix or "": iri for prefix, iri in root.nsmap.items()}
    return graph
