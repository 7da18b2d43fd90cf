"""Any Hugging Face encoder, from the hub or a folder. No code or pickle of a model's is run."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ontoloupe import progress
from ontoloupe.errors import DownloadError, FileError, LimitError, MissingExtraError
from ontoloupe.ontology.arrays import Vector, blocks
from ontoloupe.ontology.limits import check_room

if TYPE_CHECKING:
    import torch

# Where a sentence-transformers model says how its tokens make one vector.
POOLING = "1_Pooling/config.json"

_MOST_TOKENS = 256
_TOKENS_AT_ONCE = 2048
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]
_CONVERTER = "SFconvertbot"
_FOLDERS_LEFT_OUT = ["onnx/*", "openvino/*", "coreml/*"]


class TransformerModel:
    """A `TextEncoder`: the mean of the last layer, unless the model asks for another pooling."""

    def __init__(self, name: str) -> None:
        folder = model_folder(name)
        self._tokenizer, model = load(folder, "AutoModel", copies=2)
        self._model = model.get_encoder() if model.config.is_encoder_decoder else model
        self._name = name
        with explained(name):
            file = folder / POOLING
            pooling = json.loads(file.read_bytes()) if file.is_file() else {}
            self._token = next(
                (
                    place
                    for mode, place in (("cls", 0), ("lasttoken", -1))
                    if pooling.get("pooling_mode") == mode
                    or any(on for key, on in pooling.items() if f"mode_{mode}" in key)
                ),
                None,
            )

    def __call__(self, texts: Sequence[str]) -> Vector:
        import torch

        vectors = np.zeros((len(texts), self._model.config.hidden_size), dtype=np.float32)
        if not texts:
            return vectors
        limit = token_limit(self._tokenizer, self._model, _MOST_TOKENS)
        tokens = self._tokenizer(list(texts), truncation=True, max_length=limit)["input_ids"]
        lengths = np.array([len(ids) for ids in tokens])
        # Texts of one length go together, so that nothing is padded.
        for length in np.unique(lengths[lengths > 0]):
            places = np.flatnonzero(lengths == length)
            for block in blocks(lengths[places], _TOKENS_AT_ONCE):
                done = lengths[lengths < length].sum() + block.start * length
                progress.report("Encoding texts", done / lengths.sum())
                ids = torch.tensor([tokens[place] for place in places[block]], device=device())
                with torch.inference_mode(), explained(self._name):
                    states = self._model(input_ids=ids, attention_mask=torch.ones_like(ids))[0]
                    pooled = states.mean(dim=1) if self._token is None else states[:, self._token]
                    vectors[places[block]] = torch.nn.functional.normalize(pooled).cpu().numpy()
        return vectors


def device() -> "torch.device":
    import torch

    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def model_folder(name: str) -> Path:
    """A local folder, or the copy of `OWNER/MODEL[@REVISION]`, which is downloaded once."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise MissingExtraError("A Hugging Face encoder", "learn")
    folder = Path(name).expanduser()
    if not name or folder.is_file():
        raise FileError(name, "an encoder is a folder, or a name on Hugging Face")
    if not folder.is_dir():
        if folder.is_absolute() or name.startswith("."):
            raise FileError(name, "no such folder")
        folder = _fetch(name)
    if not (folder / "config.json").is_file():
        raise FileError(name, "this is not a model: it has no config.json")
    if not _weights(folder):
        raise FileError(name, "it has no model.safetensors, and pickled weights can run code")
    return folder


def load(folder: Path, kind: str, *, copies: int) -> tuple[Any, Any]:
    """The tokenizer, and the model as the auto class `kind`, given room for `copies` of it."""
    check_room(copies * sum(file.stat().st_size for file in _weights(folder)), "This model")
    only_pieces = any(folder.glob("*.model")) and not (folder / "tokenizer.json").is_file()
    if only_pieces and not find_spec("sentencepiece"):
        raise MissingExtraError("A SentencePiece tokenizer", "learn")
    progress.report("Loading the model")
    import torch
    import transformers

    safely = {"local_files_only": True, "trust_remote_code": False}
    with explained(folder):
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        model, found = getattr(transformers, kind).from_pretrained(
            folder, use_safetensors=True, output_loading_info=True, **safely
        )
        # The library starts missing weights at random, which suits only a pooler or a new head.
        if len(found["missing_keys"]) > len(model.state_dict()) / 2:
            raise ValueError("its weights are not those that config.json describes")
        # Without its files, a tokenizer is made up of the special tokens alone.
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise ValueError("its tokenizer's files are missing")
        return tokenizer, model.to(device(), torch.float32).eval()


def token_limit(tokenizer: Any, model: Any, wanted: int) -> int:
    # RoBERTa keeps two of its positions back.
    positions = getattr(model.config, "max_position_embeddings", None) or wanted + 2
    return int(min(wanted, tokenizer.model_max_length, positions - 2))


@contextmanager
def explained(model: str | Path) -> Iterator[None]:
    """Silences the library's own reports, and makes its errors one line."""
    import torch
    from transformers.utils import logging

    library: Any = logging
    verbosity, had_bars = library.get_verbosity(), library.is_progress_bar_enabled()
    library.set_verbosity_error()
    library.disable_progress_bar()
    try:
        yield
    except (MemoryError, torch.OutOfMemoryError) as error:
        raise LimitError(f"{model} does not fit in memory.") from error
    except Exception as error:  # Each architecture and tokenizer fails in a way of its own.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise FileError(model, f"this model cannot be used: {cause}") from error
    finally:
        library.set_verbosity(verbosity)
        if had_bars:
            library.enable_progress_bar()


def _weights(folder: Path) -> list[Path]:
    return [file for file in folder.glob("model*.safetensors") if file.is_file()]


def _fetch(name: str) -> Path:
    import huggingface_hub as hub

    repository, _, asked = name.partition("@")

    def snapshot(revision: str | None, *, offline: bool = False) -> Path:
        return Path(
            hub.snapshot_download(
                repository,
                revision=revision or None,
                allow_patterns=_FILES,
                ignore_patterns=_FOLDERS_LEFT_OUT,
                local_files_only=offline,
            )
        )

    with suppress(OSError, ValueError):
        kept = snapshot(asked, offline=True)
        # A conversion lies beside the main branch's snapshot.
        for folder in [kept] if asked else [kept, *sorted(kept.parent.iterdir())]:
            if _weights(folder):
                return folder
    progress.announce(f"Downloading the model {name} from Hugging Face, once.")
    try:
        folder = snapshot(asked)
        if not asked and not _weights(folder) and (converted := _conversion(repository)):
            progress.announce(f"Taking Hugging Face's safetensors of it, from {converted}.")
            folder = snapshot(converted)
    except Exception as error:  # The hub's client raises errors of several unrelated families.
        raise DownloadError(
            f"{name} is not a folder, and could not be fetched from Hugging Face "
            f"({type(error).__name__})."
        ) from error
    return folder


def _conversion(repository: str) -> str | None:
    """Older models, such as DeBERTa, have safetensors only in a pull request by the hub's own bot."""
    import huggingface_hub as hub

    with suppress(OSError):
        for request in hub.get_repo_discussions(repository, author=_CONVERTER):
            if request.author == _CONVERTER and request.is_pull_request:
                return request.git_reference
    return None
