"""Telling whether a file is still what it was, mostly without reading it."""

import errno
import hashlib
import stat
from pathlib import Path
from typing import Self

from msgspec import Struct


class Fingerprint(Struct, frozen=True):
    """A file's state. One that was looked for and is absent has neither stamp nor hash."""

    path: str
    stamp: tuple[int, ...] | None
    sha256: str | None

    @classmethod
    def of(cls, path: Path) -> Self:
        stamp = _stamp(path)
        if stamp is None:
            return cls(str(path), None, None)
        with path.open("rb") as file:
            return cls(str(path), stamp, hashlib.file_digest(file, "sha256").hexdigest())

    def now(self) -> Self:
        """The file's present state. It is hashed again only if it has been touched."""
        return self if _stamp(Path(self.path)) == self.stamp else self.of(Path(self.path))


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError as error:
        # EINVAL is for a name that Windows forbids, such as one made of an IRI with a "?".
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EINVAL):
            return None
        raise
    if not stat.S_ISREG(status.st_mode):
        return None
    # The change time gives away a copy that kept its modification time.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns
