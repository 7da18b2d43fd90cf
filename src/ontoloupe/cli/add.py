import click

import ontoloupe
from ontoloupe.cli.output import format_option, print_rows


@click.command("add")
@click.argument("source", metavar="FILE")
@click.option("--name", metavar="NAME", help="The entry's name.  [default: the file's]")
@format_option
def command(source: str, name: str | None, style: str) -> None:
    """Index an ontology and keep it in the library."""
    from ontoloupe.api.library import Entries

    record = ontoloupe.add(source, name=name).info.record()
    print_rows(style, Entries.columns, [record], record)
