"""Dataclasses of arrays as `.npy` files, which are mapped into memory and not read."""

import dataclasses
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

T = TypeVar("T")


def save_arrays(value: Any, stem: Path) -> None:
    """Write each field to `STEM.FIELD.npy`, going down into fields that are dataclasses."""
    for field in dataclasses.fields(value):
        part, name = getattr(value, field.name), stem.with_name(f"{stem.name}.{field.name}")
        if dataclasses.is_dataclass(part):
            save_arrays(part, name)
        else:
            np.save(f"{name}.npy", part, allow_pickle=False)


def load_arrays(kind: type[T], stem: Path) -> T:
    parts: dict[str, object] = {}
    for field in dataclasses.fields(cast(Any, kind)):
        name = stem.with_name(f"{stem.name}.{field.name}")
        if isinstance(field.type, type) and dataclasses.is_dataclass(field.type):
            parts[field.name] = load_arrays(field.type, name)
        else:
            # A plain view, because slicing a `memmap` is several times slower.
            parts[field.name] = np.asarray(np.load(f"{name}.npy", mmap_mode="r"))
    return kind(**parts)
