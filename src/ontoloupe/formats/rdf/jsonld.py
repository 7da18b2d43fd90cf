"""Reads JSON-LD."""

import json
import re
from pathlib import Path
from typing import Any

from pyoxigraph import RdfFormat

from ontoloupe.errors import FileError
from ontoloupe.formats.json import load_json
from ontoloupe.formats.rdf.contexts import Contexts, Fetch
from ontoloupe.formats.rdf.graph import Graph
from ontoloupe.formats.rdf.mapping import to_document
from ontoloupe.formats.rdf.parsing import BASE_IRI, parse_graph
from ontoloupe.formats.text import decode
from ontoloupe.ontology.document import Document

_MAY_NAME_A_CONTEXT = re.compile(r'"@(?:context"\s*:\s*["\[]|import")')


def read(content: bytes, path: Path, fetch: Fetch | None = None) -> Document:
    graph = parse(content, path, fetch=fetch)
    if not graph.statements:
        raise FileError(path, "this is JSON, but it states nothing as JSON-LD or OBO Graphs")
    return to_document(graph, "JSON-LD", path)


def parse(content: bytes, path: Path, base: str = BASE_IRI, fetch: Fetch | None = None) -> Graph:
    text = decode(content)
    # This also keeps bottomless nesting from the parser.
    value = load_json(text, path)
    if _MAY_NAME_A_CONTEXT.search(text):
        Contexts(path, base, fetch).inline(value)
        text = json.dumps(value)
    graph = parse_graph(text.encode(), RdfFormat.JSON_LD, path, base)
    graph.prefixes = _prefixes(value)
    return graph


def _prefixes(value: Any) -> dict[str, str]:
    """The terms of the outermost context that stand for a namespace."""
    context = value.get("@context") if isinstance(value, dict) else None
    parts = context if isinstance(context, list) else [context]
    return {
        term: iri
        for part in parts
        if isinstance(part, dict)
        for term, iri in part.items()
        if isinstance(iri, str) and iri.endswith(("/", "#", "_")) and not term.startswith("@")
    }
