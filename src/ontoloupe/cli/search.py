import click

import ontoloupe
from ontoloupe.cli.output import count_option, format_option, language_option, print_rows, tell
from ontoloupe.cli.parameters import source_argument


@click.command("search")
@source_argument
@click.argument("text")
@count_option
@language_option
@format_option
def command(source: str, text: str, k: int, language: str, style: str) -> None:
    """Find concepts by identifier, name or definition."""
    result = ontoloupe.open(source, language=language).search(text, k)
    if not result:
        tell(f'Note: Nothing matches "{text}".')
    hits = result.records()
    print_rows(style, result.columns, hits, {"hits": hits})
