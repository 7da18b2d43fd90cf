"""What the shipped examples teach: from a term's words, the kind of thing that it names."""

import numpy as np
from scipy.special import softmax

from ontoloupe.alignment.placement.terms import HEAD, NAME, Encoded
from ontoloupe.ontology.arrays import Indices, Vector

_RIDGE = 1.0
_SHARPNESS = 10.0


class Classifier:
    """Ridge regression on class indicators, made into probabilities. It has a closed form."""

    def __init__(self, vectors: Vector, answers: Indices, classes: int) -> None:
        from scipy.linalg import solve

        indicators = np.zeros((len(answers), classes), dtype=np.float32)
        indicators[np.arange(len(answers)), answers] = 1
        gram = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1], dtype=np.float32)
        self._weights = solve(gram, vectors.T @ indicators, assume_a="pos")

    def __call__(self, vectors: Vector) -> Vector:
        return softmax(_SHARPNESS * (vectors @ self._weights), axis=1)


class Kinds:
    """One classifier for bare names and one for terms with definitions."""

    def __init__(self, examples: Encoded, answers: Indices, classes: int) -> None:
        self.examples = examples
        self.answers = answers
        self.of_name = Classifier(examples.view(NAME, HEAD), answers, classes)
        self.of_whole = Classifier(examples.whole(), answers, classes)

    def __call__(self, terms: Encoded) -> Vector:
        by_name = self.of_name(terms.view(NAME, HEAD))
        return np.where(terms.defined()[:, None], self.of_whole(terms.whole()), by_name)
