"""Commands in a process of their own, under a fault. Forking from a warm server spares the imports."""

import ctypes
import multiprocessing
import os
import signal
import sys
import tempfile
from typing import NamedTuple

from click.testing import CliRunner

from ontoloupe.cli.commands import cli

_WARM = [
    *("tests.faults.children", "ontoloupe.api.merging", "ontoloupe.api.reviewing.opening"),
    *("ontoloupe.library.indexing", "ontoloupe.fuzzy.methods", "ontoloupe.formats.writing"),
    *("bs4", "filelock", "psutil"),
]
_DISK_EVENTS = {"os.rename", "os.mkdir", "os.remove", "os.rmdir", "sqlite3.connect"}


class Ending(NamedTuple):
    status: int
    output: str
    errors: str
    # How many times it touched the disk.
    steps: int


def start(*arguments, **fault):
    """Gives a function that waits for the command's `Ending`, which is None if it was killed."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_WARM)
    receiver, sender = context.Pipe(duplex=False)
    call = [*map(str, arguments)], dict(os.environ), sender
    process = context.Process(target=_run, args=call, kwargs=fault)
    process.start()
    sender.close()

    def wait():
        try:
            return receiver.recv()
        except EOFError:
            return None
        finally:
            process.join()

    return wait


def _run(arguments, environment, sender, *, kill=None, room=None, unprivileged=False):
    """`kill` is a step and the seconds after it. `room` is the most bytes that a file may have."""
    import resource

    os.environ.update(environment)
    tempfile.tempdir = None
    steps = 0

    def count(event, details):
        nonlocal steps
        if event in _DISK_EVENTS or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)):
            steps += 1
            if kill and steps == kill[0]:
                signal.setitimer(signal.ITIMER_REAL, kill[1])

    if unprivileged and os.geteuid() == 0:
        # Without its capabilities, root is bound by permissions.
        header, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, none) == 0
    if room is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    sys.dont_write_bytecode = True
    sys.addaudithook(count)
    result = CliRunner().invoke(cli, arguments)
    signal.setitimer(signal.ITIMER_REAL, 0)
    crash = (
        "" if isinstance(result.exception, SystemExit | None) else f"Crash: {result.exception!r}"
    )
    sender.send(Ending(result.exit_code, result.stdout, result.stderr + crash, steps))
