"""node2vec (Grover and Leskovec 2016) and RDF2Vec (Ristoski and Paulheim 2016).

Both are skip-gram over random walks, and read no text.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ontoloupe import progress
from ontoloupe.alignment.paper.graph import Graph
from ontoloupe.errors import MissingExtraError
from ontoloupe.ontology.arrays import Adjacency, Indices, Vector
from ontoloupe.ontology.content import numbers_of

_WIDTH = 128
_WALKS_EACH = 10
_EPOCHS = 5
_NODE2VEC_LENGTH = 40
_RDF2VEC_HOPS = 4
# Fills a walk after a dead end.
_END = -1


def node2vec(graph: Graph, seed: int) -> Vector:
    walks = biased_walks(graph.neighbours(rooted=True), np.random.default_rng(seed))
    return _skip_gram(walks, len(graph.classes), seed)


def rdf2vec(graph: Graph, seed: int) -> Vector:
    numbers = numbers_of(graph.classes)
    names = [numbers.setdefault(name, len(numbers)) for t in graph.triples for name in t]
    triples = np.array(names, dtype=np.int32).reshape(-1, 3)
    walks = triple_walks(triples, len(numbers), np.random.default_rng(seed))
    return _skip_gram(walks, len(graph.classes), seed)


def biased_walks(
    neighbours: Adjacency, rng: np.random.Generator, p: float = 1.0, q: float = 0.5
) -> Indices:
    """A step back weighs 1/p, one to a neighbour of the last vertex 1, and one further away 1/q."""
    edges = neighbours.rows().astype(np.int64) << 32 | neighbours.indices
    walks = np.full((len(neighbours) * _WALKS_EACH, _NODE2VEC_LENGTH), _END, dtype=np.int32)
    walks[:, 0] = rng.permutation(len(walks)) % len(neighbours)
    moving = np.flatnonzero(neighbours.lengths()[walks[:, 0]])
    walks[moving, 1] = step(neighbours, walks[moving, 0], rng)
    for place in range(2, _NODE2VEC_LENGTH):
        # Rejection sampling needs no table for each edge, which a hub would make huge.
        waiting = moving
        while len(waiting):
            last = walks[waiting, place - 2]
            walks[waiting, place] = offered = step(neighbours, walks[waiting, place - 1], rng)
            keys = last.astype(np.int64) << 32 | offered
            near = edges.take(np.searchsorted(edges, keys), mode="clip") == keys
            weights = np.select([offered == last, near], [1 / p, 1], 1 / q)
            waiting = waiting[rng.random(len(waiting)) * max(1 / p, 1, 1 / q) > weights]
    return walks


def triple_walks(triples: Indices, names: int, rng: np.random.Generator) -> Indices:
    """Walks from subject to object, which spell out the predicates on their way."""
    outgoing = Adjacency.from_pairs(triples[:, 0], np.arange(len(triples)), names)
    has_way_on = outgoing.lengths() > 0
    starts = rng.permutation(np.repeat(np.flatnonzero(has_way_on), _WALKS_EACH))
    walks = np.full((len(starts), 2 * _RDF2VEC_HOPS + 1), _END, dtype=np.int32)
    walks[:, 0] = starts
    moving = np.arange(len(walks))
    for place in range(0, 2 * _RDF2VEC_HOPS, 2):
        moving = moving[has_way_on[walks[moving, place]]]
        taken = step(outgoing, walks[moving, place], rng)
        walks[moving, place + 1 : place + 3] = triples[taken, 1:]
    return walks


def step(adjacency: Adjacency, rows: Indices, rng: np.random.Generator) -> Indices:
    """One entry of each row, at random. No row may be empty."""
    return adjacency.indices[rng.integers(adjacency.indptr[rows], adjacency.indptr[rows + 1])]


@dataclass
class _Sentences:
    """gensim reads these once for the vocabulary and once in each epoch."""

    walks: Indices

    def __iter__(self) -> Iterator[list[int]]:
        return (walk[walk != _END].tolist() for walk in self.walks)


def _skip_gram(walks: Indices, classes: int, seed: int) -> Vector:
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise MissingExtraError("A graph encoder", "learn") from error

    sentences = _Sentences(walks)
    # One worker makes the result repeatable. Subsampling would thin out a small ontology's every name.
    model = Word2Vec(vector_size=_WIDTH, sg=1, min_count=1, sample=0, workers=1, seed=seed)
    model.build_vocab(sentences)
    rates = np.linspace(model.alpha, model.min_alpha, _EPOCHS + 1).tolist()
    for epoch in range(_EPOCHS):
        progress.report("Training on random walks", epoch / _EPOCHS)
        model.train(
            sentences,
            total_examples=len(walks),
            epochs=1,
            start_alpha=rates[epoch],
            end_alpha=rates[epoch + 1],
        )
    vectors: Vector = model.wv.vectors[[model.wv.key_to_index[n] for n in range(classes)]]
    return vectors
