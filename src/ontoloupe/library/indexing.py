"""Building an index from an ontology file."""

from pathlib import Path

from ontoloupe.errors import LimitError
from ontoloupe.formats.reading import read_document
from ontoloupe.fuzzy.links import find_links
from ontoloupe.fuzzy.walk_building import build_walk
from ontoloupe.library.array_store import save_arrays
from ontoloupe.library.records import write_records
from ontoloupe.library.summary import Summary
from ontoloupe.library.text_index import write_text_index
from ontoloupe.ontology.model import Model


def build_index(source: Path, folder: Path) -> Summary:
    """Fill an empty folder with what `Index` opens."""
    try:
        model = Model.of(read_document(source))
        walk = build_walk(model.hierarchy, find_links(model))
    except LimitError as error:
        raise LimitError(f"{source}: {error}") from None
    save_arrays(model.hierarchy, folder / "hierarchy")
    save_arrays(model.relations, folder / "relations")
    save_arrays(walk, folder / "walk")
    write_records(model, folder / "records.sqlite")
    write_text_index(model.concepts, folder / "texts")
    return Summary.of(model)
