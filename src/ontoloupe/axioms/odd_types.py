"""Type assertions that break a disjointness, or that rarely go with an individual's other types."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from ontoloupe.axioms.evidence import Population
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.text.containment import paired_products


@dataclass(frozen=True)
class OddType:
    """In one group of the population, a type and the other type that it goes worst with."""

    group: int
    concept: int
    other: int
    is_conflict: bool
    score: float
    # How many of the other type's individuals have this one, and how many there are.
    shared: int
    of: int


def odd_types(population: Population, taxonomy: Taxonomy) -> Iterator[OddType]:
    triples = [
        (group, *pair)
        for group, types in enumerate(population.types)
        for pair in permutations([number for number in types if number >= 0], 2)
    ]
    groups, pairs = np.hsplit(np.array(triples, dtype=np.int64).reshape(-1, 3), [1])
    unrelated = ~taxonomy.is_under(pairs) & ~taxonomy.is_under(pairs[:, ::-1])
    groups, pairs = groups[unrelated, 0], pairs[unrelated]
    conflict = taxonomy.are_disjoint(pairs)
    shared = population.in_common(pairs)
    extents = population.shared.diagonal()[population.columns(pairs)]
    rarity = -np.log(shared / extents.min(axis=1))
    hierarchy = taxonomy.hierarchy
    nodes, above = hierarchy.node_of[pairs], hierarchy.ancestors.matrix()
    kinship = paired_products(above, above, nodes[:, 0], nodes[:, 1])
    # A precise type is stated on purpose, so of two that clash the vaguer is likelier wrong.
    is_vaguer = hierarchy.depth[nodes[:, 0]] < hierarchy.depth[nodes[:, 1]]
    oddness = (3 * conflict + rarity / (1 + kinship)) * (1 + is_vaguer)
    score = oddness / (oddness + 3)
    worst: dict[tuple[int, int], int] = {}
    for place in np.lexsort((score, conflict)).tolist():
        worst[groups[place], pairs[place, 0]] = place
    for place in worst.values():
        concept, other = pairs[place].tolist()
        yield OddType(
            int(groups[place]),
            concept,
            other,
            bool(conflict[place]),
            float(score[place]),
            int(shared[place]),
            int(extents[place, 1]),
        )
