"""Which entry a file belongs to, and what a new entry is called."""

import re
from pathlib import Path

from ontoloupe.errors import LibraryError, OptionError
from ontoloupe.library.catalogue import Catalogue, Entry

_NAME = re.compile(r"\w[\w .+-]{0,99}")


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise OptionError(
            f"{name!r} cannot be a name. Use up to 100 letters, digits, spaces and . _ + -, "
            "starting with a letter or digit."
        )


def entry_for(
    catalogue: Catalogue,
    path: Path,
    sha256: str,
    iri: str | None,
    name: str | None,
    url: str | None = None,
) -> tuple[int, str]:
    """The id (0 for a new entry) and the name under which a file is to be stored."""

    def same_ontology(entry: Entry) -> bool:
        same_origin = url is not None and entry.recipe.url == url
        return same_origin or entry.sha256 == sha256 or (iri is not None and entry.iri == iri)

    at_path = catalogue.at(path)
    namesake = catalogue.named(name) if name else None
    if namesake and namesake != at_path:
        if at_path:
            raise LibraryError(
                f"{path} is the entry {at_path.name!r} already, and {name!r} is another. "
                f"Free one of them with: ontoloupe remove --purge NAME"
            )
        if not same_ontology(namesake):
            raise LibraryError(
                f"The name {name!r} belongs to another ontology, {namesake.path}. Choose another "
                f"name, or free it with: ontoloupe remove --purge {namesake.name}"
            )
    # An entry that was removed, or whose file is gone, is taken over by the same ontology.
    orphans = [
        entry
        for entry in catalogue.entries()
        if same_ontology(entry) and (entry.build is None or not Path(entry.path).exists())
    ]
    orphans.sort(key=lambda entry: entry.sha256 != sha256)
    if entry := at_path or namesake or next(iter(orphans), None):
        return entry.id, name or entry.name
    return 0, name or _free_name(catalogue, path)


def _free_name(catalogue: Catalogue, path: Path) -> str:
    stem = Path(path.name.removesuffix(".gz")).stem
    stem = re.sub(r"[^\w.+-]+", "-", stem).strip(".+-")[:90] or "ontology"
    name, number = stem, 1
    while catalogue.named(name):
        number += 1
        name = f"{stem}-{number}"
    return name
