"""From a file to its bytes and its text."""

import gzip
import zlib
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from pathlib import Path

from ontoloupe.errors import FileError, LimitError
from ontoloupe.ontology import limits

_GZIP_MAGIC = b"\x1f\x8b"
_CHUNK_BYTES = 2**20


def read_text(path: Path) -> str:
    """The text of a file, gzipped or not, with `\\n` for every kind of line ending."""
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """The content of a file, unpacked if it is gzipped."""
    try:
        with path.open("rb") as file:
            if not file.peek(2).startswith(_GZIP_MAGIC):
                return b"".join(_within_limit(file, path))
            # Measuring first refuses a gzip bomb without holding any of it.
            if file.seekable():
                for _ in _within_limit(gzip.GzipFile(fileobj=file), path):
                    pass
                file.seek(0)
            return b"".join(_within_limit(gzip.GzipFile(fileobj=file), path))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise FileError(path, f"the gzip data is cut short or damaged ({error})") from error
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error


def decode(content: bytes) -> str:
    """Bytes as text: by their byte-order mark, or else as UTF-8, or else as Windows-1252."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _within_limit(stream: BufferedIOBase, path: Path) -> Iterator[bytes]:
    size = 0
    for chunk in iter(partial(stream.read, _CHUNK_BYTES), b""):
        size += len(chunk)
        if size > limits.MAX_UNPACKED_BYTES:
            raise LimitError(f"{path}: more than {limits.MAX_UNPACKED_BYTES:,} bytes unpacked")
        yield chunk
