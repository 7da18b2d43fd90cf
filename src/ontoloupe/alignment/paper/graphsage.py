"""GraphSAGE with the mean aggregator and the unsupervised loss of Hamilton et al. (2017)."""

import numpy as np

from ontoloupe import progress
from ontoloupe.alignment.paper.graph import Graph
from ontoloupe.alignment.paper.walks import step
from ontoloupe.errors import MissingExtraError
from ontoloupe.ontology.arrays import Adjacency, Indices, Vector
from ontoloupe.text.transformer import device

try:
    import torch
    from torch.nn import functional
except ImportError as error:
    raise MissingExtraError("GraphSAGE", "learn") from error

_LAYERS = 2
_EPOCHS = 50
_NEGATIVES = 5
_MOST_ANCHORS = 2048
# Adam moves every weight alike, so a wider layer needs a lower rate to change as fast.
_RATE_TIMES_WIDTH = 0.1
# Cosines lie within ±1, too narrow a range for a sigmoid.
_SHARPNESS = 5.0


def refine(graph: Graph, vectors: Vector, seed: int) -> tuple[Vector, dict[str, list[float]]]:
    """The new vectors, and the loss and its two terms at each epoch.

    Without an edge there is nothing to learn from, and the vectors stay as they are.
    """
    neighbours = graph.neighbours()
    linked = np.flatnonzero(neighbours.lengths())
    if not len(linked):
        return vectors, {}
    where, rng, width = device(), np.random.default_rng(seed), vectors.shape[1]
    features = torch.as_tensor(vectors, device=where)
    columns, offsets = (
        torch.as_tensor(part, device=where).long()
        for part in (neighbours.indices, neighbours.indptr[:-1])
    )
    # Residual layers that start at zero begin with the encoder's vectors. Random ones would lose
    # all that relates the two ontologies, between which there is no edge to learn it from again.
    layers = torch.zeros((_LAYERS, 2 * width, width), device=where, requires_grad=True)
    optimiser = torch.optim.Adam([layers], lr=_RATE_TIMES_WIDTH / width)

    def embed() -> torch.Tensor:
        hidden = features
        for weights in layers:
            around = functional.embedding_bag(columns, hidden, offsets, mode="mean")
            change = torch.tanh(torch.cat([hidden, around], dim=1) @ weights)
            hidden = functional.normalize(hidden + change)
        return hidden

    def rows(embedded: torch.Tensor, numbers: Indices) -> torch.Tensor:
        return functional.embedding(torch.as_tensor(numbers, device=where).long(), embedded)

    losses: dict[str, list[float]] = {"total": [], "nearby classes": [], "negative samples": []}
    for epoch in range(_EPOCHS):
        progress.report("Training GraphSAGE", epoch / _EPOCHS)
        anchors = rng.choice(linked, min(_MOST_ANCHORS, 8 * len(linked)))
        embedded = embed()
        own = _SHARPNESS * rows(embedded, anchors)
        near = (own * rows(embedded, _positives(neighbours, anchors, rng))).sum(-1)
        far = (own * rows(embedded, _negatives(graph, anchors, rng))).sum(-1)
        pull, push = -functional.logsigmoid(near).mean(), -functional.logsigmoid(-far).mean()
        optimiser.zero_grad()
        torch.autograd.backward(pull + push)
        optimiser.step()
        for curve, loss in zip(losses.values(), (pull + push, pull, push), strict=True):
            curve.append(loss.item())
    with torch.no_grad():
        return embed().cpu().numpy(), losses


def _positives(neighbours: Adjacency, anchors: Indices, rng: np.random.Generator) -> Indices:
    """Where a random walk of one or two steps from each anchor ends, so that siblings count too."""
    first = step(neighbours, anchors, rng)
    second = step(neighbours, first, rng)
    return np.where((rng.random(len(anchors)) < 0.5) | (second == anchors), first, second)


def _negatives(graph: Graph, anchors: Indices, rng: np.random.Generator) -> Indices:
    """Classes of each anchor's own ontology: any others would push the two ontologies apart."""
    border = len(graph.top.concepts)
    in_top = anchors < border
    low, high = np.where(in_top, 0, border), np.where(in_top, border, len(graph.classes))
    return rng.integers(low, high, (_NEGATIVES, len(anchors)))
