"""Running rustdl, which can neither be interrupted nor trusted to end, under a time limit."""

import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from typing import Any, Self

from ontoloupe import progress
from ontoloupe.errors import NoAnswerError, OptionError
from ontoloupe.formats.output import scratch_in

# The reasoner's own limit ends first, so that it can hand over what it has.
_OWN_SHARE = 0.8
_POLL_SECONDS = 0.2


def check_time_limit(time_limit: float) -> None:
    if not 0 < time_limit < 1e7:
        raise OptionError("The time limit must be a positive number of seconds.")


class Process:
    """A context manager. A call raises `NoAnswerError` once `time_limit` seconds have passed."""

    def __init__(self, time_limit: float) -> None:
        check_time_limit(time_limit)
        if find_spec("rustdl") is None:
            raise NoAnswerError(
                "The reasoner, rustdl, is not installed, or not made for this machine."
            )
        self._time_limit = time_limit
        self._lines: queue.Queue[str] = queue.Queue()

    def __enter__(self) -> Self:
        self._scratch = ExitStack()
        self._path = self._scratch.enter_context(scratch_in()) / "ontology.ofn"
        self._prepare()
        self._deadline = time.monotonic() + self._time_limit
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ontoloupe.reasoning.worker", str(self._path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._listener.join()
        with suppress(OSError), self._process:
            pass
        self._scratch.close()

    def _prepare(self) -> None:
        """What is to be done before the clock starts."""

    def _write(self, lines: Iterable[str]) -> None:
        """Set the ontology that the calls are about."""
        with self._path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(lines)

    def _seconds_to_give(self) -> float:
        return _OWN_SHARE * (self._deadline - time.monotonic())

    def _listen(self) -> None:
        for line in self._process.stdout or ():
            self._lines.put(line)
        self._lines.put("")

    def _call(self, step: str, *call: object) -> Any:
        with suppress(OSError):
            print(json.dumps(call), file=self._process.stdin, flush=True)
        while (left := self._deadline - time.monotonic()) > 0:
            progress.report(step)
            try:
                line = self._lines.get(timeout=min(left, _POLL_SECONDS))
            except queue.Empty:
                continue
            if not line:
                self._lines.put(line)
                raise NoAnswerError("The reasoner stopped without an answer.")
            answer = json.loads(line)
            if "error" in answer:
                raise NoAnswerError(f"The reasoner gave no answer: {answer['error'][:300]}")
            return answer["value"]
        raise self.out_of_time()

    def out_of_time(self) -> NoAnswerError:
        return NoAnswerError(
            f"The reasoner did not finish in {self._time_limit:g} s. --time-limit gives it more."
        )
