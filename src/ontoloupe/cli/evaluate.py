from pathlib import Path
from typing import Any

import click

import ontoloupe
from ontoloupe.cli.output import format_option, print_rows, tell
from ontoloupe.cli.parameters import PATH, logics, similarities, source_argument


@click.command("evaluate")
@source_argument
@click.option("--embedding", "names", multiple=True, metavar="NAME", help="[default: walk]")
@click.option("--report", type=PATH, metavar="FOLDER", help="Write tables and plots as a page.")
@click.option("--size", "sizes", type=int, multiple=True, metavar="N", help="Sweep over sizes.")
@click.option("--alpha", "alphas", type=float, multiple=True, metavar="A", help="Sweep over α.")
@click.option(
    "--logic",
    "logics",
    multiple=True,
    metavar="L",
    shell_complete=logics,
    help="Sweep over logics.",
)
@click.option(
    "--similarity",
    "similarities",
    multiple=True,
    metavar="S",
    shell_complete=similarities,
    help="Sweep over these.",
)
@click.option("--scenario", "scenarios", multiple=True, metavar="NAME", help="Run only these.")
@click.option("--seeds", default=3, show_default=True, help="How often to repeat.")
@click.option("--samples", default=2000, show_default=True, help="The most cases of a scenario.")
@click.option("-k", default=10, show_default=True, help="How many hits count.")
@format_option
def command(
    source: str, names: tuple[str, ...], report: Path | None, style: str, **plan: Any
) -> None:
    """Measure how well embeddings keep an ontology's structure.

    An option that says "sweep", and --embedding and --scenario, may be given many times.
    """
    from ontoloupe.reports.page import make_folder

    ontology = ontoloupe.open(source)
    if report:
        make_folder(report)
    result = ontology.evaluate(*names, **plan)
    print_rows(style, result.columns, result.records(), result.record())
    if report:
        tell(f"Wrote {result.write_report(report)}")
