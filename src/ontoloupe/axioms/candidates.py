"""Candidate axioms between two named classes, as arrays."""

import typing
from collections.abc import Iterable

import numpy as np

from ontoloupe.ontology.arrays import Indices

Kind = typing.Literal["subclass", "disjoint", "equivalent"]
# Each kind's name in OWL's functional syntax.
FUNCTIONAL = {
    "subclass": "SubClassOf",
    "disjoint": "DisjointClasses",
    "equivalent": "EquivalentClasses",
}

# A row for each axiom, with the numbers of its left and right concepts.
Pairs = Indices

# Each number below this one is a class that the ontology lacks, taken as a child of owl:Thing.
THING = -1


def as_pairs(rows: Iterable[tuple[int, int] | Indices]) -> Pairs:
    """With two columns even where there is no row."""
    return np.array(list(rows), dtype=np.int64).reshape(-1, 2)
