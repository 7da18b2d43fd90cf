from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from ontoloupe import progress
from ontoloupe.axioms.candidates import THING
from ontoloupe.axioms.parents.background import Background
from ontoloupe.axioms.parents.evidence import Evidence
from ontoloupe.axioms.parents.features import describe
from ontoloupe.axioms.parents.finder import ParentFinder, ParentModel, train_parent_model
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.library.array_store import load_arrays, save_arrays
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.ontology.hiding import without_edges

TOOLS = """
:tool a owl:Class .
:saw a owl:Class ; rdfs:subClassOf :tool .
:hammer a owl:Class ; rdfs:subClassOf :tool ; owl:equivalentClass :mallet .
:mallet a owl:Class .
:hand_saw a owl:Class ; rdfs:subClassOf :saw .
:band_saw a owl:Class ; rdfs:subClassOf :saw .
:chain_saw a owl:Class ; rdfs:subClassOf :tool .
:claw_hammer a owl:Class ; rdfs:subClassOf :hammer .
:sledge_hammer a owl:Class ; rdfs:subClassOf :saw .
:old_saw a owl:Class ; owl:deprecated true .
"""


def finder_of(content):
    return ParentFinder(content, train_parent_model(content))


def numbers(content, *labels):
    known = {concept.label(): number for number, concept in enumerate(content.concepts)}
    return np.array([known[label] for label in labels])


def without(content, edges):
    hidden = {
        content.concepts[child].iri: {content.concepts[parent].iri} for child, parent in edges
    }
    return content.with_axioms(list(without_edges(content.axioms, hidden)))


def second_parents(content, count):
    hierarchy, rng = content.hierarchy, np.random.default_rng(5)
    nodes = rng.choice(np.flatnonzero(hierarchy.parents.lengths() > 1), count, replace=False)
    return np.array(
        [
            [hierarchy.members[n][0] for n in (node, rng.choice(hierarchy.parents[node]))]
            for node in nodes
        ]
    )


@pytest.fixture
def tools(turtle):
    return turtle(TOOLS).index.content()


@pytest.fixture(scope="module")
def limbs(hpo):
    """The part of HPO that is about the arm and hand."""
    content = hpo.index.content()
    hierarchy = content.hierarchy
    top = hierarchy.node_of[numbers(content, "Abnormality of the upper limb")[0]]
    concepts = [content.concepts[n] for n in hierarchy.concepts_of(hierarchy.descendants[top])]
    iris = {concept.iri for concept in concepts}
    axioms = [a for a in content.axioms if a.kind == "SubClassOf" and a.arguments[0] in iris]
    return replace(content, concepts=concepts).with_axioms(axioms)


@pytest.fixture(scope="module")
def thinned(limbs):
    hidden = second_parents(limbs, 60)
    content = without(limbs, hidden)
    model = train_parent_model(content)
    return content, hidden, model, ParentFinder(content, model)


def test_hidden_parents_are_found_again(thinned):
    _, hidden, _, finder = thinned
    pairs, _ = finder.suggest(hidden[:, 0], 3)
    found = set(map(tuple, pairs.tolist()))
    assert np.mean([tuple(edge) in found for edge in hidden.tolist()]) > 0.75


def test_suggestions_are_new_acyclic_ordered_and_scored_like_any_pair(thinned):
    content, _, _, finder = thinned
    concepts = np.arange(len(content.concepts))[::-7]
    pairs, chances = finder.suggest(concepts, 4)
    taxonomy = Taxonomy.of(content)
    assert not (taxonomy.is_under(pairs) | taxonomy.is_under(pairs[:, ::-1])).any()
    assert np.bincount(pairs[:, 0]).max() == 4
    assert (np.diff(pairs[:, 0]) <= 0).all()
    assert (np.diff(chances)[np.diff(pairs[:, 0]) == 0] <= 0).all()
    assert finder.probabilities(pairs) == pytest.approx(chances, abs=1e-6)


def test_random_pairs_are_improbable(thinned):
    content, hidden, _, finder = thinned
    pairs = np.random.default_rng(0).integers(len(content.concepts), size=(300, 2))
    pairs = pairs[~Taxonomy.of(content).is_under(pairs)]
    assert finder.probabilities(pairs).mean() < 0.01
    assert finder.probabilities(hidden).mean() > 0.3


def test_hiding_an_edge_from_a_term_equals_removing_it_from_the_ontology(limbs):
    def features(content, edge):
        background = Background(content)
        child, parent = content.hierarchy.node_of[edge][:, None]
        evidence = Evidence(background, background.terms(child).hiding(parent))
        found = describe(evidence, np.zeros(1, dtype=int), parent, 0)
        return {name: values[0] for name, values in found.items()}

    hierarchy = limbs.hierarchy
    edges = second_parents(limbs, 30)
    of_leaves = edges[hierarchy.node_of[edges[:, 0]] >= hierarchy.inner_count][:3]
    assert len(of_leaves) == 3
    for edge in of_leaves:
        hidden, removed = features(limbs, edge), features(without(limbs, [edge]), edge)
        # Ties among neighbours break by node number, which the removal may change.
        assert hidden == pytest.approx(removed, abs=0.02, rel=0.02)


