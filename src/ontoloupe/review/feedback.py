"""Learning from decisions which of the other items are right.

A logistic regression corrects each proposed score's log odds, from traits that items share. With no
decision it corrects nothing.
"""

import re

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, logit

from ontoloupe.ontology.arrays import Vector
from ontoloupe.review.items import Item

# The inverse of the variance that a trait's weight has before any decision.
_PENALTY = 2.0
_PARTICULARS = re.compile(r'“[^”]*”|"[^"]*"|[\d,.]*\d')
_WORD = re.compile(r"\w+")


def revised_scores(items: list[Item]) -> dict[str, float]:
    """For each undecided item that has a score, unless that is a certainty."""
    items = [item for item in items if item.proposed not in (None, 0, 1)]
    decided = np.array([item.is_decided for item in items], dtype=bool)
    if decided.all() or not decided.any():
        return {}
    columns: dict[str, int] = {}
    for item in (item for item in items if item.is_decided):
        for trait in _traits(item):
            columns.setdefault(trait, len(columns))
    rows = [[columns[trait] for trait in _traits(item) if trait in columns] for item in items]
    starts = np.cumsum([0, *map(len, rows)])
    traits = csr_array(
        (np.ones(starts[-1]), np.concatenate(rows), starts), (len(rows), len(columns))
    )
    odds = logit(np.clip([item.proposed or 0 for item in items], 0.001, 0.999))
    accepted = np.array([item.status == "accepted" for item in items], dtype=float)
    weights = _fitted(traits[np.flatnonzero(decided)], odds[decided], accepted[decided])
    scores = expit(odds + traits @ weights).tolist()
    return {i.key: score for i, score in zip(items, scores, strict=True) if not i.is_decided}


def _fitted(traits: csr_array, odds: Vector, accepted: Vector) -> Vector:
    def loss(weights: Vector) -> tuple[float, Vector]:
        corrected = odds + traits @ weights
        misfit = (np.logaddexp(0, corrected) - accepted * corrected).sum()
        slope = traits.T @ (expit(corrected) - accepted) + _PENALTY * weights
        return float(misfit + _PENALTY * weights @ weights / 2), slope

    weights: Vector = minimize(loss, np.zeros(traits.shape[1]), jac=True, method="L-BFGS-B").x
    return weights


def _traits(item: Item) -> list[str]:
    """Its type, its ends, the kinds of its reasons, and the words in which its labels differ."""
    if not item.traits:
        kinds = [kind for text in item.reasons for kind in _PARTICULARS.sub("", text).split(". ")]
        labels = item.subject_label, item.object_label
        left, right = (set(_WORD.findall(label.casefold())) for label in labels)
        words = [*(f"-{word}" for word in left - right), *(f"+{word}" for word in right - left)]
        ends = [f"from {item.subject}", f"to {item.object}"]
        item.traits = [f"{item.type} {trait}" for trait in ["", *ends, *kinds, *words]]
    return item.traits
