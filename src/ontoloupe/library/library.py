"""Adding, opening and removing entries.

An index is built in a new folder, and becomes an entry's only when one transaction of the
catalogue names it. So a build that fails or is killed changes nothing, and its folder is swept up.
"""

import hashlib
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import json
from msgspec.structs import replace

from ontoloupe.errors import FileError, LibraryError, SourceNotFoundError, warn
from ontoloupe.formats import File
from ontoloupe.formats.output import sweep_partials
from ontoloupe.library.artefacts import artefacts_folder
from ontoloupe.library.catalogue import Build, Entry, Recipe, cannot_write, open_catalogue
from ontoloupe.library.copies import Copies
from ontoloupe.library.fingerprints import Fingerprint
from ontoloupe.library.locks import locked
from ontoloupe.library.naming import check_name, entry_for

if TYPE_CHECKING:
    from ontoloupe.library.index import Index

# Raise whenever an index would come out differently. Older ones are then rebuilt.
INDEX_VERSION = 1


class Library:
    def __init__(self) -> None:
        from platformdirs import user_data_path

        home = os.environ.get("ONTOLOUPE_HOME") or user_data_path("ontoloupe", appauthor=False)
        self.home = Path(home).expanduser().resolve()
        self.copies = Copies(self.home)
        self._indexes = self.home / "indexes"

    def entries(self) -> list[Entry]:
        with open_catalogue(self.home) as catalogue:
            return [entry for entry in catalogue.entries() if entry.build]

    def open(self, source: File) -> tuple[Entry, "Index"]:
        """A file's or a named entry's index, built first if it is missing, stale or damaged."""
        path = Path(source).expanduser()
        if os.path.isfile(path):  # noqa: PTH113 - unlike Path's, it accepts any text
            return self.add(path)
        try:
            entry = self.named(os.fspath(source))
        except SourceNotFoundError:
            what = "is a folder" if os.path.isdir(path) else "is not a file"  # noqa: PTH112
            raise self._unknown(f"{source} {what}, nor a name in the library.") from None
        return self.open_entry(entry)

    def open_entry(self, entry: Entry) -> tuple[Entry, "Index"]:
        if opened := self.open_if_sound(entry):
            return opened
        if not Path(entry.path).is_file():
            raise LibraryError(
                f"The index of {entry.name!r} must be rebuilt, but {entry.path} is gone. "
                "Add the file again from where it is now."
            )
        return self.add(Path(entry.path))

    def named(self, name: str, *, or_removed: bool = False) -> Entry:
        with open_catalogue(self.home) as catalogue:
            entries = [entry for entry in catalogue.entries() if entry.build or or_removed]
        for entry in entries:
            if entry.name.casefold() == name.casefold():
                return entry
        raise self._unknown(f"{name} is not a name in the library.")

    def _unknown(self, message: str) -> SourceNotFoundError:
        names = ", ".join(entry.name for entry in self.entries())
        return SourceNotFoundError(message + (f" It has: {names}." if names else ""))

    def without_paths(self, message: str) -> str:
        """A message for someone who is not to learn where this machine keeps its files."""
        folders = {self.home}
        with suppress(LibraryError, OSError):
            with open_catalogue(self.home) as catalogue:
                folders |= {Path(entry.path).parent for entry in catalogue.entries()}
            folders |= set(self.copies.folder.iterdir())
        for folder in sorted(folders - {Path(self.home.anchor)}, reverse=True):
            message = message.replace(f"{folder.as_uri()}/", "").replace(f"{folder}{os.sep}", "")
        return message.replace(str(self.home), "its folder")

    def add(
        self, path: Path, name: str | None = None, *, fetch: bool = False, **changes: Any
    ) -> tuple[Entry, "Index"]:
        """`changes` alter the entry's recipe. Only with `fetch` is anything downloaded."""
        if name is not None:
            check_name(name)
        path = path.expanduser().resolve()
        if not os.path.isfile(path):  # noqa: PTH113
            what = "is a folder" if os.path.isdir(path) else "is not a file"  # noqa: PTH112
            raise SourceNotFoundError(f"{path} {what}.")
        with open_catalogue(self.home) as catalogue:
            old = catalogue.at(path) or catalogue.named(name or "")
        recipe = replace(old.recipe if old else Recipe(), **changes)
        recipe = replace(recipe, uses_fetched=recipe.uses_fetched or fetch)
        is_same = old is None or (recipe.reason == old.recipe.reason and not fetch)
        if is_same and (opened := self._open_at(path, name)):
            return opened
        try:
            with locked(self.home, _key(path)):
                # Whoever held the lock may have built it.
                opened = self._open_at(path, name) if is_same else None
                return opened or self._build(path, name, recipe, fetch)
        except (OSError, sqlite3.OperationalError) as error:
            raise cannot_write(self.home, error) from error
        except ValueError as error:
            # Tantivy has no class of its own for a failure of the disk.
            if not re.search("(?i)os error|io ?error|writer was killed", str(error)):
                raise
            raise cannot_write(self.home, error) from error
        finally:
            self.sweep()

    def add_copy(
        self, path: Path, shown_as: str, name: str | None, **options: Any
    ) -> tuple[Entry, "Index"]:
        """Add one of the library's own copies, and delete the one that it replaces or itself."""
        replaced = [Path(entry.path) for entry in self.entries() if entry.name == name]
        try:
            return self.add(path, name, **options)
        except FileError as error:
            where = shown_as if error.path == path else error.path
            raise FileError(where, error.cause, error.line) from None
        finally:
            for copy in (path, *replaced):
                self.copies.discard(copy)

    def add_url(self, url: str, name: str | None, **options: Any) -> tuple[Entry, "Index"]:
        """Download and add an ontology. One that came from the same address is replaced."""
        earlier = [entry.name for entry in self.entries() if entry.recipe.url == url]
        try:
            path = self.copies.download(url)
        except OSError as error:
            raise cannot_write(self.home, error) from error
        return self.add_copy(path, url, name or next(iter(earlier), None), url=url, **options)

    def remove(self, name: str, *, purge: bool) -> Entry:
        entry = self.named(name, or_removed=purge)
        with open_catalogue(self.home, write=True) as catalogue:
            if purge:
                catalogue.delete(entry)
            else:
                catalogue.put(replace(entry, build=None))
        if purge:
            shutil.rmtree(artefacts_folder(self.home, entry), ignore_errors=True)
        self.sweep()
        self.copies.discard(Path(entry.path))
        return entry

    def _open_at(self, path: Path, name: str | None) -> tuple[Entry, "Index"] | None:
        with open_catalogue(self.home) as catalogue:
            entry = catalogue.at(path)
        opened = self.open_if_sound(entry) if entry else None
        if opened and name not in (None, opened[0].name):
            entry = opened[0]
            with open_catalogue(self.home, write=True) as catalogue:
                _, name = entry_for(catalogue, path, entry.sha256, entry.iri, name)
                return catalogue.put(replace(entry, name=name)), opened[1]
        return opened

    def open_if_sound(self, entry: Entry) -> tuple[Entry, "Index"] | None:
        """The entry's index, unless it would have to be built first."""
        from ontoloupe.library.index import Index

        build = entry.build
        if not build or build.index_version != INDEX_VERSION:
            return None
        try:
            # Without its file an entry cannot be rebuilt, so its index is the best there is.
            has_file = Path(entry.path).is_file()
            sources = [old.now() if has_file else old for old in build.sources]
            files = [old.now() for old in build.files]
            before, after = build.sources + build.files, sources + files
            if [old.sha256 for old in before] != [new.sha256 for new in after]:
                return None
            index = Index(self._indexes / build.folder)
        except (OSError, ValueError):
            return None
        if before != after:
            self._restamp(entry, replace(build, sources=sources, files=files))
        return entry, index

    def _restamp(self, entry: Entry, build: Build) -> None:
        """Note that files were touched but not changed, to spare hashing them next time."""
        with suppress(LibraryError), open_catalogue(self.home, write=True) as catalogue:
            if catalogue.named(entry.name) == entry:
                catalogue.put(replace(entry, build=build))

    def _build(
        self, path: Path, name: str | None, recipe: Recipe, fetch: bool
    ) -> tuple[Entry, "Index"]:
        from ontoloupe.library.index import Index
        from ontoloupe.library.indexing import build_index

        folder = self._indexes / f"{_key(path)}-{os.urandom(6).hex()}"
        folder.mkdir(parents=True)
        fetcher = self.copies.fetch_import if fetch else self.copies.fetched_import
        summary, sources = build_index(
            path, folder, recipe, fetcher if recipe.uses_fetched else None
        )
        # Tantivy keeps these to their owner, but a library may be shared.
        for file in folder.rglob("*.json"):
            file.chmod(folder.stat().st_mode & 0o666)
        files = [Fingerprint.of(file) for file in sorted(folder.rglob("[!.]*")) if file.is_file()]
        build = Build(folder.name, INDEX_VERSION, sources, files, json.encode(summary).decode())
        index, sha256 = Index(folder), str(sources[0].sha256)
        with open_catalogue(self.home, write=True) as catalogue:
            number, name = entry_for(catalogue, path, sha256, summary.iri, name, recipe.url)
            entry = catalogue.put(
                Entry(number, name, str(path), summary.iri, sha256, recipe, build)
            )
        for warning in summary.warnings:
            warn(warning)
        return entry, index

    @contextmanager
    def editing(self, path: Path) -> Iterator[None]:
        """Keep other writers of a file of decisions out, from its reading to its writing."""
        with ExitStack() as held:
            # Where the library is read-only, the file is still the user's to write.
            with suppress(OSError):
                held.enter_context(locked(self.home, f"edit-{_key(path.resolve())}"))
            yield

    def sweep(self) -> None:
        """Delete the folders that no entry names and no build is filling."""
        sweep_partials(self.copies.folder)
        with suppress(OSError, LibraryError):
            for folder in set(self._indexes.iterdir()) - self._folders_in_use():
                with locked(self.home, folder.name.partition("-")[0], wait=False) as idle:
                    if idle and folder not in self._folders_in_use():
                        shutil.rmtree(folder, ignore_errors=True)

    def _folders_in_use(self) -> set[Path]:
        return {self._indexes / entry.build.folder for entry in self.entries() if entry.build}


def _key(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
