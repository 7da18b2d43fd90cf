"""Learning from known placements where the other evidence goes wrong."""

import numpy as np
from scipy.special import logsumexp, softmax

from ontoloupe.ontology.arrays import Mask, Vector, blocks

# The kernel's three parts: some classes are used more; some words lead to them; near twins agree.
_CONSTANT, _LINEAR, _NEAR = 0.3, 4.0, 4.0
_REACH = 0.25
_MOST_STEPS = 40
_CELLS_AT_ONCE = 4e6


def correction(
    known: Vector, scores: Vector, allowed: Mask, weights: Vector, queries: Vector
) -> Vector:
    """What to add to the queries' scores, by kernel logistic regression with `scores` as offsets.

    Each known term lies under one of its `allowed` classes, so a rejection teaches too.
    A few known terms move only their neighbours, and many move everything.
    """
    from scipy.linalg import cholesky, solve_triangular
    from scipy.optimize import minimize

    factor = cholesky(_kernel(known, known) + 1e-2 * np.eye(len(known)), lower=True)

    def loss(flat: Vector) -> tuple[float, Vector]:
        latent = flat.reshape(scores.shape)
        free = scores + factor @ latent
        bound = np.where(allowed, free, -np.inf)
        surprise = logsumexp(free, axis=1) - logsumexp(bound, axis=1)
        slope = weights[:, None] * (softmax(free, axis=1) - softmax(bound, axis=1))
        return float(weights @ surprise + flat @ flat / 2), (factor.T @ slope + latent).ravel()

    options = {"maxiter": _MOST_STEPS, "ftol": 1e-4, "maxcor": 5}
    best = minimize(loss, np.zeros(scores.size), jac=True, method="L-BFGS-B", options=options).x  # type: ignore[call-overload]
    dual = solve_triangular(factor.T, best.reshape(scores.shape))
    added = np.zeros((len(queries), scores.shape[1]))
    for block in blocks(np.full(len(queries), len(known)), _CELLS_AT_ONCE):
        added[block] = _kernel(queries[block], known) @ dual
    return added


def _kernel(left: Vector, right: Vector) -> Vector:
    cosines = (left @ right.T).astype(np.float64)
    return _CONSTANT + _LINEAR * cosines + _NEAR * np.exp((cosines - 1) / _REACH)
