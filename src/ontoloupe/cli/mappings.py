"""What `align` and `place` have in common."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoloupe.cli.output import output_option, print_rows, tell
from ontoloupe.cli.parameters import PATH, together
from ontoloupe.ontology.mappings import CONFIDENT

if TYPE_CHECKING:
    from ontoloupe.api.alignment.mappings import Mappings
    from ontoloupe.api.alignment.remote import Remote

_COUNT = click.IntRange(min=1)
mapping_options = together(
    output_option(
        "SSSOM (.tsv) or the Alignment format (.rdf). Your rows in it stay.", required=True
    ),
    click.option("--reference", type=PATH, metavar="FILE", help="Right mappings to compare with."),
    click.option(
        "--endpoint", metavar="URL", help="An OpenAI-compatible API. Key: ONTOLOUPE_API_KEY."
    ),
    click.option("--endpoint-model", metavar="NAME", help="The model to ask there."),
    click.option("--trials", type=_COUNT, metavar="N", help="How often to ask it.  [default: 5]"),
    click.option("--budget", type=_COUNT, metavar="N", help="The most requests.  [default: 2000]"),
    click.option("--concurrency", type=_COUNT, metavar="N", help="Requests at once.  [default: 4]"),
)


def take_remote(options: dict[str, Any]) -> "Remote | None":
    """Takes the endpoint's options out of `options`."""
    from ontoloupe.api.alignment.remote import Remote

    url, model = options.pop("endpoint"), options.pop("endpoint_model")
    limits = {name: n for name in ("trials", "budget", "concurrency") if (n := options.pop(name))}
    if not (url or model or limits):
        return None
    if not (url and model):
        raise click.UsageError("Give both --endpoint and --endpoint-model.")
    return Remote(url, model, **limits)


def print_mappings(found: "Mappings", output: Path, style: str) -> None:
    confident = sum((link.confidence or 0) >= CONFIDENT for link in found)
    tell(f"Wrote {output}. Mappings: {len(found):,}; confident: {confident:,}.")
    if found.unmatched:
        tell(f"No match: {', '.join(found.unmatched)}")
    if found.accuracy:
        print_rows(style, list(found.accuracy), [found.accuracy], found.record())
    elif style != "table":
        print_rows(style, found.columns, found.records(), found.record())
