import click

import ontoloupe
from ontoloupe.cli.output import format_option, print_rows, tell


@click.command("list")
@format_option
def command(style: str) -> None:
    """List the ontologies in the library."""
    entries = ontoloupe.entries()
    if not entries:
        tell("The library is empty. Start with: ontoloupe add FILE")
    records = entries.records()
    print_rows(style, entries.columns, records, {"entries": records})
