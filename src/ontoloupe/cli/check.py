import click

import ontoloupe
from ontoloupe.cli.output import format_option, language_option, print_rows, tell, time_limit_option
from ontoloupe.cli.parameters import source_argument


@click.command("check")
@source_argument
@time_limit_option()
@language_option
@format_option
def command(source: str, time_limit: float, language: str, style: str) -> None:
    """Look for inconsistency and unsatisfiable classes.

    Exits with 1 on a finding, and with 3 where the reasoner gave no answer.
    """
    result = ontoloupe.open(source, language=language).check(time_limit)
    print_rows(style, result.columns, result.records(), result.record())
    tell(result.summary)
    raise SystemExit(1 if result else 3 if result.unfinished else 0)
