"""From evidence to confidence."""

import numpy as np

from ontoloupe.alignment.matching.evidence import FEW_ENTITIES, Evidence
from ontoloupe.alignment.matching.search import best_of_each
from ontoloupe.ontology.arrays import Vector
from ontoloupe.text.encoders import TextEncoder

# What each measure adds to a pair's log-odds. Measures run from 0 to 1; domain and range from -1.
# Rounded from a fit to the development half of benchmarks/matching.py. That has no cross-references
# or shared definitions and few properties, so those weights are a judgement.
WEIGHTS = {
    "same": 2.0,  # The names have the same words.
    "words": 8.7,  # The share of their words, by rarity, that the other name accounts for.
    "qualified": 1.3,  # One name is the other with a qualifier.
    "contrast": -2.5,  # They differ in a number, or in words that tell other entities apart.
    "synonym": -2.5,  # The doubt that they name the entities exactly.
    "abbreviation": -3.0,  # A judgement too: one often stands for several things.
    "model": 7.0,  # How much closer the text model finds them than their words suggest.
    "cited": 9.0,
    "cocited": 2.0,
    "definition": 4.0,
    "overlap": 1.5,  # The share of all entities that surely match.
    "context": 0.7,  # The cosine of the neighbours' words.
    # The cosine of the matched neighbours, and the price of having some that could have agreed.
    "above": 2.2,
    "above_known": -0.3,
    "below": 3.0,
    "below_known": -0.5,
    "linked": 2.0,
    "linked_known": -1.5,
    "property": -2.2,
    "domain": 1.5,
    "range": 3.5,
}
_BIAS = -8.8
# F1 is highest when mappings are taken down to a chance of about half its value.
LIKELY = 0.4
_ROUNDS = 3
_SHORTLIST = 2
_IN_DOUBT = 0.03, 0.9


def log_odds(evidence: Evidence) -> Vector:
    """Of each pair, taken alone."""
    odds = np.full(len(evidence.pairs), _BIAS)
    for name, values in evidence.measures.items():
        odds += WEIGHTS[name] * values
    return odds


def confidences(evidence: Evidence) -> Vector:
    """Each pair's chance against no match, and against the other pairs that want one of its ends.

    This is belief propagation: a rival counts for less if its own other end is wanted elsewhere.
    """
    ends, odds = evidence.pairs, np.exp(log_odds(evidence))
    claims = np.column_stack([odds, odds])
    for _ in range(_ROUNDS):
        rivals = np.bincount(ends.ravel(), claims.ravel())[ends] - claims
        claims = odds[:, None] / (1 + rivals[:, ::-1])
    chances: Vector = odds / (odds + (1 + rivals).prod(axis=1))
    return chances


def ask_model(evidence: Evidence, encoder: TextEncoder) -> Vector:
    """The measure `model`. In large ontologies only the pairs in doubt are put to the model."""
    asked = np.flatnonzero(evidence.measures["same"] == 0)
    if len(evidence.entities) > FEW_ENTITIES:
        chances = confidences(evidence)
        asked = asked[(chances[asked] > _IN_DOUBT[0]) & (chances[asked] < _IN_DOUBT[1])]
        asked = asked[best_of_each(evidence.pairs[asked, 0], chances[asked], _SHORTLIST)]
    opinion = np.zeros(len(evidence.pairs))
    if len(asked):
        names, places = np.unique(evidence.closest[asked], return_inverse=True)
        vectors = encoder([evidence.names.phrase(name) for name in names])
        left, right = places.reshape(-1, 2).T
        usual = 0.35 + 0.55 * evidence.measures["words"][asked]
        opinion[asked] = np.maximum(0, np.vecdot(vectors[left], vectors[right]) - usual)
    return opinion
