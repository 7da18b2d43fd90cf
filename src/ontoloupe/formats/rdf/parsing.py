"""From any syntax that Oxigraph parses to a graph."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from sys import intern
from typing import Any

import pyoxigraph
from pyoxigraph import DefaultGraph, Quad, RdfFormat, Triple

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.canonical import literal
from ontoloupe.formats.rdf.graph import Graph, Statement
from ontoloupe.ontology.axioms import Literal

# Relative IRIs do not depend on where the file lies, so that they survive its being moved.
BASE_IRI = "file:///ontology"
_TRIPLES_PER_BATCH = 500
_JSON = json.JSONDecoder(strict=False)
_POSITION = re.compile(r"^Parser error (at|between) line \d+[^:]*: ")


def parse_graph(content: bytes, syntax: RdfFormat, path: Path, base: str) -> Graph:
    """The triples of all the graphs in `content`."""
    stream = BytesIO(content)
    parser = pyoxigraph.parse(stream, syntax, base_iri=base, lenient=True)
    builder = _GraphBuilder()
    names: set[object] = set()
    triples = _merged(parser, names) if syntax.supports_datasets else parser
    while lines := _next_lines(triples, syntax, path):
        builder.add(lines)
        progress.report(f"Reading {path.name}", stream.tell() / len(content))
    graph = builder.graph
    graph.merged = len(names - {DefaultGraph()})
    graph.prefixes = dict(parser.prefixes)
    return graph


def _merged(quads: Iterator[Quad], names: set[object]) -> Iterator[Triple]:
    for quad in quads:
        names.add(quad.graph_name)
        yield quad.triple


def _next_lines(parser: Iterator[Any], syntax: RdfFormat, path: Path) -> list[str]:
    """Some triples as N-Triples: splitting that is faster than asking each triple for its parts."""
    try:
        batch = pyoxigraph.serialize(islice(parser, _TRIPLES_PER_BATCH), format=RdfFormat.N_TRIPLES)
    except BaseException as error:
        # A Rust panic is no Exception, and its class cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        cause = _POSITION.sub("", " ".join(str(getattr(error, "msg", error)).split()))
        line = getattr(error, "lineno", None)
        raise FileError(path, f"not valid {syntax.name}: {cause[:200]}", line) from error
    return (batch or b"").decode().split(" .\n")[:-1]


class _Resources(dict[str, str]):
    """One string for each resource. Blank nodes are numbered, as the parser's names are random."""

    def __missing__(self, written: str) -> str:
        name = self[written] = written[1:-1] if written[:1] == "<" else f"_:b{len(self)}"
        return name


class _GraphBuilder:
    def __init__(self) -> None:
        self.graph = Graph()
        self._resources = _Resources()
        self._known: dict[str, Statement] = {}

    def add(self, lines: list[str]) -> None:
        statements, known, resources = self.graph.statements, self._known, self._resources
        previous = None
        for line in lines:
            subject, _, rest = line.partition(" <")
            if subject != previous:
                previous, add = subject, statements.setdefault(resources[subject], []).append
            # Plain text is seldom repeated, and all else mostly is.
            if rest[-1:] == '"' and "\\" not in rest:
                predicate, _, text = rest.partition('> "')
                add(Statement(intern(predicate), Literal(text[:-1])))
            elif statement := known.get(rest) or self._statement(rest):
                add(statement)

    def _statement(self, rest: str) -> Statement | None:
        predicate, _, written = rest.partition("> ")
        if written.startswith("<<("):
            self.graph.skipped["RDF 1.2 triple term"] += 1
            return None
        value = _literal(written) if written.startswith('"') else self._resources[written]
        statement = self._known[rest] = Statement(intern(predicate), value)
        return statement


def _literal(written: str) -> Literal:
    # The escapes that Oxigraph writes are all JSON's too.
    text, end = _JSON.raw_decode(written)
    suffix = written[end:]
    if suffix.startswith("@"):
        return literal(text, language=suffix[1:].partition("--")[0])
    return literal(text, datatype=suffix[3:-1])
