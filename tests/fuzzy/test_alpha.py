"""The α-embedding, against a literal transcription of Algorithm 2."""

import tracemalloc
from functools import reduce
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoloupe import progress
from ontoloupe.fuzzy import alpha_building, alpha_runs
from ontoloupe.fuzzy.alpha import Alpha, AlphaArrays
from ontoloupe.fuzzy.alpha_building import alpha_bytes, build_alpha
from ontoloupe.fuzzy.logics import LOGICS, PRODUCT
from ontoloupe.library.array_store import load_arrays, save_arrays
from tests.samples import graphs, hierarchy_of

KAPPA = {
    "product": lambda a, b: a + b - a * b,
    "lukasiewicz": lambda a, b: min(a + b, 1),
    "godel": max,
}
alphas = st.sampled_from([0, 1, 0.25, 1e-6]) | st.floats(0.01, 1)
logics = st.sampled_from(list(LOGICS.values()))
sizes, seeds = st.integers(1, 30), st.integers(0, 99)


def steps_up(hierarchy, node):
    steps, queue = {node: 0}, [node]
    for lower in queue:
        for parent in hierarchy.parents[lower].tolist():
            if parent not in steps:
                steps[parent] = steps[lower] + 1
                queue.append(parent)
    return steps


def algorithm_2(hierarchy, alpha, drawn, logic):
    children = [hierarchy.children[node].tolist() for node in range(len(hierarchy))]
    up = {leaf: steps_up(hierarchy, leaf) for leaf, below in enumerate(children) if not below}
    mu = np.zeros((len(hierarchy), len(drawn)))
    for i, leaf in enumerate(drawn):
        mu[leaf, i] = 1
        for other in up.keys() - {leaf}:
            if shared := up[leaf].keys() & up[other].keys():
                mu[other, i] = alpha ** min(max(up[leaf][a], up[other][a]) for a in shared)
        for node in reversed(range(len(hierarchy))):
            if children[node]:
                mu[node, i] = reduce(KAPPA[logic.name], mu[children[node], i])
    return mu


def drawn(arrays):
    return arrays.leaves[arrays.draws].tolist()


def matrix(embedding):
    return np.array([embedding.vector(node) for node in range(len(embedding.norms))])


def tangle(size):
    """A random hierarchy in which every fifth concept has a second parent."""
    rng = np.random.default_rng(0)
    lower = [*range(1, size), *range(5, size, 5)]
    return hierarchy_of(size, [(node, rng.integers(node)) for node in lower])


def assert_follows_algorithm_2(hierarchy, alpha, size, logic, seed):
    arrays = build_alpha(hierarchy, alpha, size, logic, seed)
    embedding = Alpha(arrays, logic)
    expected = algorithm_2(hierarchy, alpha, drawn(arrays), logic)
    assert expected.shape == (len(hierarchy), size)
    # With no absolute tolerance, a zero must be exactly zero and a tiny value keep its digits.
    np.testing.assert_allclose(matrix(embedding), expected, rtol=1e-12)
    np.testing.assert_allclose(embedding.norms, np.linalg.norm(expected, axis=1), rtol=1e-12)
    rng = np.random.default_rng(seed)
    query = 10 ** rng.uniform(-40, 0, size) * rng.integers(2, size=size)
    np.testing.assert_allclose(embedding.dot(query), expected @ query, rtol=1e-12)


@settings(max_examples=200, deadline=None)
@given(graphs(), alphas, sizes, logics, seeds, st.sampled_from([1, 2000, 1 << 20]))
def test_follows_algorithm_2_whatever_the_blocks(graph, alpha, size, logic, seed, block_bytes):
    with (
        patch.object(alpha_building, "_BLOCK_BYTES", block_bytes),
        patch.object(alpha_runs, "_BLOCK_RUNS", block_bytes // 200),
    ):
        assert_follows_algorithm_2(hierarchy_of(*graph), alpha, size, logic, seed)


@pytest.mark.parametrize("logic", LOGICS.values(), ids=LOGICS)
@pytest.mark.parametrize("alpha", [0, 0.25, 1])
def test_several_roots_and_isolated_leaves(alpha, logic):
    edges = [(1, 0), (2, 0), (3, 1), (4, 1), (6, 5), (4, 5), (10, 9)]
    assert_follows_algorithm_2(hierarchy_of(11, edges), alpha, 40, logic, 0)
    assert_follows_algorithm_2(hierarchy_of(3, []), alpha, 9, logic, 0)


def test_a_larger_polyhierarchy():
    assert_follows_algorithm_2(tangle(250), 0.25, 150, PRODUCT, 0)


def test_distances_beyond_a_byte():
    chain = [(node + 1, node) for node in range(300)]
    assert_follows_algorithm_2(hierarchy_of(303, [*chain, (301, 0), (302, 44)]), 0.9, 9, PRODUCT, 0)


@settings(max_examples=60, deadline=None)
@given(graphs(), alphas, sizes, logics, seeds)
def test_laws(graph, alpha, size, logic, seed):
    hierarchy = hierarchy_of(*graph)
    embedding = Alpha(build_alpha(hierarchy, alpha, size, logic, seed), logic)
    vectors = matrix(embedding)
    assert ((vectors >= 0) & (vectors <= 1)).all()
    assert (vectors[hierarchy.roots].max(axis=0) == 1).all()
    parents = hierarchy.parents
    assert (vectors[parents.rows()] <= vectors[parents.indices] * (1 + 1e-15)).all()
    scores = embedding.dot(np.random.default_rng(seed).random(size)).astype(np.float32)
    equal = (vectors[:, None] == vectors).all(axis=2)
    assert (scores[:, None] == scores)[equal].all()


def test_leaves_are_drawn_uniformly_by_the_seed():
    hierarchy = hierarchy_of(6, [(1, 0), (2, 0), (3, 1), (4, 1)])
    first, again, other = (drawn(build_alpha(hierarchy, 0.5, 8000, PRODUCT, s)) for s in (1, 1, 2))
    assert first == again != other
    np.testing.assert_allclose(np.bincount(first), [0, 0, 2000, 2000, 2000, 2000], rtol=0.1)


def test_answers_the_same_from_mapped_files(tmp_path):
    arrays = build_alpha(tangle(60), 0.25, 50, PRODUCT, 0)
    save_arrays(arrays, tmp_path / "alpha")
    built = Alpha(arrays, PRODUCT)
    loaded = Alpha(load_arrays(AlphaArrays, tmp_path / "alpha"), PRODUCT)
    assert np.array_equal(matrix(loaded), matrix(built))
    assert np.array_equal(loaded.dot(built.vector(7)), built.dot(built.vector(7)))


def test_reports_progress():
    hierarchy, shares = tangle(60), []
    with (
        patch.object(alpha_building, "_BLOCK_BYTES", 1),
        progress.listening(lambda step, done: shares.append(done)),
    ):
        build_alpha(hierarchy, 0.25, 50, PRODUCT, 0)
    known = [share for share in shares if share is not None]
    assert len(known) > 2
    assert known == sorted(known)
    assert known[-1] == 1


@pytest.mark.parametrize(("concepts", "size"), [(3000, 2000), (50, 500_000)])
def test_the_estimate_is_near_the_peak(concepts, size):
    hierarchy = tangle(concepts)
    tracemalloc.start()
    try:
        build_alpha(hierarchy, 0.25, size, PRODUCT, 0)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak <= alpha_bytes(hierarchy, size) <= 3 * peak


def test_an_absurd_size_is_estimated_without_drawing_it():
    assert alpha_bytes(tangle(50), 10**15) > 8 * 10**15
