"""Writes Turtle and RDF/XML."""

import re
from pathlib import Path

import pyoxigraph
from pyoxigraph import RdfFormat

from ontoloupe.errors import FileError, warn
from ontoloupe.formats.owl.writing import valid_iri, write_term
from ontoloupe.formats.rdf.writing_triples import to_triples
from ontoloupe.ontology.document import Document

_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
# Oxigraph makes an element without a name of an IRI that ends in none, such as `.../123`.
_NAMELESS_TYPE = re.compile(rb'\n\t<oxprefix: xmlns:oxprefix=("[^"]*")([^>]*)>')
_NAMELESS_PROPERTY = re.compile(rb'<oxprefix: xmlns:oxprefix="([^"]*)"')


def turtle(document: Document) -> bytes:
    return _serialised(document, RdfFormat.TURTLE)


def rdfxml(document: Document, path: Path) -> bytes:
    """`path` is only for messages."""
    content = _serialised(document, RdfFormat.RDF_XML)
    content = _NAMELESS_TYPE.sub(
        rb"\n\t<rdf:Description\2>\n\t\t<rdf:type rdf:resource=\1/>", content
    ).replace(b"\n\t</oxprefix:>", b"\n\t</rdf:Description>")
    if found := _NAMELESS_PROPERTY.search(content):
        cause = f"RDF/XML cannot spell the property {found[1].decode()}. Write .ttl or .ofn"
        raise FileError(path, cause)
    content, replaced = _NOT_IN_XML.subn("\N{REPLACEMENT CHARACTER}".encode(), content)
    if replaced:
        warn(
            f"{path.name}: XML cannot hold control characters, so {replaced:,} were replaced. "
            "A .ttl or .ofn file keeps them."
        )
    # A reader would turn a bare carriage return into a line feed.
    return content.replace(b"\r", b"&#13;") + b"\n"


def _serialised(document: Document, syntax: RdfFormat) -> bytes:
    """By way of N-Triples, which is faster than an object for each term and checks no IRI."""
    lines = []
    for subject, pairs in to_triples(document).items():
        start = write_term(subject)
        for predicate, value in pairs:
            end = write_term(value).replace("\n", "\\n").replace("\r", "\\r")
            lines.append(f"{start} <{valid_iri(predicate)}> {end} .\n")
    triples = pyoxigraph.parse("".join(lines), RdfFormat.N_TRIPLES, lenient=True)
    prefixes = {p: valid_iri(iri) for p, iri in document.prefixes.items() if _is_iri(iri)}
    return pyoxigraph.serialize(triples, format=syntax, prefixes=prefixes) or b""


def _is_iri(namespace: str) -> bool:
    try:
        pyoxigraph.NamedNode(valid_iri(namespace))
    except ValueError:
        return False
    return True
