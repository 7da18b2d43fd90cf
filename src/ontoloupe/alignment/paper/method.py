"""Embed the classes, refine with GraphSAGE if asked, compare by cosine, and select."""

from dataclasses import dataclass

import numpy as np

from ontoloupe.alignment.paper.encoders import encoder_named, reading_with
from ontoloupe.alignment.paper.graph import Graph
from ontoloupe.alignment.paper.selection import Selection, check_rule, select
from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Vector
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.limits import check_room
from ontoloupe.ontology.mappings import SEMANTIC
from ontoloupe.text.encoders import TextEncoder

# Two similarity matrices, and the copies that the statistics sort.
_BYTES_A_PAIR = 80
_BYTES_A_NUMBER = 16
_BYTES_A_NUMBER_IN_GRAPHSAGE = 80
_USUAL_WIDTH = 768


@dataclass(frozen=True)
class Settings:
    # minilm, random, node2vec, rdf2vec, a model on Hugging Face, or a local folder.
    encoder: str = "minilm"
    graphsage: bool = False
    # Each encoder's cosines have a range of their own, so by default the z-score does the filtering.
    beta: float = 0.0
    z: float = 1.5
    candidates: int = 3
    seed: int = 0

    def __post_init__(self) -> None:
        check_rule(self.candidates, self.beta, self.z)
        if not -1 <= self.beta <= 1:
            raise OptionError("beta is a cosine, from -1 to 1.")
        if not 0 <= self.seed < 2**32:
            raise OptionError(f"The seed is from 0 to {2**32 - 1}.")


@dataclass(frozen=True)
class PaperRun:
    settings: Settings
    selection: Selection
    # A row of unit length for each concept, after GraphSAGE where it ran.
    domain_vectors: Vector
    top_vectors: Vector
    # Cosines, top-level concepts by domain concepts. `after` is None without GraphSAGE.
    before: Vector
    after: Vector | None
    # GraphSAGE's loss and its terms, by epoch.
    losses: dict[str, list[float]]


def place_by_paper(
    domain: Content, top: Content, settings: Settings, text_encoder: TextEncoder | None = None
) -> PaperRun:
    """`text_encoder` takes the place of `settings.encoder`, which then only names it."""
    graph = Graph.of(domain, top)
    _check_size(graph, _USUAL_WIDTH, settings)
    if settings.graphsage:
        # A missing extra shows before the encoding, which may be long or paid for.
        from ontoloupe.alignment.paper.graphsage import refine

    is_empty = not 0 < len(top.concepts) < len(graph.classes)
    if is_empty:
        vectors: Vector = np.zeros((len(graph.classes), 1), dtype=np.float32)
    else:
        encoder = reading_with(text_encoder) if text_encoder else encoder_named(settings.encoder)
        vectors = _unit_rows(encoder(graph, settings.seed))
    before, after = _cosines(graph, vectors), None
    losses: dict[str, list[float]] = {}
    if settings.graphsage and not is_empty:
        _check_size(graph, vectors.shape[1], settings)
        vectors, losses = refine(graph, vectors, settings.seed)
        after = _cosines(graph, vectors)

    selection = select(
        domain,
        top,
        before if after is None else after,
        candidates=settings.candidates,
        beta=settings.beta,
        z=settings.z,
        justification=SEMANTIC,
        measure="cosine after GraphSAGE" if settings.graphsage else "cosine",
    )
    sides = vectors[graph.domain_rows], vectors[: len(top.concepts)]
    return PaperRun(settings, selection, *sides, before, after, losses)


def _unit_rows(vectors: Vector) -> Vector:
    rows = np.asarray(vectors, dtype=np.float32)
    if not np.isfinite(rows).all():
        raise OptionError("The encoder gave vectors that are not finite. Choose another.")
    unit: Vector = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-12)
    return unit


def _cosines(graph: Graph, vectors: Vector) -> Vector:
    return vectors[: len(graph.top.concepts)] @ vectors[graph.domain_rows].T


def _check_size(graph: Graph, width: int, settings: Settings) -> None:
    uppers, lowers = len(graph.top.concepts), len(graph.domain.concepts)
    each = _BYTES_A_NUMBER_IN_GRAPHSAGE if settings.graphsage else _BYTES_A_NUMBER
    check_room(
        uppers * lowers * _BYTES_A_PAIR + len(graph.classes) * width * each,
        f"Comparing {lowers:,} classes with {uppers:,} by the paper's method",
    )
