from typing import Any

import click

import ontoloupe
from ontoloupe.cli.output import format_option, print_rows, time_limit_option
from ontoloupe.cli.parameters import files


@click.command("add")
@click.argument("source", metavar="FILE|URL|OBO-ID", shell_complete=files)
@click.option("--name", metavar="NAME", help="The entry's name.  [default: the file's]")
@click.option(
    "--reason/--no-reason", default=None, help="Browse and query the inferred hierarchy, or stop."
)
@click.option("--fetch-imports", is_flag=True, help="Download the imports that are not on disk.")
@time_limit_option()
@format_option
def command(source: str, style: str, **options: Any) -> None:
    """Index an ontology and keep it in the library.

    A URL, or an OBO Foundry id such as hp, is downloaded.
    """
    from ontoloupe.api.library import Entries

    record = ontoloupe.add(source, **options).info.record()
    print_rows(style, Entries.columns, [record], record)
