"""Learning from known placements where the other evidence goes wrong."""

import numpy as np
from scipy.special import logsumexp, softmax

from ontoloupe.alignment.placement.terms import Encoded, cosines
from ontoloupe.ontology.arrays import Mask, Vector

# The kernel's three parts: some classes are used more; some words lead to them; near twins agree.
_CONSTANT, _LINEAR, _NEAR = 0.5, 8.0, 2.0
_REACH = 0.25
# Keeps the kernel invertible when two terms are the same.
_JITTER = 0.01
_MOST_STEPS = 40


class Correction:
    """Kernel logistic regression, with the `scores` of the known terms as offsets.

    Each known term lies under one of its `allowed` classes, so a rejection teaches too.
    A few known terms move little but their neighbours, and many move everything.
    """

    def __init__(self, known: Encoded, scores: Vector, allowed: Mask, weight: float) -> None:
        from scipy.linalg import cholesky, solve_triangular
        from scipy.optimize import minimize

        self._known = known.whole
        kernel = _kernel(self._known @ self._known.T) + _JITTER * np.eye(len(known))
        factor = cholesky(kernel, lower=True)

        def loss(flat: Vector) -> tuple[float, Vector]:
            latent = flat.reshape(scores.shape)
            free = scores + factor @ latent
            bound = np.where(allowed, free, -np.inf)
            surprise = (logsumexp(free, axis=1) - logsumexp(bound, axis=1)).sum()
            slope = factor.T @ (softmax(free, axis=1) - softmax(bound, axis=1))
            return float(weight * surprise + flat @ flat / 2), (weight * slope + latent).ravel()

        best = minimize(
            loss,
            np.zeros(scores.size),
            jac=True,
            method="L-BFGS-B",
            options={"maxiter": _MOST_STEPS, "ftol": 1e-4, "maxcor": 5},
        )
        self._dual = solve_triangular(factor.T, best.x.reshape(scores.shape))

    def __call__(self, terms: Encoded) -> Vector:
        """What to add to these terms' scores."""
        return np.vstack(
            [_kernel(near) @ self._dual for _, near in cosines(terms.whole, self._known)]
        )


def _kernel(near: Vector) -> Vector:
    values: Vector = _CONSTANT + _LINEAR * near + _NEAR * np.exp((near - 1) / _REACH)
    return values
