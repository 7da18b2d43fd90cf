"""Results on standard output; progress and notices on standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import click

from ontoloupe.cli.parameters import PATH
from ontoloupe.formats import tables
from ontoloupe.ontology.limits import REASONING_SECONDS

if TYPE_CHECKING:
    from rich.progress import Progress

Command = TypeVar("Command", bound=Callable[..., Any])

format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "tsv", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the results.",
)
count_option = click.option(
    "-k", type=click.IntRange(min=1), default=10, show_default=True, help="How many hits to print."
)
language_option = click.option(
    "--language", default="en", show_default=True, help="The language of the labels shown."
)


def time_limit_option(default: float = REASONING_SECONDS) -> Callable[[Command], Command]:
    return click.option(
        "--time-limit",
        type=click.FloatRange(min=0, min_open=True),
        default=default,
        show_default=True,
        metavar="SECONDS",
        help="How long the reasoner may take.",
    )


def output_option(about: str, *, required: bool = False) -> Callable[[Command], Command]:
    return click.option("-o", "output", type=PATH, metavar="FILE", required=required, help=about)


class ProgressBar:
    """Appears with the first report, on a terminal only, and goes before anything is printed."""

    _shown: ClassVar["Progress | None"] = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    @classmethod
    def show(cls, step: str, done: float | None) -> None:
        if not sys.stderr.isatty():
            return
        if cls._shown is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

            columns = (
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TimeElapsedColumn(),
            )
            cls._shown = Progress(
                *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            cls._shown.add_task(step)
            cls._shown.start()
        task = cls._shown.tasks[0]
        task.total = None if done is None else 1.001
        cls._shown.update(task.id, description=tables.cell(step), completed=done or 0)

    @classmethod
    def hide(cls) -> None:
        if cls._shown:
            cls._shown.stop()
            cls._shown = None


def tell(message: str) -> None:
    ProgressBar.hide()
    click.echo(tables.cell(message), err=True)


def print_rows(
    style: str, columns: Sequence[str], rows: Iterable[tables.Row], whole: Mapping[str, object]
) -> None:
    """Print the rows as a table, or `whole` as JSON."""
    ProgressBar.hide()
    if style == "json":
        click.echo(json.dumps(whole, ensure_ascii=False, indent=2))
    elif style != "table":
        click.echo(tables.delimited(columns, rows, "," if style == "csv" else "\t"), nl=False)
    elif rows := list(rows):
        _print_table([column for column in columns if column != "iri"], rows)


def print_fields(style: str, fields: Mapping[str, object], whole: Mapping[str, object]) -> None:
    """Print one thing's fields, a row for each value."""
    rows = []
    for name, values in _flattened(fields):
        for place, value in enumerate(values if isinstance(values, list) else [values]):
            if value is not None:
                rows.append({"field": "" if place and style == "table" else name, "value": value})
    print_rows(style, ("field", "value"), rows, whole)


def _flattened(fields: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield from ((f"{name}: {inner}", leaf) for inner, leaf in _flattened(value))
        else:
            yield name, value


def _print_table(columns: list[str], rows: list[tables.Row]) -> None:
    if not sys.stdout.isatty():
        click.echo(tables.plain_table(columns, rows))
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="bold")
    for column in columns:
        is_key = column in ("id", "name", "field")
        is_short = is_key or not isinstance(rows[0].get(column), str)
        table.add_column(column, style="cyan" if is_key else "", no_wrap=is_short, overflow="fold")
    for row in rows:
        table.add_row(*[Text(tables.brief(row.get(column))) for column in columns])
    Console().print(table)
