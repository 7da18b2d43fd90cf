"""The vectors of texts that were encoded lately, since the same lists come again."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import msgpack

from ontoloupe.errors import FileError
from ontoloupe.formats.model_files import read_model, write_model
from ontoloupe.ontology.arrays import Vector
from ontoloupe.text.sentences import MODEL, sentence_model

_FEWEST_TEXTS = 30
_MOST_BYTES = 500 * 2**20


class KeptEncodings:
    """A `TextEncoder` with the default model, which it loads only for texts that are new."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "encodings"

    def __call__(self, texts: Sequence[str]) -> Vector:
        key = hashlib.sha256(msgpack.encode([MODEL, list(texts)])).hexdigest()[:32]
        path = self._folder / f"{key}.npz"
        # A zip, because its checksum gives damage away.
        with suppress(FileError, KeyError):
            kept: Vector = read_model(path)[1]["vectors"]
            return kept
        vectors = sentence_model()(texts)
        if len(texts) >= _FEWEST_TEXTS:
            with suppress(OSError, FileError):
                self._keep(path, vectors)
        return vectors

    def _keep(self, path: Path, vectors: Vector) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        write_model(path, {}, {"vectors": vectors}, packed=False)
        room = _MOST_BYTES
        for kept in sorted(self._folder.glob("*.np?"), key=lambda kept: -kept.stat().st_mtime):
            if (room := room - kept.stat().st_size) < 0:
                kept.unlink()
