"""Two ways to tell from labelled examples what kind of thing a term names.

Both give probabilities, term by kind, from `answers` that are example by kind.
"""

import numpy as np
from scipy.special import softmax

from ontoloupe.alignment.placement.terms import HEAD, NAME, Encoded, cosines
from ontoloupe.ontology.arrays import Mask, Vector

_RIDGE = 2.0
_SHARPNESS = 10.0


class Regression:
    """Ridge regression on indicators: as accurate here as logistic, and one solve serves all."""

    def __init__(self, examples: Encoded) -> None:
        self._of_name = _projection(examples.view(NAME, HEAD))
        self._of_whole = _projection(examples.whole)

    def __call__(self, terms: Encoded, answers: Mask) -> Vector:
        by_name = terms.view(NAME, HEAD) @ (self._of_name @ answers)
        by_whole = terms.whole @ (self._of_whole @ answers)
        return softmax(_SHARPNESS * np.where(terms.defined, by_whole, by_name), axis=1)


def vote(terms: Encoded, examples: Encoded, answers: Mask, reach: float) -> Vector:
    """Each example votes, e times less for each `reach` that its cosine is lower."""
    votes = np.empty((len(terms), answers.shape[1]), dtype=np.float32)
    for block, near in cosines(terms.whole, examples.whole):
        votes[block] = softmax(near / reach, axis=1) @ answers
    return votes


def _projection(vectors: Vector) -> Vector:
    """What turns the examples' answers into the regression's weights."""
    from scipy.linalg import solve

    gram = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1], dtype=np.float32)
    return solve(gram, vectors.T, assume_a="pos")
