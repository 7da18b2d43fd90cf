from pathlib import Path
from typing import Any

import click

import ontoloupe
from ontoloupe.cli.output import count_option, format_option, language_option, print_rows, tell
from ontoloupe.cli.parameters import PATH, logics, similarities, source_argument


@click.command("query")
@source_argument
@click.argument("expression", required=False)
@click.option("--batch", type=PATH, metavar="FILE", help="Answer each line of a file instead.")
@count_option
@click.option("--embedding", metavar="NAME", help="The embedding to use.  [default: walk]")
@click.option(
    "--logic",
    metavar="L",
    shell_complete=logics,
    help="product, lukasiewicz or godel.  [default: the embedding's]",
)
@click.option(
    "--similarity",
    metavar="S",
    shell_complete=similarities,
    default="cosine",
    show_default=True,
    help="cosine, euclidean or dot.",
)
@click.option("--keep-operands", is_flag=True, help="Let the query's own concepts be hits.")
@click.option("--explain", is_flag=True, help="Give each hit's degree in each operand, and why.")
@language_option
@format_option
def command(
    source: str,
    expression: str | None,
    batch: Path | None,
    language: str,
    style: str,
    **options: Any,
) -> None:
    """Rank concepts by their likeness to a fuzzy query.

    \b
    ontoloupe query hp.obo 'Seizure and Fever'
    ontoloupe query po.obo "'part of' some leaf and not 'plant cell'"
    """
    if expression is not None and batch is None:
        result = ontoloupe.open(source, language=language).query(expression, **options)
        for notice in result.notices:
            tell(f"Note: {notice}")
        print_rows(style, result.columns, result.records(), result.record())
        return
    if expression is not None or batch is None:
        raise click.UsageError("Give either an EXPRESSION or --batch FILE.")
    answers = ontoloupe.open(source, language=language).query_batch(batch, **options)
    for answer in answers:
        if answer.result is None:
            tell(f"Error: line {answer.line}, {answer.error}")
        else:
            for notice in answer.result.notices:
                tell(f"Note: line {answer.line}: {notice}")
    print_rows(
        style, answers.columns, answers.records(), {"results": [a.record() for a in answers]}
    )
    if any(answer.error for answer in answers):
        raise SystemExit(2)
