"""Locks between processes, which the system frees when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ontoloupe import progress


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
