"""The vector space of Ballout et al. (2024), whose dimensions are scored axioms."""

import numpy as np

from ontoloupe import progress
from ontoloupe.axioms.candidates import Kind, Pairs
from ontoloupe.axioms.similarity import ConceptSimilarity, Lineage, axiom_similarity, sides
from ontoloupe.ontology.arrays import Indices, Vector, blocks

_BINS = 8
_CELLS_AT_ONCE = 4_000_000


class VectorSpace:
    """Encodes an axiom as its similarity to each of the axioms that are the dimensions."""

    def __init__(self, lineage: Lineage, kind: Kind, dimensions: Pairs) -> None:
        self.kind = kind
        concepts, self._dimensions = sides(dimensions)
        self.concepts = ConceptSimilarity(lineage, concepts)

    def encode(self, pairs: Pairs) -> Vector:
        """Only the concepts of these axioms are compared, so they need not have been seen."""
        concepts, rows = sides(pairs)
        matrix = self.concepts.rows(concepts).astype(np.float32)
        return axiom_similarity(self.kind, matrix, rows, self._dimensions)


def select_dimensions(
    lineage: Lineage, kind: Kind, pairs: Pairs, scores: Vector, share: float
) -> Indices:
    """The positions of the axioms whose similarities say most about the scores."""
    information = np.zeros(len(pairs))
    for block in blocks(np.full(len(pairs), len(pairs)), _CELLS_AT_ONCE):
        progress.report("Selecting dimensions", block.start / len(pairs))
        vectors = VectorSpace(lineage, kind, pairs[block]).encode(pairs)
        information[block] = mutual_information(vectors, scores)
    return np.sort(np.argsort(-information, kind="stable")[: max(1, round(share * len(pairs)))])


def mutual_information(vectors: Vector, scores: Vector) -> Vector:
    """Of each column with the scores, in nats: the paper's formula 4, over quantile bins."""
    size, width = vectors.shape
    cells = (np.arange(width) * _BINS + _binned(vectors)) * _BINS + _binned(scores[:, None])
    joint = np.bincount(cells.ravel(), minlength=width * _BINS**2).reshape(-1, _BINS, _BINS) / size
    independent = joint.sum(axis=1, keepdims=True) * joint.sum(axis=2, keepdims=True)
    ratio = np.divide(joint, independent, out=np.ones_like(joint), where=joint > 0)
    information: Vector = (joint * np.log(ratio)).sum(axis=(1, 2))
    return information


def _binned(columns: Vector) -> Indices:
    """Equal values share a bin, and a value that fills a whole quantile has one to itself."""
    edges = np.sort(columns, axis=0)[np.arange(1, _BINS) * len(columns) // _BINS]
    halves = np.zeros(columns.shape, dtype=np.uint8)
    for edge in edges:
        halves += columns > edge
        halves += columns >= edge
    return (halves + 1) // 2
