"""Long work reports its progress here, and whoever started it may listen or cancel."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


def report(step: str, done: float | None = None) -> None:
    """Name the step under way and, where it is known, the share of it that is done."""
    if listener := _listener.get():
        listener(step, done)


def announce(message: str) -> None:
    """Say that the network is about to be used. Unlike progress, this is always shown."""
    logging.getLogger("ontoloupe").warning(message)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send this thread's reports to `listener`, which cancels the work by raising."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
