"""Small invented ontologies, and a generator of hierarchies."""

import numpy as np
from hypothesis import strategies as st

from ontoloupe.ontology.hierarchy import Hierarchy

PREFIXES = """
@prefix : <https://example.org/toy#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""

GARDEN = """format-version: 1.2
data-version: 2027-01-01
ontology: garden
subsetdef: edible "Good to eat"

[Term]
id: G:1
name: plant structure

[Term]
id: G:2
name: shoot
is_a: G:1

[Term]
id: G:3
name: leaf
def: "A flat green organ of the shoot." []
synonym: "foliage leaf" EXACT []
synonym: "frond" NARROW []
xref: BOT:77
alt_id: G:30
subset: edible
is_a: G:1
relationship: part_of G:2

[Term]
id: G:4
name: needle
is_a: G:3

[Term]
id: G:5
name: vein
is_a: G:1
relationship: part_of G:3

[Term]
id: G:6
name: midrib
is_a: G:5

[Term]
id: G:7
name: needle tip
is_a: G:1
relationship: tip_of G:4

[Term]
id: G:8
name: root
def: "Unlike a leaf, it grows underground." []
is_a: G:1

[Term]
id: G:9
name: weather

[Term]
id: G:10
name: obsolete blade
is_obsolete: true
replaced_by: G:11

[Term]
id: G:11
is_obsolete: true
replaced_by: G:3

[Term]
id: G:12
name: obsolete stalk
is_obsolete: true
consider: G:2
consider: G:8

[Typedef]
id: part_of
name: part of
xref: BFO:0000050
is_transitive: true

[Typedef]
id: tip_of
name: tip of
is_a: part_of
"""


@st.composite
def graphs(draw, most=18):
    """A number of concepts and is-a edges among them, mostly downhill, with a few cycles."""
    size = draw(st.integers(1, most))
    pairs = st.tuples(st.integers(0, size - 1), st.integers(0, size - 1))
    downhill = [
        (max(pair), min(pair))
        for pair in draw(st.lists(pairs, min_size=size // 2, max_size=2 * size))
    ]
    order = draw(st.permutations(range(size)))
    return size, [(order[a], order[b]) for a, b in downhill + draw(st.lists(pairs, max_size=2))]


def hierarchy_of(size, edges):
    return Hierarchy.from_edges(size, *np.array(edges, dtype=np.int32).reshape(-1, 2).T)


def ids(things):
    return [thing.id for thing in things]


def labels(things):
    return [thing.label for thing in things]
