"""A matrix whose rows are runs of equal values, and its product with a vector.

A row has few distinct values. The columns that hold one of them are a level set, which is made of
spans of adjacent columns, which are tiled by windows of 2^k columns. Rows share most of these, and
a product sums the vector over each only once.

Differences of cumulative sums would total a span more simply, but they cancel: tiny values after
large ones would come out as noise. Here nothing is ever subtracted.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.ontology.arrays import Adjacency, Indices, Vector, blocks, distinct, firsts

_BLOCK_RUNS = 1 << 18


@dataclass(frozen=True)
class Runs:
    # Each row's level sets, and its value on each.
    sets: Adjacency
    values: Vector
    # Each level set's spans, which are numbered from left to right.
    spans: Adjacency
    # Each span's length, and its windows as places in `_window_sums`.
    lengths: Indices
    windows: Adjacency

    @classmethod
    def from_changes(cls, changes: csr_array, width: int) -> Self:
        """From a matrix with an entry wherever a run starts, and so in all of column 0."""
        span_of, starts, lengths = _spans(changes.indices, width)
        sets, values, spans = _level_sets(Adjacency(changes.indptr, span_of), changes.data)
        return cls(sets, values, spans, lengths, _tiling(starts, lengths, width))

    def row(self, row: int) -> Vector:
        entries, counts = self.spans.positions(self.sets[row])
        values = np.repeat(self.values[self.sets.indptr[row] : self.sets.indptr[row + 1]], counts)
        spans = self.spans.indices[entries]
        order = np.argsort(spans)
        return np.repeat(values[order], self.lengths[spans[order]])


class RunProduct:
    """Multiplies `runs`, which has `width` columns, by vectors."""

    def __init__(self, runs: Runs, width: int) -> None:
        self._factors = (
            sparse(runs.windows, width.bit_length() * width),
            sparse(runs.spans, len(runs.windows)),
            sparse(runs.sets, len(runs.spans), runs.values),
        )

    def __call__(self, vector: Vector) -> Vector:
        sums = _window_sums(vector)
        for factor in self._factors:
            sums = factor @ sums
        return sums


def sparse(entries: Adjacency, width: int, values: Vector | None = None) -> "csr_array[np.float64]":
    """The SciPy matrix of this width with these entries, which are ones unless given."""
    data = np.ones(len(entries.indices)) if values is None else values
    return csr_array((data, entries.indices, entries.indptr), (len(entries), width))


def bounds_of(lengths: Indices) -> Indices:
    """An `indptr`, narrow if it can be, since SciPy would widen the indices to match it."""
    bounds = np.cumulative_sum(lengths, dtype=np.int64, include_initial=True)
    return bounds.astype(np.int32) if bounds[-1] < 2**31 else bounds


def _spans(starts: Indices, width: int) -> tuple[Indices, Indices, Indices]:
    """The span of each run, then the start and the length of each distinct span."""
    stops = np.roll(starts, -1)
    stops[stops == 0] = width
    keys = starts.astype(np.int64) << 32 | (stops - starts)
    shared = distinct(keys)
    return np.searchsorted(shared, keys).astype(np.int32), shared >> 32, shared & 0xFFFFFFFF


def _level_sets(runs: Adjacency, run_values: Vector) -> tuple[Adjacency, Vector, Adjacency]:
    """Groups each row's runs by value, giving the `sets`, `values` and `spans` of `Runs`."""
    number_of: dict[bytes, int] = {}
    sets, values, counts = [], [], []
    for part in blocks(runs.lengths(), _BLOCK_RUNS):
        entries, lengths = runs.positions(np.arange(part.start, part.stop))
        rows = np.repeat(np.arange(len(lengths)), lengths)
        entries = entries[np.lexsort((run_values[entries], rows))]
        ordered = run_values[entries]
        starts = np.flatnonzero(firsts(rows) | (ordered != np.roll(ordered, 1)))
        sets.append(_numbered(runs.indices[entries], starts, number_of))
        values.append(ordered[starts])
        counts.append(np.bincount(rows[starts]))
    sizes = np.array([len(packed) for packed in number_of]) // runs.indices.itemsize
    spans = Adjacency(bounds_of(sizes), np.frombuffer(b"".join(number_of), runs.indices.dtype))
    by_row = Adjacency(bounds_of(np.concatenate(counts)), np.concatenate(sets))
    return by_row, np.concatenate(values), spans


def _numbered(spans: Indices, starts: Indices, number_of: dict[bytes, int]) -> Indices:
    """The number of each set of spans, with new sets added to `number_of`."""
    packed = spans.tobytes()
    bounds = pairwise([*(starts * spans.itemsize).tolist(), len(packed)])
    numbers = [number_of.setdefault(packed[start:stop], len(number_of)) for start, stop in bounds]
    return np.array(numbers, dtype=np.int32)


def _window_sums(vector: Vector) -> Vector:
    """At `level * len(vector) + start`, the sum of the 2^level values from `start` on."""
    sums = np.zeros((len(vector).bit_length(), len(vector)))
    sums[0] = vector
    for level in range(len(sums) - 1):
        half = 1 << level
        np.add(sums[level, :-half], sums[level, half:], out=sums[level + 1, :-half])
    return sums.ravel()


def _tiling(starts: Indices, lengths: Indices, width: int) -> Adjacency:
    """For each span, one window for each bit of its length."""
    spans, windows = [], []
    for level in range(width.bit_length()):
        using = np.flatnonzero(lengths >> level & 1)
        spans.append(using)
        windows.append(level * width + starts[using] + lengths[using] % (1 << level))
    return Adjacency.from_pairs(np.concatenate(spans), np.concatenate(windows), len(starts))
