import click

import ontoloupe
from ontoloupe.cli.output import format_option, print_fields
from ontoloupe.cli.parameters import source_argument


@click.command("info")
@source_argument
@format_option
def command(source: str, style: str) -> None:
    """Print an ontology's version and counts."""
    ontology = ontoloupe.open(source)
    record = {**ontology.info.record(), "embeddings": ontology.embeddings.all().records()}
    names = [e["name"] + (" (stale)" if e["stale"] else "") for e in record["embeddings"]]
    print_fields(style, {**record, "embeddings": names}, record)
