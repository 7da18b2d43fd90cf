"""Saves a training run now and then, so that it can go on after an interruption."""

import hashlib
import pickle
import time
from pathlib import Path

import torch
from torch import Tensor

from ontoloupe.errors import FileError
from ontoloupe.fuzzy.falcon.theory import Theory

_INTERVAL_SECONDS = 20.0


class Checkpoint:
    """The tables of the models so far, and how many steps they have had between them."""

    def __init__(self, path: Path, theory: Theory, settings: tuple[object, ...]) -> None:
        self._path = path
        self._key = _fingerprint(theory, settings)
        self._saved_at = time.monotonic()

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= _INTERVAL_SECONDS

    def load(self) -> tuple[list[Tensor], int]:
        """A file that is missing, damaged or from another run means starting afresh."""
        try:
            state = torch.load(self._path, map_location="cpu", weights_only=True)
        except (OSError, EOFError, RuntimeError, LookupError, ValueError, pickle.UnpicklingError):
            return [], 0
        if not isinstance(state, dict) or state.get("key") != self._key:
            return [], 0
        return state["tables"], state["steps"]

    def save(self, tables: list[Tensor], steps: int) -> None:
        state = {"key": self._key, "tables": [table.cpu() for table in tables], "steps": steps}
        partial = self._path.with_name(f"{self._path.name}.partial")
        try:
            partial.parent.mkdir(parents=True, exist_ok=True)
            torch.save(state, partial)
            partial.replace(self._path)
        except (OSError, RuntimeError) as error:
            raise FileError(self._path, "the checkpoint cannot be written") from error
        self._saved_at = time.monotonic()


def _fingerprint(theory: Theory, settings: tuple[object, ...]) -> str:
    digest = hashlib.sha256(repr((settings, theory.classes, theory.seats)).encode())
    digest.update(theory.link_seats.tobytes())
    for group in theory.groups:
        digest.update(repr((group.lower, group.upper)).encode())
        digest.update(group.names.tobytes() + group.degrees.tobytes())
    return digest.hexdigest()
