"""Sharing a long list of small tasks on one ontology with other processes, one for each further core.

`multiprocessing` would run the user's script again in each, where it cannot fork.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any, TypeVar

from ontoloupe import progress

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

Task = TypeVar("Task")
Result = TypeVar("Result")

_CHUNK = 20
_MOST_HELPERS = 7
# A helper takes about half of this to start.
_WORTH_SECONDS = 0.8


def share(
    ontology: "Ontology",
    prepare: Callable[["Ontology"], Callable[[Task], Result]],
    tasks: Sequence[Task],
    step: str,
) -> list[Result]:
    """`prepare` must be picklable. Whatever a helper leaves undone is done here."""
    work = prepare(ontology)
    waiting = deque(range(0, len(tasks), _CHUNK))
    done: dict[int, list[Result]] = {}
    helpers: list[_Helper] = []
    count = min((os.cpu_count() or 1) - 1, _MOST_HELPERS)
    began = time.perf_counter()
    try:
        while (start := _take(waiting)) is not None:
            progress.report(step, start / len(tasks))
            done[start] = [work(task) for task in tasks[start : start + _CHUNK]]
            if (
                not helpers
                and (time.perf_counter() - began) / len(done) * len(waiting) > _WORTH_SECONDS
            ):
                with suppress(OSError):
                    helpers += (
                        _Helper(ontology, prepare, tasks, waiting, done) for _ in range(count)
                    )
        for helper in helpers:
            helper.finish()
    finally:
        waiting.clear()
        for helper in helpers:
            helper.stop()
    return [
        result
        for start in range(0, len(tasks), _CHUNK)
        for result in done.get(start) or map(work, tasks[start : start + _CHUNK])
    ]


def _take(waiting: deque[int]) -> int | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None


class _Helper:
    def __init__(
        self,
        ontology: "Ontology",
        prepare: object,
        tasks: Sequence[object],
        waiting: deque[int],
        done: dict[int, list[Any]],
    ) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._is_ready = False

        def feed() -> None:
            assert self._process.stdin
            assert self._process.stdout
            channel = _Channel(self._process.stdout, self._process.stdin, ontology)
            with suppress(OSError, EOFError, pickle.UnpicklingError), self._process:
                channel.send((ontology.library, ontology.entry, ontology.language, prepare))
                self._is_ready = channel.receive()
                while (start := _take(waiting)) is not None:
                    channel.send(tasks[start : start + _CHUNK])
                    done[start] = channel.receive()

        self._feeder = threading.Thread(target=feed, daemon=True)
        self._feeder.start()

    def finish(self) -> None:
        if self._is_ready:
            self._feeder.join()

    def stop(self) -> None:
        self._process.kill()
        self._feeder.join()


class _Channel:
    """Pickles in which the ontology and its index stand for each side's own."""

    def __init__(self, source: IO[bytes], sink: IO[bytes], ontology: "Ontology | None") -> None:
        self._source, self._sink = source, sink
        self.shared = [] if ontology is None else [ontology, ontology.index]

    def send(self, message: object) -> None:
        places = {id(part): place for place, part in enumerate(self.shared)}

        class Pickler(pickle.Pickler):
            def persistent_id(self, obj: object) -> int | None:
                return places.get(id(obj))

        Pickler(self._sink).dump(message)
        self._sink.flush()

    def receive(self) -> Any:
        shared = self.shared

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, pid: int) -> object:
                return shared[pid]

        return Unpickler(self._source).load()


def _help() -> None:
    from ontoloupe.api.ontology import Ontology

    channel = _Channel(sys.stdin.buffer, sys.stdout.buffer, None)
    library, entry, language, prepare = channel.receive()
    # The very same index, or none: another would number the concepts differently.
    if opened := library.open_if_sound(entry):
        ontology = Ontology(library, entry, opened[1], language)
        channel.shared = [ontology, ontology.index]
        work = prepare(ontology)
        channel.send(True)
        while True:
            channel.send([work(task) for task in channel.receive()])


if __name__ == "__main__":
    with suppress(EOFError):
        _help()
    # Nothing here needs tidying, and the parent is waiting.
    os._exit(0)
