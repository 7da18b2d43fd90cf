"""Asking rustdl, which can neither be interrupted nor trusted to end, under a time limit."""

import json
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

from ontoloupe import progress
from ontoloupe.errors import NoAnswerError, OptionError
from ontoloupe.formats.owl.writing import functional_syntax, valid_iri
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.reasoning.simplification import logical_core

# The reasoner's own limit ends first, so that it can hand over what it has.
_OWN_SHARE = 0.8
_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Classification:
    """All of it is entailed. Unless it is `complete`, time ran out and more may be."""

    inconsistent: bool
    complete: bool
    unsatisfiable: list[str]
    # Direct and equivalent superclasses, among the satisfiable classes.
    subclasses: list[tuple[str, str]]


class Reasoner:
    """A context manager. A call raises `NoAnswerError` once `time_limit` seconds have passed."""

    def __init__(self, classes: Iterable[str], axioms: Sequence[Axiom], time_limit: float) -> None:
        if not 0 < time_limit < 1e7:
            raise OptionError("The time limit must be a positive number of seconds.")
        if find_spec("rustdl") is None:
            raise NoAnswerError(
                "The reasoner, rustdl, is not installed, or not made for this machine."
            )
        self._classes = sorted(classes)
        self._axioms = axioms
        self._time_limit = time_limit
        self._lines: queue.Queue[str] = queue.Queue()
        self._as_given = {valid: iri for iri in self._classes if (valid := valid_iri(iri)) != iri}

    def __enter__(self) -> Self:
        self._scratch = tempfile.TemporaryDirectory()
        path = Path(self._scratch.name, "ontology.ofn")
        lines = functional_syntax([("Class", c) for c in self._classes], logical_core(self._axioms))
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(lines)
        self._deadline = time.monotonic() + self._time_limit
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ontoloupe.reasoning.worker", str(path)],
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
        self._scratch.cleanup()

    def classify(self, *, quick: bool = False) -> Classification:
        """With `quick`, only what saturation finds, which takes polynomial time."""
        seconds = _OWN_SHARE * (self._deadline - time.monotonic())
        found = self._call("Classifying", "classify", seconds, quick)
        given = self._as_given.get
        return Classification(
            inconsistent=found["inconsistent"],
            complete=found["complete"],
            unsatisfiable=[given(iri, iri) for iri in found["unsatisfiable"]],
            subclasses=[(given(a, a), given(b, b)) for a, b in found["subclasses"]],
        )

    def is_consistent(self) -> bool:
        return bool(self._call("Checking consistency", "is_consistent"))

    def ignored(self) -> dict[str, int]:
        """The axioms that the reasoner cannot use, counted by kind."""
        return dict(self._call("Checking consistency", "ignored"))

    def justify(self, unsatisfiable: str | None) -> list[str]:
        """A least set of axioms, in Manchester syntax, that empties a class or, for None, all."""
        question = ["unsat", valid_iri(unsatisfiable)] if unsatisfiable else ["inconsistent"]
        return list(self._call("Explaining", "justify", *question))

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
