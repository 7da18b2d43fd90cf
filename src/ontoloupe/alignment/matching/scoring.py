"""From evidence to confidence."""

import numpy as np
from scipy.special import expit

from ontoloupe.alignment.matching.evidence import Evidence
from ontoloupe.alignment.matching.search import best_of_each
from ontoloupe.ontology.arrays import Indices, Vector
from ontoloupe.text.encoders import TextEncoder

# Log-odds for each unit of a measure.
WEIGHTS = {
    "same": 1.5,
    "synonym": -5.0,
    "words": 10.0,
    "spelling": 1.0,
    "contrast": -2.0,
    "heads": 1.0,
    "reference": 4.0,
    "overlap": 3.0,
    "above": 2.0,
    "above_known": -1.0,
    "below": 2.0,
    "below_known": -1.0,
    "model": 6.0,
    "domain": 1.5,
    "range": 1.0,
    "property": -2.0,
}
_BIAS = -10.5
_RIVALRY = 0.5
_SHORTLIST = 3
_HOPELESS = -3.0


def log_odds(evidence: Evidence) -> Vector:
    """Of each pair, taken alone."""
    odds = np.full(len(evidence.pairs), _BIAS)
    for name, values in evidence.measures.items():
        odds += WEIGHTS[name] * values
    return odds


def lead(pairs: Indices, odds: Vector) -> Vector:
    """How far each pair is ahead of the best other pair that wants one of its ends."""
    ends, scores = pairs.ravel(), np.repeat(odds, 2)
    top = np.full((2, ends.max(initial=0) + 1), -np.inf)
    best = best_of_each(ends, scores)
    top[0, ends[best]] = scores[best]
    is_best = np.zeros(len(ends), dtype=bool)
    is_best[best] = True
    np.maximum.at(top[1], ends[~is_best], scores[~is_best])
    ahead: Vector = odds - top[is_best * 1, ends].reshape(-1, 2).max(axis=1)
    return ahead


def confidences(evidence: Evidence) -> Vector:
    odds = log_odds(evidence)
    chances: Vector = expit(odds + _RIVALRY * np.clip(lead(evidence.pairs, odds), -4, 3))
    return chances


def ask_model(evidence: Evidence, encoder: TextEncoder) -> Vector:
    """How much closer in meaning the names are than is usual, for the pairs still in doubt."""
    odds = log_odds(evidence)
    in_doubt = (
        (odds > _HOPELESS) & (lead(evidence.pairs, odds) > -2) & (evidence.measures["same"] == 0)
    )
    asked = np.flatnonzero(in_doubt)
    asked = asked[best_of_each(evidence.pairs[asked, 0], odds[asked], _SHORTLIST)]
    opinion = np.zeros(len(odds))
    if len(asked):
        vectors = encoder(
            [text.replace("_", " ") for place in asked for text in evidence.texts[place]]
        )
        opinion[asked] = (vectors[::2] * vectors[1::2]).sum(axis=1) - 0.8
    return opinion
