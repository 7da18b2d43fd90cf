"""A trained model as a zip of plain arrays and a JSON header. Opening one runs no code."""

import io
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from ontoloupe.errors import FileError
from ontoloupe.formats.output import replacing
from ontoloupe.formats.spreadsheets import ZIP_DAMAGE
from ontoloupe.ontology import limits

# Raise with a migration whenever a stored model would be read differently.
FORMAT_VERSION = 1

Arrays = dict[str, NDArray[Any]]


def write_model(path: Path, header: dict[str, Any], arrays: Arrays, *, packed: bool = True) -> None:
    method = zipfile.ZIP_DEFLATED if packed else zipfile.ZIP_STORED
    with (
        replacing(path) as partial,
        zipfile.ZipFile(partial, "w", method, compresslevel=1) as archive,
    ):
        archive.writestr("header.json", json.encode({"format": FORMAT_VERSION, **header}))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_model(path: Path) -> tuple[dict[str, Any], Arrays]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                raise FileError(path, f"more than {limits.MAX_UNPACKED_BYTES:,} bytes unpacked")
            header = json.decode(archive.read("header.json"), type=dict[str, Any])
            if header["format"] > FORMAT_VERSION:
                raise FileError(path, "a newer Ontoloupe wrote this model; upgrade to open it")
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            # Each is read whole, so that its checksum is tested before NumPy parses it.
            members = ((name[:-4], io.BytesIO(archive.read(name))) for name in names)
            return header, {name: np.load(member, allow_pickle=False) for name, member in members}
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    except (*ZIP_DAMAGE, KeyError, TypeError) as error:
        raise FileError(
            path, "not a model from 'ontoloupe axioms train', or a damaged one"
        ) from error
