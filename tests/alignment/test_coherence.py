import random
from itertools import combinations

import networkx as nx
import pytest

from ontoloupe.alignment.coherence import Coherence
from ontoloupe.ontology.mappings import EQUIVALENT_CLASS, EQUIVALENT_PROPERTY, SUBCLASS, Mapping
from tests.alignment.sides import side_of
from tests.samples import PREFIXES

A, B = "https://example.org/a#", "https://example.org/b#"
OVER = "skos:narrowMatch"


@pytest.fixture
def coherence_of(write):
    def build(*bodies):
        prefixes = f"{PREFIXES}@prefix a: <{A}> . @prefix b: <{B}> .\n"
        files = [write(f"{number}.ttl", prefixes + body) for number, body in enumerate(bodies)]
        return Coherence(*map(side_of, files))

    return build


def link(subject, predicate, target):
    return Mapping(A + subject, predicate, B + target)


def test_a_clash_names_the_class_and_the_disjoint_pair(coherence_of):
    coherence = coherence_of(
        "a:Chair rdfs:subClassOf a:Person .",
        "b:Seat rdfs:subClassOf b:Furniture . b:Human a owl:Class ; owl:disjointWith b:Furniture .",
    )
    assert coherence.conflict(link("Chair", EQUIVALENT_CLASS, "Seat")) is None
    coherence.add(link("Person", EQUIVALENT_CLASS, "Human"))
    conflict = coherence.conflict(link("Chair", EQUIVALENT_CLASS, "Seat"))
    assert conflict.kind == "unsatisfiable"
    assert (
        conflict.explanation == "“Chair” would be both “Furniture” and “Human”, which are disjoint."
    )
    backwards = Mapping(B + "Seat", OVER, A + "Chair")
    assert coherence.conflict(backwards) == conflict
    assert coherence.conflict(link("Chair", "skos:closeMatch", "Seat")) is None
    assert coherence.conflict(link("sitsOn", EQUIVALENT_PROPERTY, "uses")) is None


def test_a_class_that_both_have_joins_the_hierarchies(coherence_of):
    coherence = coherence_of("a:Oak rdfs:subClassOf :Tree .", ":Tree rdfs:subClassOf b:Plant .")
    conflict = coherence.conflict(link("Oak", EQUIVALENT_CLASS, "Plant"))
    assert conflict.kind == "cycle"
    assert "“Oak”" in conflict.explanation
    assert "“Tree”" in conflict.explanation


def faults(graph, disjoint):
    """The unsatisfiable classes, and the equivalent pairs within one ontology."""
    above = {node: nx.descendants(graph, node) | {node} for node in graph}
    return (
        {node for node in graph if any(above[node].issuperset(pair) for pair in disjoint)},
        {(x, y) for x, y in combinations(graph, 2) if x[0] == y[0] and above[x] == above[y]},
    )


@pytest.mark.parametrize("seed", range(20))
def test_conflicts_are_those_of_the_transitive_closure(coherence_of, seed):
    rng = random.Random(seed)
    graph, disjoint, bodies = nx.DiGraph(), [], []
    for prefix in "ab":
        names = [f"{prefix}:c{number}" for number in range(10)]
        edges = [(names[n], names[rng.randrange(n)]) for n in rng.choices(range(1, 10), k=8)]
        apart = [rng.sample(names, 2) for _ in range(2)]
        graph.add_nodes_from(names)
        graph.add_edges_from(edges)
        disjoint += apart
        bodies.append(
            "".join(f"{name} a owl:Class .\n" for name in names)
            + "".join(f"{x} rdfs:subClassOf {y} .\n" for x, y in edges)
            + "".join(f"{x} owl:disjointWith {y} .\n" for x, y in apart)
        )
    coherence = coherence_of(*bodies)
    for _ in range(40):
        x, y = f"c{rng.randrange(10)}", f"c{rng.randrange(10)}"
        mapping = link(x, rng.choice([EQUIVALENT_CLASS, SUBCLASS, OVER]), y)
        joined = graph.copy()
        if mapping.predicate != OVER:
            joined.add_edge(f"a:{x}", f"b:{y}")
        if mapping.predicate != SUBCLASS:
            joined.add_edge(f"b:{y}", f"a:{x}")
        before, after = faults(graph, disjoint), faults(joined, disjoint)
        expected = (
            "unsatisfiable" if after[0] - before[0] else "cycle" if after[1] - before[1] else None
        )
        conflict = coherence.conflict(mapping)
        assert (conflict and conflict.kind) == expected
        # A user may accept a mapping against the warning.
        if not conflict or rng.random() < 0.1:
            coherence.add(mapping)
            graph = joined
