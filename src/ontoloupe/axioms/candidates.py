"""Candidate axioms between two named classes, as arrays."""

import typing

from ontoloupe.ontology.arrays import Indices

Kind = typing.Literal["subclass", "disjoint", "equivalent"]

# A row for each axiom, with the numbers of its left and right concepts.
Pairs = Indices

# Each number below this one is a class that the ontology lacks, taken as a child of owl:Thing.
THING = -1
