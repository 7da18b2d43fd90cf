"""Long work, each in a process of its own: it then slows no request, and can be stopped at once."""

import json
import pickle
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Literal

from ontoloupe.errors import SourceNotFoundError
from ontoloupe.server.schemas import Schema

_MOST_KEPT = 100


class Job(Schema):
    """`done` is the share of the present step. `result` names what the job made."""

    id: str
    title: str
    status: Literal["running", "done", "failed", "cancelled"] = "running"
    step: str = "Starting"
    done: float | None = None
    result: str | None = None
    error: str | None = None


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._running: dict[str, tuple[subprocess.Popen[bytes], threading.Thread]] = {}

    def start(
        self, title: str, work: Callable[[], str], afterwards: Callable[[], None] = lambda: None
    ) -> Job:
        """`work` must be picklable. `afterwards` runs here, however the job ends."""
        job = Job(id=secrets.token_hex(8), title=title)
        # -P keeps modules in the working directory from shadowing ours.
        command = [sys.executable, "-P", "-m", "ontoloupe.server.worker"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        follower = threading.Thread(target=self._follow, args=(job, process, work, afterwards))
        for old in self.all()[:-_MOST_KEPT]:
            if old.status != "running":
                self._jobs.pop(old.id, None)
        self._jobs[job.id] = job
        self._running[job.id] = process, follower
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
        if running := self._running.get(key):
            process, follower = running
            job.status = "cancelled"
            process.kill()
            follower.join()
        return job

    def cancel_all(self) -> None:
        for key in list(self._running):
            self.cancel(key)

    def _follow(
        self,
        job: Job,
        process: "subprocess.Popen[bytes]",
        work: Callable[[], str],
        afterwards: Callable[[], None],
    ) -> None:
        assert process.stdin and process.stdout
        try:
            with process:
                process.stdin.write(pickle.dumps(work))
                process.stdin.flush()
                for line in process.stdout:
                    for field, value in json.loads(line).items():
                        setattr(job, field, value)
            afterwards()
        finally:
            del self._running[job.id]
            if job.result is not None:
                job.status = "done"
            elif job.status == "running":
                job.error = (
                    job.error or "The job stopped without a result. It may have run out of memory."
                )
                job.status = "failed"
