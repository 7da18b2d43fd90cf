"""The process of the `ontoloupe` command. It imports next to nothing until Ctrl-C is taken care of."""

import _thread
import io
import os
import signal
import sys
import time
from typing import NoReturn

INTERRUPTED = 130
_CLEANING_SECONDS = 3


def main() -> None:
    was_interrupted = False

    def interrupt(*_: object) -> NoReturn:
        nonlocal was_interrupted
        was_interrupted = True
        # A second one does not wait for the cleaning up.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        _thread.start_new_thread(_exit_soon, ())
        raise KeyboardInterrupt

    def unraisable(event: "sys.UnraisableHookArgs") -> None:
        if not was_interrupted:
            sys.__unraisablehook__(event)

    is_interruptible = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        if is_interruptible:
            sys.unraisablehook = unraisable
            signal.signal(signal.SIGINT, interrupt)
        # Results are UTF-8 wherever they are piped, whatever the platform's default.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        from ontoloupe.cli.commands import cli

        # On Windows click would take a query such as ~Fever for a home folder, and * for files.
        cli(prog_name="ontoloupe", windows_expand_args=False)
    except BaseException as error:
        # Compiled libraries turn an interruption into errors of their own.
        if isinstance(error, SystemExit) or not was_interrupted:
            raise
        sys.exit(INTERRUPTED)
    finally:
        if is_interruptible:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        _drop_unwritable_output()


def _exit_soon() -> None:
    """Some imports swallow the interruption. Nothing that we write is harmed by a sudden end."""
    time.sleep(_CLEANING_SECONDS)
    os._exit(INTERRUPTED)


def _drop_unwritable_output() -> None:
    """Otherwise Python tries again as it exits, and complains."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
