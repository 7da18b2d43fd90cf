import click

import ontoloupe
from ontoloupe.cli.output import ProgressBar
from ontoloupe.cli.parameters import sources, together

server_options = together(
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        metavar="N",
        help="[default: 8437, or any that is free]",
    ),
    click.option(
        "--host",
        metavar="H",
        default="127.0.0.1",
        help="Any host but loopback is served with a token.",
    ),
    click.option("--no-browser", is_flag=True, help="Print the address without opening it."),
)


@click.command("serve")
@click.argument("given", metavar="[SOURCE]...", nargs=-1, shell_complete=sources)
@click.option("--demo", is_flag=True, help="Open the Human Phenotype Ontology.")
@server_options
def command(
    given: tuple[str, ...], demo: bool, port: int | None, host: str, no_browser: bool
) -> None:
    """Open the explorer in a browser."""
    paths = [*given, *([str(ontoloupe.demo_file())] if demo else [])]
    for path in paths:
        ontoloupe.open(path)
    ProgressBar.hide()
    ontoloupe.serve(*paths, host=host, port=port, browser=not no_browser)
