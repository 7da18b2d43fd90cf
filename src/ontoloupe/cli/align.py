from pathlib import Path
from typing import Any

import click

import ontoloupe
from ontoloupe.cli.mappings import mapping_options, print_mappings, take_remote
from ontoloupe.cli.output import format_option
from ontoloupe.cli.parameters import source_argument, target_argument


@click.command("align")
@source_argument
@target_argument
@click.option("--no-model", is_flag=True, help="Without the text model: offline, and quicker.")
@mapping_options
@format_option
def command(
    source: str, target: str, output: Path, no_model: bool, style: str, **options: Any
) -> None:
    """Find the equivalent classes and properties of two ontologies."""
    remote = take_remote(options)
    found = ontoloupe.align(source, target, output, model=not no_model, remote=remote, **options)
    print_mappings(found, output, style)
