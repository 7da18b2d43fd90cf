"""Our own scenario: can `A and B` find a concept that the hierarchy no longer puts under B?"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ontoloupe.fuzzy.evaluation import (
    Evaluator,
    Metrics,
    ranking_metrics,
    reciprocal_rank_and_hit,
    sample,
)
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.hiding import without_edges

_MOST_HIDDEN = 300
# Hiding a larger share would leave too little of the pattern to find.
_HIDDEN_SHARE = 0.5


class Case(NamedTuple):
    """Numbers of concepts."""

    concept: int
    kept: int
    hidden: int


def hide_parents(content: Content, rng: Generator) -> tuple[Content, list[Case]]:
    hierarchy = content.hierarchy
    several = np.flatnonzero(hierarchy.parents.lengths() > 1)
    cases = []
    hidden: dict[str, set[str]] = {}
    for node in sample(several, min(_MOST_HIDDEN, int(np.ceil(_HIDDEN_SHARE * len(several)))), rng):
        nodes = [node, *sample(hierarchy.parents[node], 2, rng)]
        cases.append(Case(*(int(hierarchy.members[n][0]) for n in nodes)))
        lost = {content.concepts[number].iri for number in hierarchy.members[nodes[2]]}
        hidden |= {content.concepts[number].iri: lost for number in hierarchy.members[node]}
    return content.with_axioms(list(without_edges(content.axioms, hidden))), cases


def hidden_parent(
    content: Content, evaluator_of: Callable[[Content], Evaluator], k: int, rng: Generator
) -> Metrics:
    """`evaluator_of` builds the interpretation anew on the ontology that it is given."""
    thinned, cases = hide_parents(content, rng)
    if not cases:
        return {}
    evaluator, node_of = evaluator_of(thinned), thinned.hierarchy.node_of
    outcomes = []
    for concept, kept, hidden in node_of[np.array(cases)].tolist():
        scores = evaluator.both(kept, hidden)
        scores[[kept, hidden]] = -1
        outcomes.append(reciprocal_rank_and_hit(scores, concept, k))
    return ranking_metrics(outcomes)
