"""Long work, each in a process of its own: it then slows no request, and can be stopped at once."""

import json
import pickle
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from ontoloupe.errors import SourceNotFoundError
from ontoloupe.server.schemas import Schema

_MOST_KEPT = 100
# -P keeps modules in the working directory from shadowing ours.
_WORKER = [sys.executable, "-P", "-m", "ontoloupe.server.worker"]


class Job(Schema):
    """`done` is the share of the present step. `result` names what the job made."""

    id: str
    title: str
    status: Literal["running", "done", "failed", "cancelled"] = "running"
    step: str = "Starting"
    done: float | None = None
    result: str | None = None
    error: str | None = None


class _Run(NamedTuple):
    call: bytes
    process: "subprocess.Popen[bytes]"
    follower: threading.Thread


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._running: dict[str, _Run] = {}
        self._cancelled: set[str] = set()
        self._lock = threading.Lock()

    def start(
        self, title: str, work: Callable[[], str], afterwards: Callable[[], None] = lambda: None
    ) -> Job:
        """`work` must be picklable. `afterwards` runs here, however the job ends.

        Work that is already under way is not started again: its job is returned.
        """
        call = pickle.dumps(work)
        with self._lock:
            for key, run in self._running.items():
                if run.call == call:
                    return self._jobs[key]
            self._forget_oldest()
            job = Job(id=secrets.token_hex(8), title=title)
            process = subprocess.Popen(_WORKER, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            follower = threading.Thread(target=self._follow, args=(job, process, call, afterwards))
            self._jobs[job.id] = job
            self._running[job.id] = _Run(call, process, follower)
            follower.start()
        return job

    def all(self) -> list[Job]:
        return list(self._jobs.values())

    def get(self, key: str) -> Job:
        if key not in self._jobs:
            raise SourceNotFoundError("There is no such job.")
        return self._jobs[key]

    def cancel(self, key: str) -> Job:
        job = self.get(key)
        if run := self._running.get(key):
            self._cancelled.add(key)
            run.process.kill()
            run.follower.join()
            self._cancelled.discard(key)
        return job

    def cancel_all(self) -> None:
        for key in list(self._running):
            self.cancel(key)

    def _forget_oldest(self) -> None:
        for old in self.all()[:-_MOST_KEPT]:
            if old.id not in self._running:
                del self._jobs[old.id]

    def _follow(
        self,
        job: Job,
        process: "subprocess.Popen[bytes]",
        call: bytes,
        afterwards: Callable[[], None],
    ) -> None:
        try:
            _relay(job, process, call)
            afterwards()
        finally:
            # Only now, so that a job which is seen to have ended has left nothing behind.
            with self._lock:
                del self._running[job.id]
                self._conclude(job)

    def _conclude(self, job: Job) -> None:
        if job.result is not None:
            job.status = "done"
        elif job.id in self._cancelled:
            job.status = "cancelled"
        else:
            job.error = job.error or "The job stopped early. It may have run out of memory."
            job.status = "failed"


def _relay(job: Job, process: "subprocess.Popen[bytes]", call: bytes) -> None:
    """Hand the worker its call, and copy its reports into the job until it ends."""
    assert process.stdin
    assert process.stdout
    # A worker may be killed before it has read its call, or in the middle of a line.
    with suppress(OSError, json.JSONDecodeError), process:
        with process.stdin:
            process.stdin.write(call)
        for line in process.stdout:
            for field, value in json.loads(line).items():
                setattr(job, field, value)
