"""The default text model, which runs without PyTorch."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ontoloupe import progress
from ontoloupe.errors import DownloadError, MissingPackageError, install_command
from ontoloupe.ontology.arrays import Vector, blocks

MODEL = "Xenova/all-MiniLM-L6-v2"
_MOST_TOKENS = 96
_TOKENS_AT_ONCE = 1024


class SentenceModel:
    """A `TextEncoder`."""

    def __init__(self) -> None:
        try:
            import onnxruntime
        except ImportError as error:
            raise MissingPackageError(
                "The text model needs onnxruntime, which is not made for every machine and Python. "
                f"align --no-model works without it. Try: {install_command('onnxruntime')}"
            ) from error
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(_model_file("tokenizer.json")))
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            _model_file("onnx/model.onnx"), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, texts: Sequence[str]) -> Vector:
        distinct = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        tokens = [self._tokens(text) for text in distinct]
        lengths = np.array([len(ids) for ids in tokens])
        vectors = np.zeros((len(tokens), 384), dtype=np.float32)
        # Texts of one length go together, so that nothing is padded.
        for length in np.unique(lengths):
            progress.report("Encoding texts", lengths[lengths < length].sum() / lengths.sum())
            places = np.flatnonzero(lengths == length)
            for block in blocks(lengths[places], _TOKENS_AT_ONCE):
                ids = np.array([tokens[place] for place in places[block]], dtype=np.int64)
                feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
                vectors[places[block]] = self._session.run(None, feed)[0].mean(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors[[distinct[text] for text in texts]]

    def _tokens(self, text: str) -> list[int]:
        """Without the padding, and cut short before the closing token."""
        ids = [token for token in self._tokenizer.encode(text).ids if token]
        return ids[:-1][: _MOST_TOKENS - 1] + ids[-1:]


@cache
def sentence_model() -> SentenceModel:
    return SentenceModel()


def _model_file(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(kept := try_to_load_from_cache(MODEL, name), str):
        return Path(kept)
    progress.announce(f"Downloading {name} of the text model {MODEL}, once.")
    try:
        return Path(hf_hub_download(MODEL, name))
    except Exception as error:  # The hub's client raises errors of several unrelated families.
        raise DownloadError(
            f"The text model {MODEL} could not be fetched ({type(error).__name__}). "
            "align --no-model works without it, less accurately."
        ) from error
