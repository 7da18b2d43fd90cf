import networkx as nx
import pytest
from hypothesis import given

from ontoloupe.errors import LimitError
from ontoloupe.ontology import limits
from tests.samples import graphs, hierarchy_of


@given(graphs())
def test_agrees_with_networkx(graph):
    size, edges = graph
    hierarchy = hierarchy_of(size, edges)
    asserted = nx.DiGraph(edges)
    asserted.add_nodes_from(range(size))
    groups = nx.condensation(asserted)
    reduced = nx.transitive_reduction(groups)
    node = {group: hierarchy.node_of[min(groups.nodes[group]["members"])] for group in groups}

    assert len(hierarchy) == len(groups)
    for group, ours in node.items():
        assert set(hierarchy.members[ours]) == groups.nodes[group]["members"]
        assert set(hierarchy.parents[ours]) == {node[p] for p in reduced.successors(group)}
        assert set(hierarchy.children[ours]) == {node[c] for c in reduced.predecessors(group)}
        distances = nx.shortest_path_length(reduced, group)
        entries = slice(*hierarchy.ancestors.indptr[ours : ours + 2])
        found = dict(zip(hierarchy.ancestors[ours], hierarchy.distances[entries], strict=True))
        assert found == {node[ancestor]: distance for ancestor, distance in distances.items()}
        assert hierarchy.depth[ours] == nx.dag_longest_path_length(reduced.subgraph(distances))
        below = nx.ancestors(reduced, group)
        assert hierarchy.descendant_count[ours] == sum(
            len(groups.nodes[g]["members"]) for g in below
        )
        assert (ours < hierarchy.inner_count) == bool(below)


def test_a_chain_deeper_than_the_stack():
    hierarchy = hierarchy_of(3000, [(n + 1, n) for n in range(2999)])
    assert hierarchy.depth.max() == 2999
    assert hierarchy.descendant_count[hierarchy.node_of[0]] == 2999


def test_a_closure_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CLOSURE", 1000)
    with pytest.raises(LimitError, match="1,000 pairs"):
        hierarchy_of(70, [(lower, upper) for lower in range(35) for upper in range(35, 70)])