def test_a_new_term_is_placed_with_reasons(thinned):
    content, _, _, finder = thinned
    placed = finder.place("Severely short thumb", "A thumb that is much too short.", 3)
    parent, chance, reasons = placed[0]
    assert content.concepts[parent].label() == "Short thumb"
    assert chance >= placed[1][1] >= placed[2][1]
    assert reasons[0] == "its name holds the words of “Short thumb”"
    assert finder.place("qqq zzz", "", 3) == finder.place("", None, 3) == []


def test_a_misplaced_edge_is_among_the_oddest(thinned):
    content, _, model, _ = thinned
    edge = numbers(content, "Short thumb", "Abnormality of the elbow")
    iris = tuple(content.concepts[number].iri for number in edge)
    content = content.with_axioms([*content.axioms, Axiom("SubClassOf", iris)])
    edges, oddness = ParentFinder(content, model).oddness()
    assert len(edges) == len(content.hierarchy.parents.indices)
    assert 0 <= oddness.min() <= np.median(oddness) < 0.1 < oddness.max() <= 1
    assert oddness[(edges == edge).all(axis=1)][0] > np.quantile(oddness, 0.97)


def test_a_stored_model_gives_the_same_answers(thinned, tools, tmp_path):
    pairs = np.array(list(product(range(len(tools.concepts)), repeat=2)))
    for name, model in (("trained", thinned[2]), ("untrained", train_parent_model(tools))):
        save_arrays(model, tmp_path / name)
        stored = load_arrays(ParentModel, tmp_path / name)
        before, after = (ParentFinder(tools, m).probabilities(pairs) for m in (model, stored))
        assert np.array_equal(before, after)


def test_a_tiny_ontology_gets_sensible_answers(tools):
    finder = finder_of(tools)
    chain_saw, saw, sledge, hammer = numbers(tools, "chain saw", "saw", "sledge hammer", "hammer")
    assert finder.suggest(np.array([chain_saw, sledge]), 1)[0].tolist() == [
        [chain_saw, saw],
        [sledge, hammer],
    ]
    edges, oddness = finder.oddness()
    (reasons,) = finder.odd_reasons(np.array([[sledge, saw]]))
    assert "its names and definition have no word of “saw”" in reasons
    assert reasons[-1] == "without this edge, it fits best under “hammer”"
    under_saw = edges[:, 1] == saw
    assert edges[under_saw][np.argmax(oddness[under_saw]), 0] == sledge


def test_equivalent_and_obsolete_concepts_are_not_suggested(tools):
    pairs, _ = finder_of(tools).suggest(np.arange(len(tools.concepts)), 10)
    assert len(pairs)
    assert not Taxonomy.of(tools).is_under(pairs).any()
    assert not any(tools.concepts[parent].obsolete for parent in pairs[:, 1])


def test_entailed_cyclic_and_unknown_pairs(tools):
    finder = finder_of(tools)
    hand_saw, saw, tool = numbers(tools, "hand saw", "saw", "tool")
    pairs = np.array([[hand_saw, tool], [saw, saw], [saw, hand_saw], [THING - 1, saw]])
    assert finder.probabilities(pairs).tolist() == [1, 1, 0, 0]
    assert len(finder.probabilities(pairs[:0])) == len(finder.reasons(pairs[:0])) == 0


def test_a_flat_ontology_is_arranged_by_its_names(turtle):
    content = turtle(
        ":saw a owl:Class . :hand_saw a owl:Class . :nail a owl:Class ."
    ).index.content()
    finder = finder_of(content)
    pairs, chances = finder.suggest(np.arange(3), 1)
    assert pairs[np.argmax(chances)].tolist() == numbers(content, "hand saw", "saw").tolist()
    assert len(finder.oddness()[0]) == 0


def test_a_tree_teaches_that_a_concept_may_hang_too_high(turtle):
    kinds = "saw drill hammer chisel wrench file clamp plane rasp vice level punch".split()
    sorts = "small large old electric steel folding cheap heavy".split()
    lines = [f":{kind} a owl:Class ; rdfs:subClassOf :tool ." for kind in kinds]
    lines += [f":{s}_{k} a owl:Class ; rdfs:subClassOf :{k} ." for s, k in product(sorts, kinds)]
    lines += [":tool a owl:Class . :rusty_saw a owl:Class ; rdfs:subClassOf :tool ."]
    content = turtle("\n".join(lines)).index.content()
    steps = []
    with progress.listening(lambda step, done: steps.append(step)):
        finder = finder_of(content)
    pairs, chances = finder.suggest(np.arange(len(content.concepts)), 1)
    assert pairs[np.argmax(chances)].tolist() == numbers(content, "rusty saw", "saw").tolist()
    assert "Learning where concepts belong" in steps


def test_relations_and_siblings_give_reasons(turtle):
    part = "[ a owl:Restriction ; owl:onProperty :part_of ; owl:someValuesFrom :{} ]".format
    content = turtle(f"""
        :part_of a owl:ObjectProperty . :plant a owl:Class . :organ a owl:Class .
        :tree a owl:Class ; rdfs:subClassOf :plant .
        :growth a owl:Class ; rdfs:subClassOf {part("plant")} .
        :leaf a owl:Class ; rdfs:subClassOf :organ, :growth .
        :bough a owl:Class ; rdfs:subClassOf :organ, {part("tree")} .
    """).index.content()
    assert finder_of(content).reasons(numbers(content, "bough", "growth")[None]) == [
        [
            "it has every relation that is stated of “growth”, or a narrower one",
            "its sibling “leaf” is already there",
        ]
    ]
