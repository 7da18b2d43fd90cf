"""Writing a file so that it is replaced only by a complete one."""

import os
import platform
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ontoloupe.errors import FileError
from ontoloupe.formats import File

# A process's number means nothing on another machine that shares the folder.
_MARK = f".ontoloupe-{zlib.crc32(os.fsencode(platform.node())):08x}"
_PARTIAL = re.compile(re.escape(_MARK) + r"-(\d{1,9})-[0-9a-f]{8}\.partial")


def check_output(path: Path, inputs: Iterable[File] = ()) -> None:
    """Refuse, before any long work, a path that cannot or must not be written."""
    if path.is_dir():
        raise FileError(path, "this is a folder")
    if not path.parent.is_dir():
        raise FileError(path, "its folder does not exist")
    if path.exists() and not path.is_file():
        raise FileError(path, "this is a device or a pipe; name a file")
    if path.exists() and any(Path(other).exists() and path.samefile(other) for other in inputs):
        raise FileError(path, "this is one of the inputs, and is never overwritten")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` if all goes well."""
    target = path.resolve()
    partial = partial_in(target.parent)
    try:
        check_output(path)
        # Renaming would pass over the file's own permissions.
        if target.exists() and not os.access(target, os.W_OK):
            raise FileError(path, "it is read-only")
        yield partial
        # Otherwise a power cut may leave the new name on an empty file.
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise FileError(path, cause_of(error)) from error
    finally:
        _delete(partial)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", errors="replace", newline="")


@contextmanager
def scratch_in(folder: Path | None = None) -> Iterator[Path]:
    """A private folder for the length of the block, by default among the system's temporary files."""
    from tempfile import gettempdir

    scratch = partial_in(folder or Path(gettempdir()))
    try:
        scratch.mkdir(0o700)
        yield scratch
    finally:
        _delete(scratch)


def partial_in(folder: Path) -> Path:
    """A new name for unfinished work. If this process is killed, the next to come here deletes it."""
    sweep_partials(folder)
    return folder / f"{_MARK}-{os.getpid()}-{os.urandom(4).hex()}.partial"


def sweep_partials(folder: Path) -> None:
    with suppress(OSError):
        for match in filter(None, map(_PARTIAL.fullmatch, os.listdir(folder))):  # noqa: PTH208
            import psutil

            if not psutil.pid_exists(int(match[1])):
                _delete(folder / match[0])


def cause_of(error: OSError) -> str:
    # NumPy reports a short write without its reason.
    is_short = re.search(r"requested and \d+ written", str(error))
    return "No space left on device" if is_short else error.strerror or str(error)


def _delete(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
