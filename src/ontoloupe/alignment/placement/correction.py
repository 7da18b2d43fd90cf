"""Learning from known placements where the other evidence goes wrong."""

import numpy as np
from scipy.special import logsumexp, softmax

from ontoloupe.alignment.placement.terms import cosines
from ontoloupe.ontology.arrays import Mask, Vector

# The kernel's three parts: some classes are used more; some words lead to them; near twins agree.
_CONSTANT, _LINEAR, _NEAR = 0.3, 4.0, 4.0
_REACH = 0.25
_MOST_STEPS = 40


def correction(
    known: Vector, scores: Vector, allowed: Mask, weight: float, queries: Vector
) -> Vector:
    """What to add to the queries' scores, by kernel logistic regression with `scores` as offsets.

    Each known term lies under one of its `allowed` classes, so a rejection teaches too.
    A few known terms move only their neighbours, and many move everything.
    """
    from scipy.linalg import cholesky, solve_triangular
    from scipy.optimize import minimize

    factor = cholesky(_kernel(known @ known.T) + 1e-2 * np.eye(len(known)), lower=True)

    def loss(flat: Vector) -> tuple[float, Vector]:
        latent = flat.reshape(scores.shape)
        free = scores + factor @ latent
        bound = np.where(allowed, free, -np.inf)
        surprise = logsumexp(free, axis=1) - logsumexp(bound, axis=1)
        slope = weight * (softmax(free, axis=1) - softmax(bound, axis=1))
        return float(weight * surprise.sum() + flat @ flat / 2), (factor.T @ slope + latent).ravel()

    options = {"maxiter": _MOST_STEPS, "ftol": 1e-4, "maxcor": 5}
    best = minimize(loss, np.zeros(scores.size), jac=True, method="L-BFGS-B", options=options).x  # type: ignore[call-overload]
    dual = solve_triangular(factor.T, best.reshape(scores.shape))
    added = np.zeros((len(queries), scores.shape[1]))
    for block, near in cosines(queries, known):
        added[block] = _kernel(near) @ dual
    return added


def _kernel(near: Vector) -> Vector:
    return _CONSTANT + _LINEAR * near + _NEAR * np.exp((near - 1) / _REACH)
