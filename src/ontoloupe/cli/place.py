from pathlib import Path
from typing import Any

import click

import ontoloupe
from ontoloupe.cli.mappings import mapping_options, print_mappings, take_remote
from ontoloupe.cli.output import format_option
from ontoloupe.cli.parameters import PATH, sources


@click.command("place")
@click.argument("domain", shell_complete=sources)
@click.argument("top", shell_complete=sources)
@click.option(
    "--method", type=click.Choice(["auto", "paper", "llm"]), default="auto", show_default=True
)
@click.option("--candidates", type=click.IntRange(min=1), default=3, show_default=True, metavar="N")
@click.option(
    "--concept", "concepts", multiple=True, metavar="ID", help="Place these, not the roots."
)
@click.option("--all", "every", is_flag=True, help="Place every class.")
@click.option(
    "--examples",
    multiple=True,
    metavar="FILE",
    shell_complete=sources,
    help="An ontology under TOP, or SSSOM.",
)
@click.option(
    "--encoder", metavar="NAME", help="minilm, random, node2vec, rdf2vec, a model or a folder."
)
@click.option("--graphsage", is_flag=True, default=None, help="Refine the encoder's vectors.")
@click.option("--beta", type=float, help="The least similarity of a link.")
@click.option("--z", type=float, help="The least z-score of a link.")
@click.option("--seed", type=click.IntRange(0, 2**31), metavar="N")
@click.option("--report", type=PATH, metavar="FILE", help="Write an HTML page of plots and tables.")
@mapping_options
@format_option
def command(domain: str, top: str, output: Path, every: bool, style: str, **options: Any) -> None:
    """Place the roots of DOMAIN under the top-level ontology TOP, such as BFO or DOLCE."""
    remote = take_remote(options)
    given = {name: value for name, value in options.items() if value is not None}
    given |= {"concepts": "all"} if every else {}
    print_mappings(ontoloupe.place(domain, top, output, remote=remote, **given), output, style)
