"""Reads JSON-LD."""

import json
import re
from pathlib import Path
from typing import Any

from pyoxigraph import RdfFormat

from ontoloupe.errors import FileError
from ontoloupe.formats import Fetch
from ontoloupe.formats.json import load_json
from ontoloupe.formats.rdf.contexts import Contexts
from ontoloupe.formats.rdf.graph import Graph
from ontoloupe.formats.rdf.mapping import to_document
from ontoloupe.formats.rdf.parsing import BASE_IRI, parse_graph
from ontoloupe.formats.text import decode
from ontoloupe.ontology.document import Document

_IRI = re.compile(r"[A-Za-z][\w+.-]*:\S*")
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
    try:
        graph = parse_graph(text.encode(), RdfFormat.JSON_LD, path, base)
    except FileError:
        # The parser loads no context itself, and stops at the first that it would need.
        if not _MAY_NAME_A_CONTEXT.search(text):
            raise
        Contexts(path, base, fetch).inline(value)
        graph = parse_graph(json.dumps(value).encode(), RdfFormat.JSON_LD, path, base)
    _drop_unmapped(graph)
    graph.prefixes = _prefixes(value)
    return graph


def _drop_unmapped(graph: Graph) -> None:
    """The lenient parser keeps the keys that no context makes an IRI, which mean nothing."""
    predicates = {s.property for stated in graph.statements.values() for s in stated}
    unmapped = {name for name in predicates if not _IRI.fullmatch(name)}
    if not unmapped:
        return
    for subject, stated in list(graph.statements.items()):
        kept = graph.statements[subject] = [s for s in stated if s.property not in unmapped]
        graph.skipped["JSON-LD key that is no IRI"] += len(stated) - len(kept)
        if not kept:
            del graph.statements[subject]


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
