"""Adapts an encoder to a domain by masked-language-model training (Devlin et al. 2019)."""

import math
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ontoloupe import progress
from ontoloupe.errors import MissingExtraError, OptionError
from ontoloupe.ontology.limits import check_room
from ontoloupe.text import transformer

try:
    import torch
except ImportError as error:
    raise MissingExtraError("Fine-tuning", "learn") from error

_PASSAGE_TOKENS = 128
_BATCH = 8
_MASKED = 0.15
_MOST_HELD_OUT = 200
_TEXTS_AT_ONCE = 1000
# The label of a token that the loss leaves out.
_IGNORED = -100
# Weights, gradients, Adam's two moments, and a batch's activations.
_COPIES = 7
_BYTES_A_CHARACTER = 16

Batch = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Training:
    passages: int
    steps: int
    # On the tenth of the passages that is held out; None where there are fewer than ten.
    loss_before: float | None
    loss_after: float | None


def train(
    texts: Sequence[str],
    encoder: str,
    folder: Path,
    *,
    epochs: int,
    max_steps: int | None,
    learning_rate: float,
    seed: int,
) -> Training:
    """Writes the trained model into `folder`."""
    check_room(_BYTES_A_CHARACTER * sum(map(len, texts)), "Splitting these texts")
    origin = transformer.model_folder(encoder)
    # Dropout, and the head of a model that comes without one, draw on PyTorch's own generator.
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        tokenizer, model = transformer.load(origin, "AutoModelForMaskedLM", copies=_COPIES)
        if tokenizer.mask_token_id is None:
            raise OptionError(f"{encoder} has no mask token, so it cannot be fine-tuned this way.")
        rng = np.random.default_rng(seed)
        limit = transformer.token_limit(tokenizer, model, _PASSAGE_TOKENS)
        passages = _passages(texts, tokenizer, limit)
        if not passages:
            raise OptionError(f"{encoder} knows none of the words in these texts.")
        passages = [passages[place] for place in rng.permutation(len(passages))]
        held = min(len(passages) // 10, _MOST_HELD_OUT)
        checks = [mask(batch, tokenizer, rng) for batch in _batches(passages[:held])]
        taught = passages[held:]

        steps = epochs * math.ceil(len(taught) / _BATCH)
        steps = min(steps, max_steps or steps)
        before = _mean_loss(model, checks)
        _descend(model, tokenizer, taught, steps, learning_rate, rng)
        after = _mean_loss(model, checks)

    progress.report("Saving the model")
    with transformer.explained(encoder):
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
    if (origin / transformer.POOLING).is_file():
        (folder / transformer.POOLING).parent.mkdir()
        shutil.copyfile(origin / transformer.POOLING, folder / transformer.POOLING)
    return Training(len(passages), steps, before, after)


def mask(passages: Sequence[list[int]], tokenizer: Any, rng: np.random.Generator) -> Batch:
    """Asks for 15% of each passage's tokens, and at least one, without which the loss is NaN.

    Of these, 80% are masked, 10% replaced at random and 10% left.
    """
    shape = len(passages), max(map(len, passages))
    ids = np.full(shape, tokenizer.pad_token_id or 0, dtype=np.int64)
    attended, labels = np.zeros_like(ids), np.full_like(ids, _IGNORED)
    for row, passage in enumerate(passages):
        ids[row, : len(passage)], attended[row, : len(passage)] = passage, 1
        words = np.flatnonzero(~np.isin(passage, tokenizer.all_special_ids))
        asked = rng.choice(words, max(1, round(_MASKED * len(words))), replace=False)
        labels[row, asked] = ids[row, asked]
        fate = rng.random(len(asked))
        others = rng.integers(len(tokenizer), size=len(asked))
        ids[row, asked] = np.select(
            [fate < 0.8, fate < 0.9], [tokenizer.mask_token_id, others], ids[row, asked]
        )
    arrays = {"input_ids": ids, "attention_mask": attended, "labels": labels}
    return {name: torch.as_tensor(a, device=transformer.device()) for name, a in arrays.items()}


def _passages(texts: Sequence[str], tokenizer: Any, limit: int) -> list[list[int]]:
    """A long text makes several."""
    special = set(tokenizer.all_special_ids)
    passages = []
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        progress.report("Splitting the texts", start / len(texts))
        pieces = tokenizer(
            list(texts[start : start + _TEXTS_AT_ONCE]),
            truncation=True,
            max_length=limit,
            return_overflowing_tokens=True,
        )
        passages += [ids for ids in pieces["input_ids"] if not special.issuperset(ids)]
    return passages


def _batches(passages: list[list[int]]) -> list[list[list[int]]]:
    return [passages[start : start + _BATCH] for start in range(0, len(passages), _BATCH)]


def _descend(
    model: Any,
    tokenizer: Any,
    passages: list[list[int]],
    steps: int,
    rate: float,
    rng: np.random.Generator,
) -> None:
    """AdamW, with a rate that rises for a tenth of the steps and then falls."""
    optimiser = torch.optim.AdamW(model.parameters(), lr=rate)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / math.ceil(steps / 10), 1 - step / steps)
    )
    model.train()
    waiting: list[list[list[int]]] = []
    for step in range(steps):
        progress.report("Fine-tuning", step / steps)
        waiting = waiting or _batches([passages[n] for n in rng.permutation(len(passages))])
        with transformer.explained(model.name_or_path):
            loss = model(**mask(waiting.pop(), tokenizer, rng)).loss
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
        schedule.step()
        if not math.isfinite(loss.item()):
            raise OptionError("Training diverged. Choose a lower learning rate.")
    model.eval()


def _mean_loss(model: Any, batches: list[Batch]) -> float | None:
    progress.report("Measuring the loss on held-out text")
    with torch.no_grad(), transformer.explained(model.name_or_path):
        losses = [model(**batch).loss.item() for batch in batches]
    asked = [int((batch["labels"] != _IGNORED).sum()) for batch in batches]
    return float(np.average(losses, weights=asked)) if batches else None
