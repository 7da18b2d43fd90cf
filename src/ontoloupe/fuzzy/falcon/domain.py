"""Chooses a model's domain: its size, and the element that each seat takes."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ontoloupe.errors import OptionError
from ontoloupe.fuzzy.falcon.theory import Theory
from ontoloupe.ontology.arrays import Indices, Mask
from ontoloupe.ontology.hierarchy import Hierarchy

# The default domain keeps the table near this many memberships.
_CELLS = 2**25
_SMALLEST = 256
_SEATS_PER_ANONYMOUS = 8


@dataclass(frozen=True)
class Domain:
    size: int
    # The element of each seat.
    elements: Indices
    # The elements with no seat.
    anonymous: Indices


def default_size(classes: int, seats: int, individuals: int = 0) -> int:
    """An element for each seat and some anonymous ones, as far as the table allows."""
    roomy = seats + seats // _SEATS_PER_ANONYMOUS
    return max(individuals + _SMALLEST, min(roomy, _CELLS // max(classes, 1)))


def choose_domain(theory: Theory, hierarchy: Hierarchy, size: int, rng: Generator) -> Domain:
    """Named individuals have an element each. Other seats share where there are too few."""
    named = theory.individuals
    if size <= named:
        raise OptionError(f"The size must be at least {named + 1}, to hold {named} individuals.")
    room, others = size - named, theory.seats - named
    places = rng.permutation(others) % room
    if others > room:
        _part_disjoint_witnesses(places, room, theory, hierarchy, rng)
    elements = np.insert(places + named, theory.classes, np.arange(named))
    return Domain(size, elements, np.setdiff1d(np.arange(size), elements))


def _part_disjoint_witnesses(
    places: Indices, room: int, theory: Theory, hierarchy: Hierarchy, rng: Generator
) -> None:
    """Move witnesses so that, where possible, no element stands for classes told to be disjoint."""
    rivals = _rivals(theory, len(hierarchy))
    if not rivals:
        return
    barred: dict[int, Mask] = {node: np.zeros(room, dtype=bool) for node in rivals}
    load = rng.random(room)
    for node in rng.permutation(len(hierarchy)).tolist():
        above = [ancestor for ancestor in hierarchy.ancestors[node].tolist() if ancestor in rivals]
        clashes = sum(barred[ancestor] for ancestor in above)
        places[node] = place = np.argmin(load + clashes * len(hierarchy))
        load[place] += 1
        for ancestor in above:
            for rival in rivals[ancestor]:
                barred[rival][place] = True


def _rivals(theory: Theory, nodes: int) -> dict[int, list[int]]:
    rivals: dict[int, list[int]] = {}
    for group in theory.groups:
        if group.is_disjointness:
            for one, other in group.names[group.names.max(axis=1) < nodes].tolist():
                rivals.setdefault(one, []).append(other)
                rivals.setdefault(other, []).append(one)
    return rivals
