"""Files that reach the library as a stream of bytes, of which it keeps its own copy."""

import hashlib
import tempfile
from pathlib import Path
from typing import Self

from ontoloupe.errors import FileError, LibraryError, LimitError
from ontoloupe.library.library import Library

MAX_UPLOAD_BYTES = 2**30


def check_upload_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise LimitError(
            f"An upload may have {MAX_UPLOAD_BYTES // 2**20:,} MB. "
            "Gzip the file, or add it with: ontoloupe add FILE"
        )


class Upload:
    """Write to it, then `keep` it. What is not kept is deleted."""

    def __init__(self, filename: str) -> None:
        self._library = Library()
        self._filename = filename
        self._hash = hashlib.sha256()

    def __enter__(self) -> Self:
        self._library.uploads.mkdir(parents=True, exist_ok=True)
        self._file = tempfile.NamedTemporaryFile(dir=self._library.uploads, delete=False)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._file.close()
        Path(self._file.name).unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise LibraryError(f"Cannot store the upload: {error.strerror}") from error

    def write(self, chunk: bytes) -> None:
        check_upload_size(self._file.tell() + len(chunk))
        self._hash.update(chunk)
        self._file.write(chunk)

    def keep(self) -> Path:
        self._file.close()
        path = self._library.upload_path(self._filename, self._hash.hexdigest())
        path.parent.mkdir(exist_ok=True)
        return Path(self._file.name).replace(path)


def add_upload(path: Path, name: str | None) -> str:
    """Index an uploaded file, as a new release of `name` if given. Returns the entry's name."""
    library = Library()
    old = None if name is None else library.named(name)
    try:
        entry, _ = library.add(path, old.name if old else None)
    except FileError as error:
        raise FileError(path.name, error.cause, error.line) from None
    if old:
        library.discard_upload(Path(old.path))
    return entry.name


def discard_upload(path: Path) -> None:
    """Delete an uploaded file and any half-built index, unless it became an entry."""
    library = Library()
    library.discard_upload(path)
    library.sweep()
