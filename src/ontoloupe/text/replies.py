"""The replies that an endpoint has given, kept so that no request is paid for twice."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ontoloupe.errors import FileError

_BUSY_SECONDS = 60


class Replies:
    """Keys are hashes, so the file holds neither the address nor the questions."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM replies").fetchall()[0][0])

    def get(self, key: bytes) -> bytes | None:
        rows = self._db.execute("SELECT reply FROM replies WHERE key = ?", (key,)).fetchall()
        return rows[0][0] if rows else None

    def put(self, replies: Iterable[tuple[bytes, bytes]]) -> None:
        with self._db:
            self._db.executemany("INSERT OR REPLACE INTO replies VALUES (?, ?)", replies)


@contextmanager
def opened(path: Path | None) -> Iterator[Replies]:
    """Several processes may have one file open. Without a path, nothing is kept."""
    try:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path or ":memory:", timeout=_BUSY_SECONDS)) as db:
            db.execute("CREATE TABLE IF NOT EXISTS replies (key BLOB PRIMARY KEY, reply BLOB)")
            yield Replies(db)
    except (sqlite3.Error, FileExistsError, NotADirectoryError, PermissionError) as error:
        raise FileError(path or "", f"cannot be used as the cache of replies: {error}") from error
