"""A matrix whose rows are runs of equal values, and its product with a vector.

Differences of cumulative sums would total a run more simply, but they cancel: a run of tiny
values after large ones would come out as noise. Here nothing is ever subtracted.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.ontology.arrays import Adjacency, Indices, Vector, distinct


@dataclass(frozen=True)
class Runs:
    # For each row, the spans of columns that it is cut into, from left to right, and their values.
    spans: Adjacency
    values: Vector
    # Rows share most of their spans, so each is described, and summed, only once.
    lengths: Indices
    # The windows that tile each span, as places in `_window_sums`.
    windows: Adjacency

    @classmethod
    def from_changes(cls, changes: csr_array, width: int) -> Self:
        """From a matrix with an entry wherever a run starts, and so in all of column 0."""
        starts = changes.indices
        stops = np.roll(starts, -1)
        stops[stops == 0] = width
        keys = starts.astype(np.int64) << 32 | (stops - starts)
        shared = distinct(keys)
        spans = np.searchsorted(shared, keys).astype(np.int32)
        lengths = shared & 0xFFFFFFFF
        windows = _tiling(shared >> 32, lengths, width)
        return cls(Adjacency(changes.indptr, spans), changes.data, lengths, windows)

    def row(self, row: int) -> Vector:
        runs = slice(self.spans.indptr[row], self.spans.indptr[row + 1])
        return np.repeat(self.values[runs], self.lengths[self.spans.indices[runs]])


class RunProduct:
    """Multiplies `runs`, which has `width` columns, by vectors."""

    def __init__(self, runs: Runs, width: int) -> None:
        spans, windows = runs.spans, runs.windows
        self._values: csr_array[np.float64] = csr_array(
            (runs.values, spans.indices, spans.indptr), (len(spans), len(windows))
        )
        self._windows: csr_array[np.float64] = csr_array(
            (np.ones(len(windows.indices)), windows.indices, windows.indptr),
            (len(windows), width.bit_length() * width),
        )

    def __call__(self, vector: Vector) -> Vector:
        by_span: Vector = self._windows @ _window_sums(vector)
        products: Vector = self._values @ by_span
        return products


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
