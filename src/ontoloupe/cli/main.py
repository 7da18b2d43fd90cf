"""The `ontoloupe` command, which imports a subcommand only when it is asked for."""

import io
import sys
import warnings
from importlib import import_module
from typing import Any

import click

import ontoloupe
from ontoloupe import progress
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


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"ontoloupe.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings(), ProgressBar() as bar, progress.listening(bar.show):
                warnings.simplefilter("always", OntoloupeWarning)
                warnings.showwarning = lambda message, *_, **__: tell(f"Warning: {message}")
                return super().invoke(ctx)
        except OntoloupeError as error:
            tell(f"Error: {error}")
            ctx.exit(_STATUSES.get(type(error), 2))
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(ontoloupe.__version__, prog_name="ontoloupe")
def cli() -> None:
    """A local workbench for ontologies.

    SOURCE is the path of an ontology file, or the name of one in the library. A file is indexed
    on first use, and again once it has changed.
    """


def main() -> None:
    # Results are UTF-8 wherever they are piped, whatever the platform's default.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # On Windows click would take a query such as ~Fever for a home folder, and * for files.
    cli(prog_name="ontoloupe", windows_expand_args=False)
