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


def prepare_curation(entry: str) -> str:
    _open(entry).axioms.prepare()
    return entry


def curate(entry: str, task: str, *arguments: object) -> str:
    """`task` is a call of `Runs`."""
    review: str = getattr(_open(entry).reviews, task)(*arguments)
    return review


def align(entry: str, target: str, task: str, model: bool) -> str:
    runs = _open(entry).reviews
    return runs.place(_open(target)) if task == "place" else runs.align(_open(target), model=model)


def merge(path: Path, source: str, target: str, add: bool) -> str:
    from ontoloupe.api.reviewing.review import Review

    merged = Review(path, "mappings", _open(source), _open(target)).merged
    return merged.add() if add else merged.make().summary


def _open(entry: str) -> Ontology:
    """Unlike `ontoloupe.open`, this takes no name for a path."""
    library = Library()
    return Ontology(library, *library.open_entry(library.named(entry)))
