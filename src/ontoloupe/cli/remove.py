import click

import ontoloupe
from ontoloupe.cli.output import tell
from ontoloupe.cli.parameters import entries


@click.command("remove")
@click.argument("name", shell_complete=entries)
@click.option("--purge", is_flag=True, help="Delete the work saved under it too.")
def command(name: str, purge: bool) -> None:
    """Take an ontology out of the library. Its file is left alone."""
    ontoloupe.remove(name, purge=purge)
    tell(f"Removed {name}.")
