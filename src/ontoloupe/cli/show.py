from collections.abc import Mapping

import click

import ontoloupe
from ontoloupe.cli.output import format_option, language_option, print_fields
from ontoloupe.cli.parameters import source_argument


@click.command("show")
@source_argument
@click.argument("concept")
@language_option
@format_option
def command(source: str, concept: str, language: str, style: str) -> None:
    """Print all that is known of one concept."""
    record = ontoloupe.open(source, language=language)[concept].record()
    fields = {
        name: [_in_a_line(item) for item in value] if isinstance(value, list) else value
        for name, value in record.items()
    }
    if len(record["labels"]) < 2:
        del fields["labels"]
    if record["declared"]:
        del fields["declared"]
    print_fields(style, fields, record)


def _in_a_line(item: str | Mapping[str, str]) -> str:
    match item:
        case {"relation": relation, "id": curie, "label": label}:
            return f"{relation}: {curie} {label}"
        case {"id": curie, "label": label}:
            return f"{curie} {label}"
        case {"property": name, "value": value}:
            return f"{name}: {value}"
        case {"text": text, **details}:
            remarks = ", ".join(str(detail) for detail in details.values() if detail)
            return f"{text} ({remarks})" if remarks else text
    return str(item)
