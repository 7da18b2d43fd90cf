"""From a file to its bytes and its text."""

import gzip
import logging
import zlib
from io import BytesIO
from pathlib import Path

from ontoloupe.errors import FileError, LimitError
from ontoloupe.ontology import limits

_GZIP_MAGIC = b"\x1f\x8b"
_CHUNK_BYTES = 2**20
# Ontologies pack some 5 to 50 times, and bombs 1,000 times. Small files may pack as they like.
_MAX_RATIO = 250
_RATIO_CHECKED_FROM_BYTES = 2**28

# Without a handler, its remarks on undecodable bytes go to standard error beside our own message.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_text(path: Path) -> str:
    """The text of a file, gzipped or not, with `\\n` for every kind of line ending."""
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """The content of a file, unpacked if it is gzipped."""
    try:
        _check_size(path.stat().st_size, path)
        content = path.read_bytes()
        if not content.startswith(_GZIP_MAGIC):
            return content
        # Measuring first refuses a gzip bomb without holding any of it.
        packed = BytesIO(content)
        with gzip.open(packed) as unpacked:
            while unpacked.read(_CHUNK_BYTES):
                _check_size(unpacked.tell(), path)
                _check_ratio(unpacked.tell(), packed.tell(), path)
        return gzip.decompress(content)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise FileError(path, f"the gzip data is cut short or damaged ({error})") from error
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error


def decode(content: bytes) -> str:
    """Bytes as text: by their byte-order mark, or else as UTF-8, or else as Windows-1252."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _check_ratio(unpacked: int, packed: int, path: Path) -> None:
    """Tells a bomb long before it reaches the limit on size, which takes many seconds."""
    if unpacked > max(_RATIO_CHECKED_FROM_BYTES, packed * _MAX_RATIO):
        raise LimitError(f"{path}: a gzip bomb, over {_MAX_RATIO} times larger when unpacked")


def _check_size(size: int, path: Path) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise LimitError(f"{path}: more than {limits.MAX_UNPACKED_BYTES:,} bytes unpacked")
