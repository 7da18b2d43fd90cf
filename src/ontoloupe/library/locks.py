"""Locks between processes, which the system frees when their holder dies."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from ontoloupe import progress
from ontoloupe.formats.output import scratch_in

T = TypeVar("T")


@contextmanager
def locked(home: Path, key: str, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock was had."""
    from filelock import FileLock, Timeout

    lock = FileLock(home / "locks" / key)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2 if wait else 0)
        except Timeout:
            if not wait:
                break
            progress.report("Waiting for another process to finish writing")
    try:
        yield lock.is_locked
    finally:
        lock.release()


def opened_with_lock(open_: Callable[[Path], T], folder: Path) -> T:
    """Tantivy writes a lock file even to read, so of a read-only folder it gets a passing copy."""
    try:
        return open_(folder)
    except ValueError:
        if all(os.access(path, os.W_OK) for path in (folder, *folder.glob("*.lock"))):
            raise
    with scratch_in() as scratch:
        for path in folder.iterdir():
            shutil.copyfile(path, scratch / path.name)
        return open_(scratch)
