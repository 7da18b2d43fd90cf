from typing import Any

import click

import ontoloupe
from ontoloupe.cli.output import format_option, output_option, print_rows, tell, time_limit_option
from ontoloupe.cli.parameters import PATH, source_argument, target_argument
from ontoloupe.ontology.mappings import CONFIDENT


@click.command("merge")
@source_argument
@target_argument
@click.option(
    "--mappings", type=PATH, metavar="FILE", required=True, help="SSSOM, or an OAEI alignment."
)
@output_option("A .owl, .rdf, .xml, .ttl or .ofn file.", required=True)
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=CONFIDENT,
    show_default=True,
    help="Take the unreviewed mappings that are at least this confident.",
)
@click.option("--bridge", is_flag=True, help="Write only the links, and import both ontologies.")
@time_limit_option()
@format_option
def command(source: str, target: str, style: str, **options: Any) -> None:
    """Merge two ontologies by their mappings, and check the result.

    Prints the mappings that were not added. Exits with 3 where the reasoner gave no answer.
    """
    result = ontoloupe.merge(source, target, **options)
    rows = [row for row in result.records() if row["status"] != "added"]
    print_rows(style, result.columns, rows, result.record())
    tell(result.summary)
    raise SystemExit(3 if result.unchecked else 0)
