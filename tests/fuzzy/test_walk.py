import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from ontoloupe.errors import LimitError
from ontoloupe.fuzzy import walk, walk_building, walk_norms
from ontoloupe.fuzzy.composition import Composer
from ontoloupe.fuzzy.expressions import Named
from ontoloupe.fuzzy.interpretation import SIMILARITIES
from ontoloupe.fuzzy.logics import LOGICS
from ontoloupe.fuzzy.walk_building import CLIMB, DECAY, FOLLOW, build_walk
from tests.samples import graphs, hierarchy_of


def build(graph, seed):
    hierarchy = hierarchy_of(*graph)
    rng, size = np.random.default_rng(seed), len(hierarchy)
    links = rng.random((size, size)) * (rng.random((size, size)) < 0.2) * (1 - np.eye(size))
    links /= np.maximum(links.sum(axis=1, keepdims=True), 1)
    return hierarchy, links, walk.Walk(hierarchy, None, build_walk(hierarchy, csr_array(links)))


def dense_walk(hierarchy, links):
    """The definition, move by move: row C, column x is the chance of landing on or under C."""
    size = len(hierarchy)
    up = nx.DiGraph((node, parent) for node in range(size) for parent in hierarchy.parents[node])
    up.add_nodes_from(range(size))
    below = [[node, *nx.ancestors(up, node)] for node in range(size)]
    step = FOLLOW * links
    for x in range(size):
        odds = {a: DECAY ** (d - 1) for a, d in nx.shortest_path_length(up, x).items() if d}
        for ancestor, weight in odds.items():
            step[x, below[ancestor]] += CLIMB * weight / sum(odds.values()) / len(below[ancestor])
        step[x, x] += 1 - step[x].sum()
    return np.array([step[:, nodes].sum(axis=1) for nodes in below])


@pytest.mark.parametrize("norms", [walk_norms.norms_by_gram, walk_norms.norms_by_columns])
@pytest.mark.parametrize("small_subtree", [0, 2])
@given(graphs(), st.integers(0, 99))
def test_the_fast_path_agrees_with_the_definition(norms, small_subtree, graph, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(walk_building, "walk_norms", norms)
        patch.setattr(walk_norms, "_PRODUCTS_AT_ONCE", 100)
        patch.setattr(walk_norms, "_CELLS_AT_ONCE", 100)
        patch.setattr(walk, "_SMALL_SUBTREE", small_subtree)
        hierarchy, links, fast = build(graph, seed)
        vectors = np.array([fast.vector(node) for node in range(len(hierarchy))])
    dense = dense_walk(hierarchy, links)
    query = np.random.default_rng(seed).random(len(hierarchy))
    lengths = np.linalg.norm(dense, axis=1)
    expected = {
        "dot": dense @ query,
        "cosine": dense @ query / lengths / np.linalg.norm(query),
        "euclidean": 1 / (1 + np.linalg.norm(dense - query, axis=1)),
    }
    np.testing.assert_allclose(vectors, dense, atol=1e-12)
    np.testing.assert_allclose(fast.norms, lengths, rtol=1e-12)
    for name, similarity in SIMILARITIES.items():
        np.testing.assert_allclose(similarity(fast, query), expected[name], rtol=1e-9)


@given(graphs(), st.integers(0, 99))
def test_memberships_are_degrees_and_grow_upwards(graph, seed):
    hierarchy, _, fast = build(graph, seed)
    for node in range(len(hierarchy)):
        vector = fast.vector(node)
        assert ((vector >= 0) & (vector <= 1)).all()
        for parent in hierarchy.parents[node]:
            assert (vector <= fast.vector(parent) + 1e-15).all()


@pytest.mark.parametrize("logic", LOGICS.values(), ids=LOGICS)
@given(graphs(), st.data())
def test_de_morgan(logic, graph, data):
    hierarchy, _, fast = build(graph, 0)
    a, b = (
        Named(str(n), "", "", n) for n in [data.draw(st.integers(0, graph[0] - 1)) for _ in "ab"]
    )
    embed = Composer(hierarchy, fast, logic).embed
    np.testing.assert_allclose(embed(~(a & b)), embed(~a | ~b), atol=1e-12)
    np.testing.assert_allclose(embed(~(a | b)), embed(~a & ~b), atol=1e-12)
    assert embed(a & b).min() >= 0
    assert embed(a | b).max() <= 1


@pytest.mark.parametrize(
    ("name", "both", "either"),
    [("product", 0.48, 0.92), ("lukasiewicz", 0.4, 1), ("godel", 0.6, 0.8)],
)
def test_logics(name, both, either):
    degrees = np.array([0.6]), np.array([0.8])
    assert LOGICS[name].t_norm(*degrees) == pytest.approx(both)
    assert LOGICS[name].t_conorm(*degrees) == pytest.approx(either)


def test_norms_on_hpo_are_the_vectors_lengths(hpo):
    fast = hpo.index.walk
    for node in range(0, len(hpo), 97):
        assert fast.norms[node] == pytest.approx(np.linalg.norm(fast.vector(node)), rel=1e-10)


def test_a_hierarchy_that_would_take_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(walk_norms, "_MOST_OPERATIONS", 1e4)
    with pytest.raises(LimitError, match="long chain"):
        build((100, [(n + 1, n) for n in range(99)]), 0)
