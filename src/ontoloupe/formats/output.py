"""Writing a file so that it is replaced only by a complete one."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ontoloupe.errors import FileError


def check_output(path: Path, inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Refuse, before any long work, a path that cannot or must not be written."""
    if path.is_dir():
        raise FileError(path, "this is a folder")
    if not path.parent.is_dir():
        raise FileError(path, "its folder does not exist")
    if path.exists() and any(Path(other).exists() and path.samefile(other) for other in inputs):
        raise FileError(path, "this is one of the inputs, and is never overwritten")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` if all goes well."""
    target = path.resolve()
    partial = target.with_name(f".{os.urandom(4).hex()}.partial")
    try:
        yield partial
        # Otherwise a power cut may leave the new name on an empty file.
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="")
