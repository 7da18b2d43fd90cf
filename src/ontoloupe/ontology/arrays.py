"""Array types, and the few operations on ragged rows that NumPy lacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Indices = NDArray[np.integer[Any]]
Vector = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """The runs `start, start + 1, ...` of the given lengths, end to end."""
    if len(starts) == 1:
        # Most concepts are leaves, so most queries ask for this.
        return np.arange(starts[0], starts[0] + lengths[0], dtype=np.intp)
    ends = lengths.cumsum()
    total = int(ends[-1]) if len(ends) else 0
    runs: Indices = (starts - (ends - lengths)).repeat(lengths) + np.arange(total)
    return runs


def blocks(costs: NDArray[Any], budget: float) -> Iterator[slice]:
    """Consecutive slices that each cost about `budget`, to bound the memory of a large product."""
    spent = np.cumsum(costs, dtype=np.float64)
    start = 0
    while start < len(costs):
        before = spent[start - 1] if start else 0
        stop = max(start + 1, int(np.searchsorted(spent, before + budget, side="right")))
        yield slice(start, stop)
        start = stop


def firsts(ordered: Indices) -> Mask:
    """Marks the first of each run of equal values."""
    mask = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=mask[1:])
    return mask


def distinct(values: Indices) -> Indices:
    """The values in order, each once. Sorting is many times quicker than `np.unique`'s hashing."""
    ordered = np.sort(values)
    return ordered[firsts(ordered)]


@dataclass(frozen=True)
class Adjacency:
    """For each row, a sorted list of columns: a sparse matrix without values."""

    indptr: Indices
    indices: Indices

    @classmethod
    def from_pairs(cls, rows: Indices, columns: Indices, size: int) -> Self:
        """The adjacency of `size` rows that holds each (row, column) pair once."""
        keys = distinct(rows.astype(np.int64) << 32 | columns)
        indptr = np.searchsorted(keys, np.arange(size + 1, dtype=np.int64) << 32)
        return cls(indptr.astype(np.int32), (keys & 0xFFFFFFFF).astype(np.int32))

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def __getitem__(self, row: int) -> Indices:
        return self.indices[self.indptr[row] : self.indptr[row + 1]]

    def lengths(self) -> Indices:
        return np.diff(self.indptr)

    def rows(self) -> Indices:
        """The row of each entry."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths())

    def positions(self, rows: Indices) -> tuple[Indices, Indices]:
        """Where the entries of the given rows lie, and how many each row has."""
        starts = self.indptr[rows]
        lengths = self.indptr[rows + 1] - starts
        return ranges(starts, lengths), lengths

    def gather(self, rows: Indices) -> Indices:
        """The entries of the given rows, end to end."""
        return self.indices[self.positions(rows)[0]]

    def transposed(self) -> "Adjacency":
        return Adjacency.from_pairs(self.indices, self.rows(), len(self))

    def matrix(self, values: Vector | None = None) -> "csr_array":
        """The square SciPy matrix with these entries, which are ones unless given."""
        from scipy.sparse import csr_array

        data = np.ones(len(self.indices)) if values is None else values
        return csr_array((data, self.indices, self.indptr), shape=(len(self), len(self)))
