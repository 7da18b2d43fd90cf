"""Long work on an entry, as calls that another process can be given. Each returns a name."""

from pathlib import Path
from typing import Any

from ontoloupe.api.ontology import Ontology
from ontoloupe.library.library import Library


def refresh(entry: str) -> str:
    """Rebuild an entry's index if it is stale."""
    return _open(entry).name


def build_embedding(entry: str, **order: Any) -> str:
    return _open(entry).embeddings.build(**order).name


def import_embedding(entry: str, path: Path) -> str:
    return _open(entry).embeddings.import_file(path).name


def _open(entry: str) -> Ontology:
    """Unlike `ontoloupe.open`, this takes no name for a path."""
    library = Library()
    return Ontology(library, *library.open_entry(library.named(entry)))
