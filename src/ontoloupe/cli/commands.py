"""The `ontoloupe` command, which imports a subcommand only when it is asked for."""

import errno
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn

import click

import ontoloupe
from ontoloupe import progress
from ontoloupe.cli.main import INTERRUPTED
from ontoloupe.cli.output import ProgressBar, tell
from ontoloupe.errors import InconsistentError, NoAnswerError, OntoloupeError, OntoloupeWarning

_COMMANDS = (
    "serve",
    "query",
    "search",
    "show",
    "info",
    "embed",
    "evaluate",
    "check",
    "axioms",
    "align",
    "place",
    "merge",
    "review",
    "finetune",
    "add",
    "list",
    "remove",
)
_STATUSES: dict[type, int] = {InconsistentError: 1, NoAnswerError: 3}
# As the shell reports a program that SIGPIPE ended. Click's 1 would say that a check failed.
_PIPE_CLOSED = 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"ontoloupe.cli.{cmd_name}").command
        return command

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _in_one_line():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with (
            _in_one_line(),
            warnings.catch_warnings(),
            ProgressBar() as bar,
            progress.listening(bar.show),
        ):
            warnings.simplefilter("always", OntoloupeWarning)
            warnings.showwarning = lambda message, *_, **__: tell(f"Warning: {message}")
            return super().invoke(ctx)


@contextmanager
def _in_one_line() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    except BrokenPipeError:
        raise SystemExit(_PIPE_CLOSED) from None
    except OntoloupeError as error:
        _fail(str(error), _STATUSES.get(type(error), 2))
    except OSError as error:
        from ontoloupe.formats.output import cause_of

        # This is how Windows reports a closed pipe.
        if os.name == "nt" and error.errno == errno.EINVAL and not error.filename:
            raise SystemExit(_PIPE_CLOSED) from None
        _fail(f"{error.filename}: {cause_of(error)}" if error.filename else cause_of(error))
    except MemoryError:
        _fail("There is not enough memory for this.")


def _fail(message: str, status: int = 2) -> NoReturn:
    with suppress(OSError):
        tell(f"Error: {message}")
    raise SystemExit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(ontoloupe.__version__, prog_name="ontoloupe")
def cli() -> None:
    """A local workbench for ontologies.

    SOURCE is the path of an ontology file, or the name of one in the library. A file is indexed
    on first use, and again once it has changed.
    """
