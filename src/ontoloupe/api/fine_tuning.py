"""Fine-tuning an encoder on a domain's text, for the paper's placement method."""

import math
import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ontoloupe.api import library
from ontoloupe.errors import FileError, OptionError
from ontoloupe.formats import File

if TYPE_CHECKING:
    from ontoloupe.text.fine_tuning import Training

ENCODER = "google-bert/bert-base-uncased"
EPOCHS = 3
LEARNING_RATE = 5e-5

_PLAIN = (".txt", ".text", ".md", ".rst")


def fine_tune(
    texts: File | Iterable[File],
    output: File,
    *,
    encoder: str = ENCODER,
    epochs: int = EPOCHS,
    max_steps: int | None = None,
    learning_rate: float = LEARNING_RATE,
    seed: int = 0,
) -> "Training":
    """Train `encoder` to fill in masked words, and save it as the new folder `output`.

    Each of `texts` is a .txt, .text, .md or .rst file, a folder of them, or an ontology, whose
    definitions are read. The folder appears whole or not at all.
    """
    if epochs < 1 or (max_steps is not None and max_steps < 1):
        raise OptionError("Fine-tuning needs at least one epoch and one step.")
    if not 0 < learning_rate < math.inf or not 0 <= seed < 2**32:
        raise OptionError(f"The learning rate is above 0, and the seed from 0 to {2**32 - 1}.")
    folder = Path(output)
    if os.path.lexists(folder):
        raise FileError(folder, "this exists already, and is never overwritten")
    if not folder.parent.is_dir():
        raise FileError(folder, "its folder does not exist")
    sources = [texts] if isinstance(texts, str | os.PathLike) else texts
    # A repeated text could be both trained on and held out.
    distinct = list(dict.fromkeys(text for source in sources for text in _texts(source)))
    if not distinct:
        raise OptionError("Fine-tuning needs at least one text.")
    from ontoloupe.text.fine_tuning import train

    try:
        with tempfile.TemporaryDirectory(".partial", ".", folder.parent) as scratch:
            partial = Path(scratch, "model")
            training = train(
                distinct,
                encoder,
                partial,
                epochs=epochs,
                max_steps=max_steps,
                learning_rate=learning_rate,
                seed=seed,
            )
            # This fails, and replaces nothing, if files have appeared there meanwhile.
            partial.rename(folder)
    except OSError as error:
        raise FileError(folder, error.strerror or str(error)) from error
    return training


def _texts(source: File) -> list[str]:
    from ontoloupe.alignment.paper.graph import description

    path = Path(source)
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if _is_plain(file) and file.is_file())
        texts, lack = [t for file in files for t in _paragraphs(file)], "it has no text files"
    elif _is_plain(path):
        texts, lack = _paragraphs(path), "it has no text"
    else:
        content = library.open(source).index.content()
        texts = [description(e) for e in (*content.concepts, *content.roles) if e.definitions]
        lack = "it has no definitions to learn from"
    if not texts:
        raise FileError(path, lack)
    return texts


def _is_plain(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(_PLAIN)


def _paragraphs(path: Path) -> list[str]:
    from ontoloupe.formats.text import read_text

    text = read_text(path)
    if "\0" in text:
        raise FileError(path, "this is not text")
    return [" ".join(words) for part in re.split(r"\n\s*\n", text) if (words := part.split())]
