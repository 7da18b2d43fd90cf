"""Things that are costly to make, such as embeddings: each a folder, named in the catalogue."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct, json

from ontoloupe.errors import LibraryError, LimitError
from ontoloupe.library.catalogue import Entry
from ontoloupe.library.saved import Shelf


class Artefact(Struct, frozen=True):
    folder: str
    # What it was made from: the release, and the index's numbering of its concepts.
    release: str
    numbering: str
    details: dict[str, Any]


class Artefacts:
    """One kind of them, for one entry."""

    def __init__(self, home: Path, entry: Entry, kind: str) -> None:
        assert entry.build
        self._root = artefacts_folder(home, entry)
        self._shelf = Shelf(home, entry.id, kind)
        present = [source.sha256 for source in entry.build.sources if source.sha256]
        self.release = _digest(*present, entry.recipe.reason)
        self.numbering = _digest(self.release, entry.build.index_version, entry.build.summary)

    def all(self) -> dict[str, Artefact]:
        return {
            name: json.decode(text, type=Artefact) for name, text in self._shelf.items().items()
        }

    def folder(self, artefact: Artefact) -> Path:
        return self._root / artefact.folder

    def checkpoint(self, *key: object) -> Path:
        """A file for unfinished work, which the same work on the same release finds again."""
        self._root.mkdir(parents=True, exist_ok=True)
        return self._root / f"checkpoint-{_digest(self.numbering, *key)}"

    def check_room(self, needed: int) -> None:
        import psutil

        free = {
            "memory": psutil.virtual_memory().available,
            "disk": shutil.disk_usage(self._root.parents[1]).free,
        }
        for what, available in free.items():
            if needed > available:
                raise LimitError(
                    f"This would take about {needed / 1e9:,.1f} GB of {what}, and "
                    f"{available / 1e9:,.1f} GB is free. Choose a smaller size."
                )

    @contextmanager
    def writing(self, name: str, details: dict[str, Any]) -> Iterator[Path]:
        """Gives an empty folder, which replaces any artefact of that name once it is filled."""
        artefact = Artefact(os.urandom(6).hex(), self.release, self.numbering, details)
        folder = self.folder(artefact)
        # Until the catalogue names the new folder, that is the one to delete.
        unwanted: Artefact | None = artefact
        try:
            folder.mkdir(parents=True)
            yield folder
            old = self.all().get(name)
            self._shelf.put({name: json.encode(artefact).decode()})
            unwanted = old
        except OSError as error:
            raise LibraryError(f"Cannot write to the library: {error.strerror or error}") from error
        finally:
            if unwanted:
                shutil.rmtree(self.folder(unwanted), ignore_errors=True)

    def remove(self, name: str) -> None:
        artefact = self.all()[name]
        self._shelf.delete([name])
        shutil.rmtree(self.folder(artefact), ignore_errors=True)


def artefacts_folder(home: Path, entry: Entry) -> Path:
    return home / "artefacts" / str(entry.id)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
