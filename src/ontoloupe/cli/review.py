from pathlib import Path

import click

import ontoloupe
from ontoloupe.cli.output import ProgressBar
from ontoloupe.cli.parameters import PATH, sources
from ontoloupe.cli.serve import server_options


@click.command("review")
@click.argument("file", type=PATH)
@click.option(
    "--source",
    metavar="S",
    shell_complete=sources,
    help="Its ontology, or that of the mappings' subjects.",
)
@click.option(
    "--target", metavar="T", shell_complete=sources, help="The ontology of the mappings' objects."
)
@server_options
def command(
    file: Path,
    source: str | None,
    target: str | None,
    port: int | None,
    host: str,
    no_browser: bool,
) -> None:
    """Open a file of suggestions or SSSOM mappings in the explorer. Decisions go into the file."""
    review = ontoloupe.open_review(file, source, target)
    ProgressBar.hide()
    ontoloupe.serve(review=review, host=host, port=port, browser=not no_browser)
