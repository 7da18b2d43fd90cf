"""Files that reach the library as a stream of bytes, of which it keeps its own copy."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from ontoloupe.errors import LibraryError, LimitError
from ontoloupe.formats.downloads import safe_name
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
        self._copies = Library().copies
        self._name = safe_name(filename)

    def __enter__(self) -> Self:
        with ExitStack() as held:
            self._path = held.enter_context(self._copies.scratch()) / self._name
            self._file = held.enter_context(self._path.open("wb"))
            self._held = held.pop_all()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        with suppress(OSError):
            self._held.close()
        if isinstance(error, OSError):
            raise LibraryError(f"Cannot store the upload: {error.strerror}") from error

    def write(self, chunk: bytes) -> None:
        check_upload_size(self._file.tell() + len(chunk))
        self._file.write(chunk)

    def keep(self, *, for_one_job: bool = False) -> Path:
        self._file.close()
        return (self._copies.lend if for_one_job else self._copies.keep)(self._path)


def add_upload(path: Path, name: str | None) -> str:
    """Index an uploaded file, as a new release of `name` if given. Returns the entry's name."""
    library = Library()
    return library.add_copy(path, path.name, name and library.named(name).name)[0].name


def discard_upload(path: Path) -> None:
    """Delete an uploaded file and any half-built index, unless it became an entry."""
    library = Library()
    library.copies.discard(path)
    library.sweep()
