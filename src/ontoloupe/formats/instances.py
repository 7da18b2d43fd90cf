"""Individuals and their classes, from RDF or from a table."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.detection import detect_syntax
from ontoloupe.formats.spreadsheets import read_rows
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Axiom

_TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".xlsx", ".txt"}
_STREAMED = ("Turtle", "N-Triples", "N-Quads")
_INDIVIDUAL_COLUMNS = ("individual", "entity", "instance", "subject", "id")
_CLASS_COLUMNS = ("class", "type", "concept", "object")
_HEAD_BYTES = 2**16 + 8


def read_types(path: Path, problems: dict[int, str]) -> Iterator[tuple[str, str]]:
    """Pairs of an individual and a class's IRI or name. Bad rows of a table go to `problems`."""
    if Path(path.name.lower().removesuffix(".gz")).suffix in _TABLE_SUFFIXES:
        return _table_types(path, problems)
    with _opened(path) as file:
        head = file.read(_HEAD_BYTES)
    try:
        syntax = detect_syntax(head, path, _STREAMED)
    except FileError:
        syntax = ""
    # Other syntaxes, and other encodings than plain UTF-8, need the whole file.
    if syntax and head[:1].isascii() and b"\0" not in head:
        return _streamed_types(path, syntax)
    from ontoloupe.formats.reading import read_document

    return stated_types(read_document(path).axioms)


def stated_types(axioms: list[Axiom]) -> Iterator[tuple[str, str]]:
    for axiom in axioms:
        match axiom.kind, axiom.arguments:
            case "ClassAssertion", (str(name), str(individual)):
                yield individual, name


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    try:
        with path.open("rb") as file:
            yield gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(path, getattr(error, "strerror", None) or str(error)) from error
    except SyntaxError as error:
        raise FileError(path, f"not valid RDF: {error.msg}", error.lineno) from error


def _streamed_types(path: Path, syntax: str) -> Iterator[tuple[str, str]]:
    from pyoxigraph import BlankNode, NamedNode, RdfFormat, parse

    from ontoloupe.formats.rdf.entities import is_class
    from ontoloupe.formats.rdf.parsing import BASE_IRI

    rdf_type = NamedNode(v.RDF + "type")
    as_format = RdfFormat.N_QUADS if syntax == "N-Quads" else RdfFormat.TURTLE
    with _opened(path) as file:
        quads = parse(file, as_format, base_iri=BASE_IRI, lenient=True)  # type: ignore[arg-type]
        for count, quad in enumerate(quads):
            if count % 100_000 == 0:
                progress.report(f"Reading {path.name}")
            if quad.predicate == rdf_type:
                individual, name = quad.subject, quad.object
                if (
                    isinstance(individual, NamedNode | BlankNode)
                    and isinstance(name, NamedNode)
                    and is_class(name.value)
                ):
                    yield individual.value, name.value


def _table_types(path: Path, problems: dict[int, str]) -> Iterator[tuple[str, str]]:
    """The columns that a header names, or else the first two."""
    columns, has_begun = None, False
    for number, cells in read_rows(path):
        if not has_begun:
            if sum(map(bool, cells)) < 2:
                continue
            has_begun = True
            keys = [
                re.sub(r"[\s_]*(id|iri|uri)$|^rdf:", "", cell.lower()) or "id" for cell in cells
            ]
            named = [
                [keys.index(n) for n in names if n in keys]
                for names in (_INDIVIDUAL_COLUMNS, _CLASS_COLUMNS)
            ]
            if all(named):
                columns = named[0][0], named[1][0]
                continue
        pair = (
            [cells[n] for n in columns if n < len(cells)]
            if columns
            else [c for c in cells if c][:2]
        )
        if len(pair) == 2 and all(pair):
            yield pair[0].strip("<>"), pair[1].strip("<>")
        else:
            problems[number] = "expected an individual and its class"
