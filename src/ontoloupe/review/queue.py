"""A file's items in memory. The file is their one home: a change that is not in it was not made."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from ontoloupe.errors import FileError, SourceNotFoundError
from ontoloupe.formats import sssom, suggestions
from ontoloupe.formats.sheets import Cells, read_sheet
from ontoloupe.ontology.mappings import meaning_of
from ontoloupe.review.items import Item
from ontoloupe.review.ledgers import AxiomLedger, Ledger, MappingLedger

_MOST_UNDONE = 500
_GONE = "That item is no longer in the file."


def read_ledger(path: Path) -> Ledger:
    sheet = read_sheet(path, sssom.LAYOUT, suggestions.LAYOUT)
    if not sheet.columns:
        raise FileError(path, "it holds no table of suggestions or mappings")
    is_sssom = set(sssom.LAYOUT) <= set(sheet.columns)
    return MappingLedger(sheet) if is_sssom else AxiomLedger(sheet)


class Change:
    """Edits to some items' rows, and what each had before. `token` is for undoing them."""

    def __init__(self, queue: "Queue") -> None:
        self._queue = queue
        self.before: dict[str, list[Cells]] = {}
        self.after: dict[str, list[Cells]] = {}
        self.token = secrets.token_hex(8)

    def rows(self, key: str) -> list[Cells]:
        """The item's rows, to edit. A file may repeat one."""
        if not self._queue.rows.get(key):
            raise SourceNotFoundError(_GONE)
        return self._noted(key)

    def _noted(self, key: str) -> list[Cells]:
        rows = self._queue.rows.setdefault(key, [])
        self.before.setdefault(key, [dict(row) for row in rows])
        return rows

    def add(self, row: Cells) -> str:
        """Append a row unless its item is there already. Gives the item's key."""
        item = self._queue.ledger.item(row)
        assert item
        if not (rows := self._noted(item.key)):
            rows.append(row)
            self._queue.ledger.sheet.rows.append(row)
        return item.key


class Queue:
    """`complete` fills in what the file leaves out of an item. Threads may share a queue."""

    def __init__(
        self,
        path: Path,
        editing: Callable[[Path], AbstractContextManager[None]],
        complete: Callable[[Item], None],
    ) -> None:
        self.path = path
        self._editing = editing
        self._complete = complete
        self._lock = threading.RLock()
        self._seen: object = None
        self._revised: dict[str, float] = {}
        self._changes: dict[str, Change] = {}
        self._items: dict[str, Item] = {}
        self.rows: dict[str, list[Cells]] = {}
        self.ledger: Ledger

    def items(self) -> list[Item]:
        """As the file has them now, whoever wrote it last."""
        with self._lock:
            self._catch_up()
            return list(self._items.values())

    def __getitem__(self, key: str) -> Item:
        with self._lock:
            self._catch_up()
            if key not in self._items:
                raise SourceNotFoundError(_GONE)
            return self._items[key]

    def revise(self, scores: dict[str, float]) -> None:
        """These scores stand in for the file's, which stay as they were proposed."""
        with self._lock:
            self._revised = scores
            for key, item in self._items.items():
                item.score = scores.get(key, item.proposed)

    @contextmanager
    def changing(self) -> Iterator[Change]:
        with self._lock, self._editing(self.path):
            self._catch_up()
            change, seen = Change(self), self._seen
            # If anything fails from here on, what is in memory is not trusted again.
            self._seen = None
            yield change
            if change.before:
                rows = [row for key in change.before for row in self.rows[key]]
                self.ledger.sheet.add_columns(*(name for row in rows for name in row if row[name]))
                # A spreadsheet takes no lock.
                if self._stamp() != seen:
                    raise FileError(self.path, "another program has just saved it. Try again.")
                self.ledger.sheet.write(self.path)
                seen = self._stamp()
                change.after = {key: [dict(row) for row in self.rows[key]] for key in change.before}
                self._take_up(list(change.before))
                self._changes = dict(
                    [*self._changes.items(), (change.token, change)][-_MOST_UNDONE:]
                )
            self._seen = seen

    def undo(self, token: str) -> list[str]:
        """Restore the rows of a change, but for those that were changed again. Gives their keys."""
        with self.changing() as change:
            if (done := self._changes.get(token)) is None:
                raise SourceNotFoundError(
                    "That change can no longer be undone. Decide again instead."
                )
            gone = set()
            for key, before in done.before.items():
                if done.after[key] and _filled(self.rows.get(key, [])) == _filled(done.after[key]):
                    rows = change.rows(key)
                    for row, old in zip(rows, before, strict=False):
                        row.clear()
                        row.update(old)
                    gone |= set(map(id, rows[len(before) :]))
                    del rows[len(before) :]
            sheet = self.ledger.sheet
            sheet.rows = [row for row in sheet.rows if id(row) not in gone]
        return list(change.before)

    def _stamp(self) -> object:
        try:
            status = self.path.stat()
        except OSError as error:
            raise FileError(self.path, error.strerror or str(error)) from error
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def _catch_up(self) -> None:
        if (stamp := self._stamp()) == self._seen:
            return
        self._seen = None
        self.ledger, self.rows, self._items = read_ledger(self.path), {}, {}
        for row in self.ledger.sheet.rows:
            if item := self.ledger.item(row):
                self.rows.setdefault(item.key, []).append(row)
                self._keep(item)
        self._take_up([])
        self._seen = stamp

    def _keep(self, item: Item) -> None:
        """Of an item's rows, a decided one counts."""
        if item.key not in self._items or item.is_decided or len(self.rows[item.key]) == 1:
            self._complete(item)
            item.score = self._revised.get(item.key, item.proposed)
            self._items[item.key] = item

    def _take_up(self, keys: list[str]) -> None:
        for key in keys:
            if len(self.rows[key]) != 1:
                self._items.pop(key, None)
            for row in self.rows[key]:
                if item := self.ledger.item(row):
                    self._keep(item)
        placements = [item for item in self._items.values() if meaning_of(item.type) == "under"]
        placed = {item.subject for item in placements if item.status == "accepted"}
        for item in placements:
            if not item.is_decided:
                item.status = "superseded" if item.subject in placed else "open"


def _filled(rows: list[Cells]) -> list[Cells]:
    return [{name: text for name, text in row.items() if text} for row in rows]
