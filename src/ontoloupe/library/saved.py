"""The user's work, kept under an entry's id so that it outlives any index."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, json

from ontoloupe.library.catalogue import damaged, open_catalogue

T = TypeVar("T")


class Shelf:
    """One kind of saved item: texts by key, in the order in which they were first put.

    Items change one at a time, so two tabs or processes do not undo each other's work.
    """

    def __init__(self, home: Path, entry: int, kind: str) -> None:
        self._home = home
        self._where = entry, kind

    def items(self) -> dict[str, str]:
        with open_catalogue(self._home) as catalogue:
            query = "SELECT key, value FROM work WHERE entry = ? AND kind = ? ORDER BY rowid"
            return dict(catalogue.db.execute(query, self._where))

    def decoded(self, kind: type[T]) -> dict[str, T]:
        """The items of a shelf of JSON."""
        try:
            return {key: json.decode(text, type=kind) for key, text in self.items().items()}
        except DecodeError as error:
            raise damaged(self._home) from error

    def put(self, items: Mapping[str, str]) -> None:
        with open_catalogue(self._home, write=True) as catalogue:
            catalogue.db.executemany(
                "INSERT INTO work VALUES (?, ?, ?, ?) "
                "ON CONFLICT (entry, kind, key) DO UPDATE SET value = excluded.value",
                [(*self._where, key, value) for key, value in items.items()],
            )

    def delete(self, keys: Iterable[str]) -> None:
        with open_catalogue(self._home, write=True) as catalogue:
            catalogue.db.executemany(
                "DELETE FROM work WHERE entry = ? AND kind = ? AND key = ?",
                [(*self._where, key) for key in keys],
            )
