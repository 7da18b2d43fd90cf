from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from ontoloupe.api import fine_tuning
from ontoloupe.cli.output import format_option, print_fields, tell
from ontoloupe.cli.parameters import PATH, files, sources


@click.command("finetune", context_settings={"show_default": True})
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True, shell_complete=sources)
@click.option("-o", "output", type=PATH, metavar="FOLDER", required=True, help="A new folder.")
@click.option(
    "--encoder",
    default=fine_tuning.ENCODER,
    metavar="NAME",
    shell_complete=files,
    help="The model to start from: a name on Hugging Face, or a folder.",
)
@click.option("--epochs", default=fine_tuning.EPOCHS, metavar="N", help="Passes over the text.")
@click.option("--max-steps", type=int, metavar="N", help="Stop after so many batches.")
@click.option(
    "--learning-rate", default=fine_tuning.LEARNING_RATE, metavar="RATE", help="At its peak."
)
@click.option("--seed", default=0, metavar="N", help="Decides the order and the masks.")
@format_option
def command(texts: tuple[str, ...], output: Path, style: str, **options: Any) -> None:
    """Fine-tune a text encoder on a domain's text.

    TEXT is a .txt, .text, .md or .rst file, a folder of them, or an ontology, whose definitions
    are read. The encoder learns to fill in masked words.
    """
    record = {"folder": str(output), **asdict(fine_tuning.fine_tune(texts, output, **options))}
    print_fields(style, record, record)
    tell(f"To use it: ontoloupe place DOMAIN TOP -o FILE --method paper --encoder {output}")
