"""The classes to place, with the relatives that say something about them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.hierarchy import Hierarchy

_MOST_DESCENDANTS = 20


@dataclass(frozen=True)
class Family:
    """`concepts` has the subjects first. The matrices are square, and each row is an average."""

    concepts: Indices
    # Over a concept and some of its descendants.
    below: csr_array
    # Over the roots above a concept, which is its own root if it has no parent.
    roots: csr_array

    @classmethod
    def of(cls, hierarchy: Hierarchy, subjects: list[int]) -> Self:
        """`subjects` are distinct concepts."""
        rows = {concept: row for row, concept in enumerate(subjects)}

        def rows_of(nodes: Indices) -> list[int]:
            return [rows.setdefault(int(hierarchy.members[n][0]), len(rows)) for n in nodes]

        roots, below = {}, {}
        for row, concept in enumerate(subjects):
            above = hierarchy.ancestors[hierarchy.node_of[concept]]
            if len(above) > 1:
                roots[row] = rows_of(above[hierarchy.depth[above] == 0])
        for concept, row in list(rows.items()):
            lower = hierarchy.descendants[hierarchy.node_of[concept]][1:]
            nearest = np.argsort(hierarchy.depth[lower], kind="stable")[:_MOST_DESCENDANTS]
            below[row] = [row, *rows_of(lower[nearest])]
        return cls(np.array(list(rows)), _averages(below, len(rows)), _averages(roots, len(rows)))


def _averages(groups: dict[int, list[int]], size: int) -> csr_array:
    """A row without a group stands for itself."""
    columns = [groups.get(row, [row]) for row in range(size)]
    lengths = np.array([len(group) for group in columns])
    return csr_array(
        (np.repeat(1 / lengths, lengths), np.concatenate(columns), np.cumsum([0, *lengths])),
        shape=(size, size),
    )
