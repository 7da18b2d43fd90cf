"""Things that are costly to make, such as embeddings: each a folder, named in the catalogue."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from ontoloupe.errors import LibraryError
from ontoloupe.library.catalogue import Entry, cannot_write, open_catalogue
from ontoloupe.library.fingerprints import Fingerprint
from ontoloupe.library.locks import locked
from ontoloupe.library.saved import Shelf
from ontoloupe.ontology.limits import check_room


class Artefact(Struct, frozen=True):
    folder: str
    # What it was made from: the release, and the index's numbering of its concepts.
    release: str
    numbering: str
    details: dict[str, Any]
    # Their paths are within the folder.
    files: tuple[Fingerprint, ...] = ()


class Artefacts:
    """One kind of them, for one entry."""

    def __init__(self, home: Path, entry: Entry, kind: str) -> None:
        assert entry.build
        self._home = home
        self._entry = entry.id
        self._root = artefacts_folder(home, entry)
        self._shelf = Shelf(home, entry.id, kind)
        present = [source.sha256 for source in entry.build.sources if source.sha256]
        self.release = _digest(*present, entry.recipe.reason)
        self.numbering = _digest(self.release, entry.build.index_version, entry.build.summary)

    def all(self) -> dict[str, Artefact]:
        return self._shelf.decoded(Artefact)

    def folder(self, artefact: Artefact) -> Path:
        """Raises ValueError unless its files are as they were written."""
        folder = self._root / artefact.folder
        for file in artefact.files:
            if replace(file, path=str(folder / file.path)).now().sha256 != file.sha256:
                raise ValueError(f"{file.path} is damaged")
        return folder

    def checkpoint(self, *key: object) -> Path:
        """A file for unfinished work, which the same work on the same release finds again."""
        return self._root / f"checkpoint-{_digest(self.numbering, *key)}"

    def check_room(self, needed: int) -> None:
        check_room(needed, "This", self._home, "Choose a smaller size.")

    @contextmanager
    def writing(self, name: str, details: dict[str, Any]) -> Iterator[Path]:
        """Gives an empty folder, which replaces any artefact of that name once it is filled."""
        folder = self._root / os.urandom(6).hex()
        with self._changing():
            folder.mkdir(parents=True)
            yield folder
            files = tuple(replace(Fingerprint.of(f), path=f.name) for f in folder.iterdir())
            artefact = Artefact(folder.name, self.release, self.numbering, details, files)
            self._shelf.put({name: json.encode(artefact).decode()})

    def remove(self, name: str) -> None:
        with self._changing():
            self._shelf.delete([name])

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with locked(self._home, f"artefacts-{self._entry}"):
                # First too, since what a killed run left may be what fills the disk.
                self._sweep()
                try:
                    yield
                finally:
                    self._sweep()
        except OSError as error:
            raise cannot_write(self._home, error) from error

    def _sweep(self) -> None:
        """Delete the folders that no artefact of any kind names."""
        query = "SELECT 1 FROM work WHERE entry = ? AND instr(value, ?)"
        with suppress(LibraryError), open_catalogue(self._home) as catalogue:
            for folder in self._root.glob("*"):
                is_ours = re.fullmatch("[0-9a-f]{12}", folder.name)
                if (
                    is_ours
                    and not catalogue.db.execute(query, (self._entry, folder.name)).fetchall()
                ):
                    shutil.rmtree(folder, ignore_errors=True)


def artefacts_folder(home: Path, entry: Entry) -> Path:
    return home / "artefacts" / str(entry.id)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
