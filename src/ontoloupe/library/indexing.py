"""Building an index from an ontology file."""

from pathlib import Path

from ontoloupe.errors import FileError, LimitError
from ontoloupe.formats import Fetch
from ontoloupe.formats.imports import read_with_imports
from ontoloupe.fuzzy.links import find_links
from ontoloupe.fuzzy.walk_building import build_walk
from ontoloupe.library.array_store import save_arrays
from ontoloupe.library.catalogue import Recipe
from ontoloupe.library.fingerprints import Fingerprint
from ontoloupe.library.records import write_records
from ontoloupe.library.summary import Summary
from ontoloupe.library.text_index import write_text_index
from ontoloupe.ontology.model import Model
from ontoloupe.reasoning.inference import infer_subclasses


def build_index(
    source: Path, folder: Path, recipe: Recipe, fetch: Fetch | None
) -> tuple[Summary, list[Fingerprint]]:
    """Fill an empty folder with what `Index` opens. Also gives its sources, the main one first."""
    sources: dict[Path, Fingerprint] = {}

    def watch(path: Path) -> None:
        # Taken before the reading, so that a change meanwhile shows as one afterwards.
        try:
            sources[path] = sources.get(path) or Fingerprint.of(path)
        except OSError as error:
            raise FileError(path, error.strerror or str(error)) from error

    document = read_with_imports(source, fetch, watch)
    inferred = infer_subclasses(document, recipe.time_limit) if recipe.reason else []
    try:
        model = Model.of(document, inferred)
        walk = build_walk(model.hierarchy, find_links(model))
    except LimitError as error:
        raise LimitError(f"{source}: {error}") from None
    save_arrays(model.hierarchy, folder / "hierarchy")
    save_arrays(model.relations, folder / "relations")
    save_arrays(walk, folder / "walk")
    write_records(model, folder / "records.sqlite")
    write_text_index(model.concepts, folder / "texts")
    return Summary.of(model), list(sources.values())
