"""The library's one mutable file: which entries there are, and where each one's index is."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from ontoloupe.errors import FileError, LibraryError
from ontoloupe.formats.output import cause_of, replacing
from ontoloupe.library.fingerprints import Fingerprint
from ontoloupe.ontology.limits import REASONING_SECONDS

# Raise with a migration whenever the tables change.
FORMAT_VERSION = 1

_SCHEMA = [
    # A removed entry keeps its row, without an index, for the sake of the work saved under it.
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        path TEXT NOT NULL UNIQUE, iri TEXT, sha256 TEXT NOT NULL, recipe TEXT NOT NULL,
        build TEXT)""",
    """CREATE TABLE work (
        entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE, kind TEXT NOT NULL,
        key TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (entry, kind, key))""",
    f"PRAGMA user_version = {FORMAT_VERSION}",
]
_BUSY_SECONDS = 60
_FILE = "catalogue.sqlite"
# Saved work cannot be made again, so each change is followed by a copy.
_SPARE = "catalogue.spare"
# A file that does not answer to its schema gives the plain SQLITE_ERROR.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Build(Struct, frozen=True):
    """One index, and what it was made from."""

    folder: str
    index_version: int
    sources: list[Fingerprint]
    files: list[Fingerprint]
    # A `Summary` as JSON, kept here so that listing entries opens no index.
    summary: str


class Recipe(Struct, frozen=True):
    """How an entry was asked for, which holds for each rebuild."""

    reason: bool = False
    time_limit: float = REASONING_SECONDS
    # Whether its imports may come from the copies that --fetch-imports made.
    uses_fetched: bool = False
    url: str | None = None


class Entry(Struct, frozen=True):
    id: int
    name: str
    path: str
    iri: str | None
    sha256: str
    recipe: Recipe
    build: Build | None


class Catalogue:
    """An open connection. Whatever is changed through it is committed as a whole, or not at all.

    Paths within the library are stored relative to it, so that it can be moved or copied.
    """

    def __init__(self, db: sqlite3.Connection, home: Path) -> None:
        self.db = db
        self._home = f"{home}{os.sep}"

    def entries(self) -> list[Entry]:
        return self._select("1")

    def named(self, name: str) -> Entry | None:
        return next(iter(self._select("name = ?", name)), None)

    def at(self, path: Path) -> Entry | None:
        return next(
            iter(self._select("path IN (?, ?)", str(path), self._relative(str(path)))), None
        )

    def put(self, entry: Entry) -> Entry:
        """Insert an entry whose id is 0, or update another. Returns it as stored."""
        entry = _moved(entry, self._relative)
        build = json.encode(entry.build).decode() if entry.build else None
        self.db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
            "(name, path, iri, sha256, recipe, build) = "
            "(excluded.name, excluded.path, excluded.iri, excluded.sha256, "
            "excluded.recipe, excluded.build)",
            (
                entry.id or None,
                entry.name,
                entry.path,
                entry.iri,
                entry.sha256,
                json.encode(entry.recipe).decode(),
                build,
            ),
        )
        return self._select("name = ?", entry.name)[0]

    def delete(self, entry: Entry) -> None:
        self.db.execute("DELETE FROM entries WHERE id = ?", (entry.id,))

    def _select(self, condition: str, *values: str) -> list[Entry]:
        rows = self.db.execute(f"SELECT * FROM entries WHERE {condition} ORDER BY name", values)
        stored = [
            Entry(
                number,
                name,
                path,
                iri,
                sha256,
                json.decode(recipe, type=Recipe),
                build and json.decode(build, type=Build),
            )
            for number, name, path, iri, sha256, recipe, build in rows
        ]
        return [_moved(entry, self._absolute) for entry in stored]

    def _relative(self, path: str) -> str:
        is_inside = path.startswith(self._home)
        return path.removeprefix(self._home).replace(os.sep, "/") if is_inside else path

    def _absolute(self, path: str) -> str:
        # Path is too slow for the many files of each index.
        return os.path.join(self._home, path.replace("/", os.sep))  # noqa: PTH118


def _moved(entry: Entry, to: Callable[[str], str]) -> Entry:
    def moved(files: list[Fingerprint]) -> list[Fingerprint]:
        return [replace(file, path=to(file.path)) for file in files]

    if build := entry.build:
        build = replace(build, sources=moved(build.sources), files=moved(build.files))
    return replace(entry, path=to(entry.path), build=build)


@contextmanager
def open_catalogue(home: Path, *, write: bool = False) -> Iterator[Catalogue]:
    """With `write`, other writers wait until the block ends."""
    path = home / _FILE
    try:
        home.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None)) as db:
            db.execute("PRAGMA foreign_keys = ON")
            _prepare(db, path)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield Catalogue(db, home)
            db.execute("COMMIT")
            if write:
                # Unlike a copy of the bytes, this fails on damage rather than passing it on.
                with suppress(sqlite3.Error, FileError), replacing(home / _SPARE) as partial:
                    db.execute("VACUUM INTO ?", (str(partial),))
    except (DecodeError, UnicodeDecodeError) as error:
        raise damaged(home) from error
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) in _DAMAGE or "not decode" in str(error):
            raise damaged(home) from error
        raise LibraryError(f"Cannot use the library in {home}: {error}") from error


def cannot_write(home: Path, error: Exception) -> LibraryError:
    cause = cause_of(error) if isinstance(error, OSError) else " ".join(str(error).split())
    return LibraryError(f"Cannot write to the library in {home}: {cause}")


def damaged(home: Path) -> LibraryError:
    path, spare = home / _FILE, home / _SPARE
    if spare.is_file():
        return LibraryError(f"{path} is damaged or missing. Copy {spare} over it.")
    return LibraryError(f"{path} is damaged. Restore it from a backup, or move it away.")


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    def version() -> int:
        return int(db.execute("PRAGMA user_version").fetchone()[0])

    if version() == 0:
        db.execute("BEGIN IMMEDIATE")
        # Another process may have got there first.
        if version() == 0:
            if path.with_name(_SPARE).exists():
                raise damaged(path.parent)
            for statement in _SCHEMA:
                db.execute(statement)
            # No new entry may inherit the reviews and embeddings of a lost catalogue's.
            used = [int(f.name) for f in path.parent.glob("artefacts/*") if f.name.isdecimal()]
            db.execute("INSERT INTO sqlite_sequence VALUES ('entries', ?)", (max(used, default=0),))
        db.execute("COMMIT")
    if version() > FORMAT_VERSION:
        raise LibraryError(f"{path} was written by a newer Ontoloupe. Upgrade to open it.")
