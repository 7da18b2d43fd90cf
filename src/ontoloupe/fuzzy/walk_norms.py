"""The lengths of the walk's vectors, without forming them all. `walk` names the matrices."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ontoloupe import progress
from ontoloupe.errors import LimitError
from ontoloupe.ontology.arrays import Indices, Vector, blocks
from ontoloupe.ontology.threads import in_threads

_STEP = "Measuring the concepts' vectors"
_PRODUCTS_AT_ONCE = 2.5e6
_CELLS_AT_ONCE = 2e6
# A product of two sparse matrices costs about this many times more an operation.
_SPARSE_PENALTY = 6
# About five minutes.
_MOST_OPERATIONS = 5e11


def walk_norms(
    below: csr_array, arrivals: csr_array, family_of: Indices, climb: csr_array
) -> Vector:
    """`below` is A, `arrivals` is Sᵀ, and `climb` holds U's row for each family."""
    size, inner = below.shape[0], climb.shape[1]
    above = csr_array(below[:inner].T)
    # For each node, the operations that its row of W = A Aᵀ takes and the entries it can have.
    gathering = below @ np.diff(above.indptr).astype(np.float64)
    widest = float(np.diff(above.indptr).max(initial=0))
    by_gram = _SPARSE_PENALTY * (gathering.sum() + widest * np.minimum(gathering, inner).sum())
    by_columns = float(size) * (above.nnz + arrivals.nnz + climb.nnz + 4 * size)
    if min(by_gram, by_columns) > _MOST_OPERATIONS:
        raise LimitError(
            "the hierarchy is too tangled to index: it has a very long chain, "
            "or a concept with thousands of ancestors"
        )
    if by_columns < by_gram:
        return norms_by_columns(below, arrivals, family_of, climb)
    return norms_by_gram(below, arrivals, family_of, climb)


def norms_by_columns(
    below: csr_array, arrivals: csr_array, family_of: Indices, climb: csr_array
) -> Vector:
    """Form the vectors a few at a time. Best where few concepts have very many ancestors."""
    size, inner = below.shape[0], climb.shape[1]
    above_inner = below[:inner]
    norms = np.empty(size)
    for block in blocks(np.full(size, size), _CELLS_AT_ONCE):
        progress.report(_STEP, block.start / size)
        inside = below[block].T.toarray(order="C")
        vectors = arrivals.T @ inside + (climb @ (above_inner @ inside))[family_of]
        norms[block] = np.linalg.norm(vectors, axis=0)
    return norms


def norms_by_gram(
    below: csr_array, arrivals: csr_array, family_of: Indices, climb: csr_array
) -> Vector:
    """‖v_C‖² = ‖B_C‖² + 2 (B U)_C · W_C + W_C G W_Cᵀ, where B = A Sᵀ, W = A Aᵀ and G = Uᵀ U."""
    size, (families, inner) = below.shape[0], climb.shape
    above = csr_array(below[:inner].T)
    places = np.arange(size + 1, dtype=np.int32)
    membership = csr_array((np.ones(size), family_of, places), (size, families))
    gram = _upward_half(csr_array(climb.T @ diags_array(membership.sum(axis=0)) @ climb), below)
    arrivals_by_family = arrivals @ membership

    def squares_of(block: slice) -> Vector:
        rows = below[block]
        direct, overlaps = rows @ arrivals, rows @ above
        direct.data **= 2
        crossed = ((rows @ arrivals_by_family @ climb) * overlaps).sum(axis=1)
        squares: Vector = (
            direct.sum(axis=1) + 2 * crossed + (overlaps @ gram * overlaps).sum(axis=1)
        )
        return squares

    costs = below @ (np.diff(above.indptr) + np.diff(arrivals.indptr))
    parts = in_threads(squares_of, blocks(costs, _PRODUCTS_AT_ONCE), _STEP)
    norms: Vector = np.sqrt(np.concatenate([np.empty(0), *parts]))
    return norms


def _upward_half(gram: csr_array, below: csr_array) -> csr_array:
    """The same quadratic form with entries only towards larger subtrees, which keeps rows short."""
    inner = gram.shape[0]
    rank = np.empty(inner, dtype=np.int32)
    rank[np.argsort(np.diff(below.indptr)[:inner], kind="stable")] = np.arange(inner)
    rows = np.repeat(rank, np.diff(gram.indptr))
    gram.data *= 1 + np.sign(rank[gram.indices] - rows)
    gram.eliminate_zeros()
    return gram
