"""Reads an ontology file in whichever syntax its content shows."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from ontoloupe import progress
from ontoloupe.errors import LimitError
from ontoloupe.formats.detection import detect_syntax
from ontoloupe.formats.skos import concepts_to_classes
from ontoloupe.formats.text import read_bytes
from ontoloupe.ontology.document import Document

# Each module has `read(content, path)`, and is imported only when a file needs it.
_READERS = {
    "OBO": "ontoloupe.formats.obo.reader",
    "RDF/XML": "ontoloupe.formats.rdf.rdfxml",
    "Turtle": "ontoloupe.formats.rdf.turtle",
    "N-Triples or N-Quads": "ontoloupe.formats.rdf.lines",
    "JSON-LD": "ontoloupe.formats.rdf.jsonld",
    "OBO Graphs JSON": "ontoloupe.formats.obographs.reader",
    "OWL functional syntax": "ontoloupe.formats.owl.functional",
    "OWL/XML": "ontoloupe.formats.owl.owlxml",
    "Manchester syntax": "ontoloupe.formats.owl.manchester",
}


def read_document(path: Path, fetch: Callable[[str], Path] | None = None) -> Document:
    """What one file states. Its imports are listed, not followed.

    Nothing is fetched, unless `fetch` is there to give a local copy of a remote JSON-LD context.
    """
    progress.report(f"Reading {path.name}")
    content = read_bytes(path)
    syntax = detect_syntax(content, path, _READERS)
    reader = import_module(_READERS[syntax])
    options = {"fetch": fetch} if syntax == "JSON-LD" else {}
    try:
        with _collector_paused():
            document: Document = reader.read(content, path, **options)
            concepts_to_classes(document)
    except RecursionError as error:
        raise LimitError(f"{path}: an expression is nested too deeply") from error
    return document


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes millions of objects and no garbage, so looking for cycles is wasted time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This moves the new objects to the oldest generation without walking through them.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
