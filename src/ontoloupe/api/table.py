"""What every result has in common: it is a sequence, and it is a table."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

from ontoloupe.formats import File, tables
from ontoloupe.formats.output import write_text

T = TypeVar("T")
Record = dict[str, Any]


class Table(Sequence[T], Generic[T]):
    """`pandas.DataFrame(table.records())` makes a data frame, and a notebook shows a table."""

    columns: Sequence[str]

    def __init__(self, items: Sequence[T]) -> None:
        self._items = items

    def records(self) -> list[Record]:
        """One flat dictionary a row."""
        return [{column: getattr(item, column) for column in self.columns} for item in self]

    def write(self, path: File) -> None:
        """Write the rows as TSV or, unless the name ends in `.tsv`, as CSV."""
        delimiter = tables.delimiter_for(Path(path))
        write_text(Path(path), tables.delimited(self.columns, self.records(), delimiter))

    @overload
    def __getitem__(self, place: int) -> T: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[T]: ...
    def __getitem__(self, place: int | slice) -> T | Sequence[T]:
        return self._items[place]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return tables.plain_table([c for c in self.columns if c != "iri"], self.records())

    def _repr_html_(self) -> str:
        return tables.html_table(self.columns, self.records())
