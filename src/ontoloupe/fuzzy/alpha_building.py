"""Algorithm 2 of the FuzzyVis paper, in blocks of columns. `alpha` describes the result."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csc_array, csr_array

from ontoloupe import progress
from ontoloupe.fuzzy.alpha import AlphaArrays
from ontoloupe.fuzzy.alpha_columns import Columns
from ontoloupe.fuzzy.alpha_runs import RunProduct, Runs, bounds_of
from ontoloupe.fuzzy.logics import PRODUCT, Logic
from ontoloupe.ontology.arrays import Adjacency, Indices, Vector, blocks, distinct
from ontoloupe.ontology.hierarchy import Hierarchy

_BLOCK_BYTES = 64 << 20
_STEP = "Building the α-embedding"

# For `alpha_bytes`: what each thing takes at the peak of a build, with its working copies.
_BYTES_A_RUN = 40
_BYTES_A_DRAW = 56
_BYTES_AN_ANCESTOR = 48
_BYTES_A_NODE = 128
_SAMPLED_COLUMNS = 192


def build_alpha(
    hierarchy: Hierarchy, alpha: float, size: int, logic: Logic, seed: int
) -> AlphaArrays:
    """Needs α in [0, 1], a size of at least 1, and a hierarchy that is not empty."""
    progress.report(_STEP, 0)
    columns = Columns(hierarchy)
    leaves, draws = np.unique(_draw(hierarchy, size, seed), return_inverse=True)
    heads, column_of = _arrange(columns, leaves)
    changes = _changes(columns, heads, alpha, logic)
    progress.report("Packing the α-embedding")
    base = Runs.from_changes(changes, len(heads))

    entries, lengths = hierarchy.ancestors.positions(leaves)
    places = np.repeat(np.arange(len(leaves)), lengths)
    below = Adjacency.from_pairs(hierarchy.ancestors.indices[entries], places, len(hierarchy))
    # Every t-conorm gives 1 where an operand is 1, so nothing else changes above a drawn leaf.
    raised = _values_at(changes, columns.row_of[below.rows()], column_of[below.indices])

    counts = np.bincount(draws).astype(np.float64)
    squared = RunProduct(replace(base, values=base.values**2), len(heads))
    squares = squared(np.bincount(column_of[draws]).astype(np.float64))[columns.row_of]
    squares += np.bincount(below.rows(), (1 - raised**2) * counts[below.indices], len(hierarchy))
    return AlphaArrays(
        leaves=leaves,
        draws=draws,
        base=base,
        row_of=columns.row_of,
        column_of=column_of,
        below=below,
        raises=1 - raised,
        norms=np.sqrt(squares),
    )


def alpha_bytes(hierarchy: Hierarchy, size: int) -> int:
    """The most memory that a build takes, erring high. The result, on disk, is smaller."""
    columns = Columns(hierarchy)
    leaf_count = len(hierarchy) - hierarchy.inner_count
    # So many draws have met nearly every leaf, and more would add no columns.
    leaves = distinct(_draw(hierarchy, min(size, 8 * leaf_count), seed=0))
    heads = _arrange(columns, leaves)[0]
    lineages = hierarchy.ancestors.lengths()[np.concatenate([columns.heads, leaves])]
    return (
        _BYTES_A_RUN * _expected_runs(columns, heads)
        + _BYTES_A_DRAW * size
        + _BYTES_AN_ANCESTOR * int(lineages.sum())
        + _BYTES_A_NODE * len(hierarchy)
        + min(max(_BLOCK_BYTES, columns.column_bytes), columns.column_bytes * len(heads))
    )


def _draw(hierarchy: Hierarchy, size: int, seed: int) -> Indices:
    return np.random.default_rng(seed).integers(hierarchy.inner_count, len(hierarchy), size)


def _arrange(columns: Columns, leaves: Indices) -> tuple[Indices, Indices]:
    """A leaf to stand for each column of the base, and the column of each of `leaves`."""
    rows = columns.row_of[leaves]
    heads = columns.in_order(columns.heads[distinct(rows)])
    column_of_row = np.empty(len(columns), dtype=np.intp)
    column_of_row[columns.row_of[heads]] = np.arange(len(heads))
    return heads, column_of_row[rows]


def _changes(columns: Columns, heads: Indices, alpha: float, logic: Logic) -> csr_array:
    """The entries of the base that differ from the one to their left."""
    rows, values, counts = [], [], []
    last = np.full(len(columns), -1.0)
    for part in blocks(np.full(len(heads), columns.column_bytes), _BLOCK_BYTES):
        block = columns.memberships(heads[part], alpha, logic)
        changed = np.empty(block.shape, dtype=bool)
        changed[:, 0] = block[:, 0] != last
        np.not_equal(block[:, 1:], block[:, :-1], out=changed[:, 1:])
        column, row = np.divmod(np.flatnonzero(changed.T), len(columns))
        rows.append(row.astype(np.int32))
        values.append(block[row, column])
        counts.append(np.bincount(column, minlength=block.shape[1]))
        last = block[:, -1].copy()
        progress.report(_STEP, part.stop / len(heads))
    entries = np.concatenate(values), np.concatenate(rows), bounds_of(np.concatenate(counts))
    return csc_array(entries, (len(columns), len(heads))).tocsr()


def _values_at(changes: csr_array, rows: Indices, columns: Indices) -> Vector:
    """The base at each (row, column): the value of the last change up to there."""
    starts = Adjacency(changes.indptr, changes.indices)
    keys = starts.rows().astype(np.int64) << 32 | starts.indices
    values: Vector = changes.data[np.searchsorted(keys, rows << 32 | columns, side="right") - 1]
    return values


def _expected_runs(columns: Columns, heads: Indices) -> int:
    """From a sample of neighbouring columns, with settings that keep unlike values apart."""
    gaps = len(heads) - 1
    sample = np.random.default_rng(0).permutation(gaps)[:_SAMPLED_COLUMNS]
    changes = 0
    for part in blocks(np.full(len(sample), 2 * columns.column_bytes), _BLOCK_BYTES):
        pairs = heads[np.concatenate([sample[part], sample[part] + 1])]
        left, right = np.hsplit(columns.memberships(pairs, 0.3, PRODUCT), 2)
        changes += int(np.count_nonzero(left != right))
    return len(columns) + changes * gaps // max(len(sample), 1)
