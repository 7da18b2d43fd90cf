"""The chances of each step of the walk, from the hierarchy and the links."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ontoloupe.fuzzy.walk_matrices import WalkMatrices
from ontoloupe.fuzzy.walk_norms import walk_norms
from ontoloupe.ontology.arrays import Adjacency, Indices, Vector
from ontoloupe.ontology.hierarchy import Hierarchy

CLIMB = 0.004
FOLLOW = 0.05
# Each step up makes an ancestor this much less likely.
DECAY = 0.25


def build_walk(hierarchy: Hierarchy, links: csr_array, decay: float = DECAY) -> WalkMatrices:
    """`links` gives the chance of each link, once the walker follows one; it has no diagonal."""
    family_of, heads = hierarchy.families()
    # With rows of one length together, a sparse product takes half the time.
    order = np.argsort(hierarchy.ancestors.lengths()[heads], kind="stable")
    family_of, heads = np.argsort(order).astype(np.int32)[family_of], heads[order]
    lineage, climb = _climbs(hierarchy, heads, decay)
    follow = csr_array(FOLLOW * links)
    stay = np.where(hierarchy.depth > 0, 1 - CLIMB, 1) - follow @ np.ones(len(hierarchy))
    arrivals = csr_array(follow.T)
    norms = walk_norms(
        below=hierarchy.descendants.matrix(),
        arrivals=csr_array(arrivals + diags_array(stay)),
        family_of=family_of,
        climb=csr_array(
            (climb, lineage.indices, lineage.indptr), (len(heads), hierarchy.inner_count)
        ),
    )
    return WalkMatrices(
        family_of=family_of,
        lineage=lineage,
        climb=climb,
        stay=stay,
        arrivals=Adjacency(arrivals.indptr.astype(np.int32), arrivals.indices.astype(np.int32)),
        arrival_chances=arrivals.data,
        norms=norms,
    )


def _climbs(hierarchy: Hierarchy, heads: Indices, decay: float) -> tuple[Adjacency, Vector]:
    """Each family's strict ancestors, and the chance of climbing to each divided by its size."""
    positions, lengths = hierarchy.ancestors.positions(heads)
    positions = positions[hierarchy.distances[positions] > 0]
    ancestors = hierarchy.ancestors.indices[positions]
    lineage = Adjacency(
        np.cumulative_sum(lengths - 1, dtype=np.int32, include_initial=True), ancestors
    )
    weights = decay ** (hierarchy.distances[positions] - 1.0)
    rows = lineage.rows()
    chances = CLIMB * weights / np.bincount(rows, weights)[rows]
    return lineage, chances / hierarchy.descendants.lengths()[ancestors]
