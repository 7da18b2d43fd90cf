"""The rows of the paper's Table 3, behind one interface."""

from collections.abc import Callable

import numpy as np

from ontoloupe.alignment.paper.graph import Graph, description
from ontoloupe.alignment.paper.walks import node2vec, rdf2vec
from ontoloupe.ontology.arrays import Vector
from ontoloupe.text.encoders import TextEncoder
from ontoloupe.text.sentences import sentence_model
from ontoloupe.text.transformer import TransformerModel

# Gives a row for each class of the graph, from a seed.
Encoder = Callable[[Graph, int], Vector]

_RANDOM_WIDTH = 128


def encoder_named(name: str) -> Encoder:
    """Any name that is not built in is a local folder, or else a model on Hugging Face."""
    built_in: dict[str, Encoder] = {"random": _random, "node2vec": node2vec, "rdf2vec": rdf2vec}
    if name.lower() in built_in:
        return built_in[name.lower()]
    return reading_with(sentence_model() if name.lower() == "minilm" else TransformerModel(name))


def reading_with(text_encoder: TextEncoder) -> Encoder:
    return lambda graph, _seed: text_encoder([description(entity) for entity in graph.classes])


def _random(graph: Graph, seed: int) -> Vector:
    return np.random.default_rng(seed).standard_normal((len(graph.classes), _RANDOM_WIDTH))
