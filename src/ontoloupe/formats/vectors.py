"""Membership vectors by CURIE or IRI, as `.npz`, CSV or TSV."""

import csv
import zipfile
from collections.abc import Callable, Sequence
from itertools import chain, dropwhile, islice
from pathlib import Path

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.output import replacing
from ontoloupe.formats.spreadsheets import ZIP_DAMAGE, Row, number_in, read_rows
from ontoloupe.ontology import limits
from ontoloupe.ontology.arrays import Vector

Matrix = NDArray[np.float32]

# Other tools' arithmetic may land this far outside [0, 1].
_ROUNDING = 1e-6
_SAMPLED_ROWS = 20


def read_vectors(path: Path) -> tuple[list[str], Matrix]:
    """The names, and a row of memberships for each."""
    names, matrix = _read_arrays(path) if path.suffix.lower() == ".npz" else _read_table(path)
    if not matrix.size:
        raise FileError(path, "it holds no vectors; expected a name and its numbers in each row")
    outside = ~((matrix >= -_ROUNDING) & (matrix <= 1 + _ROUNDING))
    if outside.any():
        row, column = np.argwhere(outside)[0]
        raise FileError(
            path,
            f"memberships must lie in [0, 1], and {outside.sum():,} do not; "
            f"the first is {matrix[row, column]:g}, number {column + 1} of {names[row]}",
        )
    return names, np.clip(matrix, 0, 1, out=matrix)


def write_vectors(path: Path, names: Sequence[str], vector_of: Callable[[int], Vector]) -> None:
    """A row at a time, so that the matrix need not fit in memory."""

    def row(number: int) -> Matrix:
        if number % 200 == 0:
            progress.report(f"Writing {path.name}", number / len(names))
        return vector_of(number).astype("<f4")

    size = len(row(0))
    with replacing(path) as partial:
        if path.suffix.lower() == ".npz":
            with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                with archive.open("ids.npy", "w") as member:
                    np.save(member, np.array(names))
                with archive.open("vectors.npy", "w", force_zip64=True) as member:
                    header = {"descr": "<f4", "fortran_order": False, "shape": (len(names), size)}
                    npy.write_array_header_1_0(member, header)
                    for number in range(len(names)):
                        member.write(row(number).tobytes())
            return
        with partial.open("w", encoding="utf-8", newline="") as file:
            delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
            writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
            writer.writerow(["id", *(f"x{n + 1}" for n in range(size))])
            for number, name in enumerate(names):
                writer.writerow([name, *map("{:.9g}".format, row(number).tolist())])


def _read_arrays(path: Path) -> tuple[list[str], Matrix]:
    """An array of names beside a matrix, or one vector under each name."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                raise FileError(path, f"more than {limits.MAX_UNPACKED_BYTES:,} bytes unpacked")
        with np.load(path, allow_pickle=False) as file:
            arrays = dict(file)
        names = [a for a in arrays.values() if a.ndim == 1 and a.dtype.kind in "US"]
        matrices = [a for a in arrays.values() if a.ndim == 2]
        if not names and not matrices:
            return list(arrays), np.array(list(arrays.values()), dtype=np.float32)
        if not names or len(matrices) != 1 or len(names[0]) != len(matrices[0]):
            raise FileError(path, "expected an array of names, and a matrix with a row for each")
        return names[0].astype(str).tolist(), matrices[0].astype(np.float32)
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    except ZIP_DAMAGE as error:
        raise FileError(path, f"not an .npz file of plain arrays: {error}") from error


def _read_table(path: Path) -> tuple[list[str], Matrix]:
    """The first column of text holds the names. Any other, such as labels, is passed over."""
    rows = dropwhile(_is_heading, read_rows(path))
    first = list(islice(rows, _SAMPLED_ROWS))
    numeric = sorted({n for row in first for n, cell in enumerate(row.cells) if _is_number(cell)})
    textual = [
        n for row in first[:1] for n, cell in enumerate(row.cells) if cell and n not in numeric
    ]
    if not textual:
        return [], np.empty((0, 0), dtype=np.float32)
    names, vectors = [], []
    for number, cells in chain(first, rows):
        if len(cells) <= max(numeric[-1], textual[0]) or any(
            map(_is_number, cells[numeric[-1] + 1 :])
        ):
            raise FileError(path, f"expected a name and {len(numeric):,} numbers", number)
        values = [cells[column] for column in numeric]
        try:
            vector = np.array(values, dtype=np.float32)
        except ValueError:
            vector = np.array([number_in(value) for value in values], dtype=np.float32)
        if np.isnan(vector).any():
            raise FileError(
                path, f"{values[np.argmax(np.isnan(vector))]!r} is not a number", number
            )
        names.append(cells[textual[0]])
        vectors.append(vector)
    return names, np.array(vectors)


def _is_number(cell: str) -> bool:
    return number_in(cell) is not None


def _is_heading(row: Row) -> bool:
    """A title has no numbers, and a header has none, or only those of its columns."""
    numbers = [number for cell in row.cells if (number := number_in(cell)) is not None]
    counts = len(numbers) > 2 and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    return not numbers or bool(counts) or len(numbers) == sum(map(bool, row.cells))
