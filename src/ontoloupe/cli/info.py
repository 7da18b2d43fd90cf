import click

import ontoloupe
from ontoloupe.cli.output import format_option, print_fields


@click.command("info")
@click.argument("source")
@format_option
def command(source: str, style: str) -> None:
    """Print an ontology's version and counts."""
    record = ontoloupe.open(source).info.record()
    fields: list[tuple[str, object]] = []
    for name, value in record.items():
        if isinstance(value, dict):
            fields += [(f"{name}: {kind}", count) for kind, count in value.items()]
        else:
            fields.append((name.replace("_", " "), value))
    print_fields(style, fields, record)
