import itertools
import random

import pandas as pd
import pytest

from ontoloupe.errors import OptionError
from tests.samples import ids, labels

EXAMPLE = '"Slurred speech" and Dysphagia and not "Abnormality of the immune system"'


def subtree(concept):
    return {concept.id, *ids(concept.descendants)}


def test_the_example_of_the_fuzzyvis_paper(hpo):
    expected = {"Pseudobulbar paralysis", "Pseudobulbar signs", "Abnormal esophagus physiology"}
    assert expected <= set(labels(hpo.query(EXAMPLE)))


def test_links_find_the_febrile_seizures(hpo):
    found = set(labels(hpo.query("Seizure and Fever")))
    assert {hpo["HP:0002373"].label, "Simple febrile seizure", "Complex febrile seizure"} <= found


def test_operands_are_left_out_unless_kept(hpo):
    assert "Seizure" not in labels(hpo.query("Seizure", k=500))
    first = hpo.query("Seizure", keep_operands=True)[0]
    assert (first.label, first.score, first.exact) == ("Seizure", pytest.approx(1), True)


def test_an_operand_under_another_gets_a_notice(hpo):
    notices = hpo.query("Seizure and Motor seizure").notices
    assert notices == ['"Motor seizure" lies under "Seizure".']


def test_the_hierarchy_decides_what_is_exact_and_what_is_never_returned(hpo):
    rng = random.Random(0)
    broad = [concept for concept in hpo if 30 < concept.descendant_count < 400]
    seen_exact = 0
    for _ in range(15):
        a = rng.choice(broad)
        b, c = rng.choice(a.descendants), rng.choice(a.descendants)
        excluded = subtree(b) | subtree(c)
        true = subtree(a) - excluded - set(ids(b.ancestors + c.ancestors))
        result = hpo.query(a & ~(b | c), k=1000, keep_operands=True)
        assert not excluded & set(ids(result))
        assert {hit.id for hit in result if hit.exact} == true
        scores = [hit.score for hit in result]
        assert scores == sorted(scores, reverse=True)
        seen_exact += len(true)
    assert seen_exact


def test_a_negation_does_not_lead_with_its_ancestors(hpo):
    ancestors = set(ids(hpo["Seizure"].ancestors))
    everything = hpo.query("not Seizure", k=len(hpo))
    assert set(ids(everything[-len(ancestors) :])) == ancestors
    assert not any(hit.exact for hit in everything[-len(ancestors) :])


@pytest.mark.parametrize("query", ["Seizure or Fever", "not (not Seizure and not Fever)"])
@pytest.mark.parametrize("k", [2, 10])
def test_each_alternative_is_represented(hpo, query, k):
    hits = set(ids(hpo.query(query, k=k)))
    assert len(hits) == k
    assert hits & subtree(hpo["Seizure"])
    assert hits & subtree(hpo["Fever"])


def test_a_weak_query_says_so(hpo):
    weak = hpo.query('"Hallux valgus" and Cataract')
    assert 0 < weak.peak < 1e-6
    assert "little in common" in weak.notices[0]
    assert not hpo.query(EXAMPLE).notices


def test_a_conjunction_does_not_lean_on_its_smaller_operand(hpo):
    rng, concepts = random.Random(5), list(hpo)
    small = [concept for concept in concepts if 2 < concept.descendant_count < 12]
    large = [concept for concept in concepts if 150 < concept.descendant_count < 1000]
    hierarchy, sides = hpo.index.hierarchy, [0, 0]
    for _ in range(200):
        pair = rng.choice(small), rng.choice(large)
        for hit in hpo.query(pair[0] & pair[1], k=3):
            for side, operand in enumerate(pair):
                nodes = hit.concept.node, operand.node
                sides[side] += hierarchy.is_under(*nodes) or hierarchy.is_under(*nodes[::-1])
    assert 0.85 < sides[0] / sides[1] < 1.08


def test_many_far_apart_concepts_do_not_underflow(hpo):
    leaves = [concept.id for concept in hpo if not concept.descendant_count]
    result = hpo.query(" and ".join(random.Random(1).sample(leaves, 22)))
    assert 0 < result.peak < 1e-100
    assert 0 < result[0].score <= 1


def test_ties_go_by_curie(hpo):
    hits = hpo.query("Abnormality of the eye", k=5000)
    ties = [(a.id, b.id) for a, b in itertools.pairwise(hits) if a.score == b.score]
    assert ties
    assert all(a < b for a, b in ties)


def test_a_tie_at_the_cut_goes_by_curie(turtle):
    toy = turtle("".join(f":{name} rdfs:subClassOf :Top ." for name in "QWERYU"))
    assert ids(toy.query("Top", k=3)) == ["toy:E", "toy:Q", "toy:R"]


@pytest.mark.parametrize(
    ("query", "logic", "cause"),
    [
        ("Seizure and not All", "product", 'Everything lies under "All"'),
        ('"Hallux valgus" and Cataract', "Łukasiewicz", "Łukasiewicz"),
    ],
)
@pytest.mark.parametrize("similarity", ["cosine", "euclidean", "dot"])
def test_a_zero_vector_gives_no_hits_and_its_cause(hpo, query, logic, cause, similarity):
    result = hpo.query(query, logic=logic, similarity=similarity)
    assert (len(result), result.peak) == (0, 0)
    assert cause in result.notices[-1]


def test_concepts_under_different_roots(garden):
    result = garden.query("weather and vein")
    assert not result
    assert "different roots" in result.notices[0]


def test_the_explanation_gives_degrees_and_routes(hpo):
    result = hpo.query("Seizure and Fever and not Cataract", k=30, explain=True)
    seizure, fever, cataract = next(h for h in result if h.id == "HP:0002373").explanation
    assert (seizure.route, seizure.degree > 0.8) == ("under", True)
    assert (fever.route, fever.via.label, 0 < fever.degree < 0.2) == ("link", "Fever", True)
    assert (cataract.negated, cataract.route) == (True, "shared ancestor")
    assert cataract.via.label == "Phenotypic abnormality"


@pytest.mark.parametrize(
    ("query", "exact"),
    [
        # Through an ancestor (midrib), and a sub-property to a subclass of the filler (needle tip).
        ("'part of' some leaf", {"vein", "midrib", "needle tip"}),
        ("part_of some shoot", {"leaf", "needle", "vein", "midrib", "needle tip"}),
        ("'tip of' some leaf", {"needle tip"}),
        ("'tip of' some shoot", set()),
        ("part_of some shoot and not part_of some leaf", {"leaf", "needle"}),
    ],
)
def test_some(garden, query, exact):
    assert {hit.label for hit in garden.query(query, keep_operands=True) if hit.exact} == exact


def test_some_leads_with_what_has_the_relation(garden):
    assert [hit.exact for hit in garden.query("part_of some leaf", k=4)] == [True] * 3 + [False]


def test_results_make_a_data_frame_and_a_table(turtle):
    toy = turtle(':A rdfs:subClassOf :B ; rdfs:label "<b>bold</b>" .')
    result = toy.query("B")
    assert list(pd.DataFrame(result.records())) == ["id", "iri", "label", "score", "exact"]
    assert "<td>&lt;b&gt;bold&lt;/b&gt;</td>" in result._repr_html_()


@pytest.mark.parametrize(
    "option", [{"k": 0}, {"logic": "boolean"}, {"similarity": "near"}, {"embedding": "none"}]
)
def test_bad_options(garden, option):
    with pytest.raises(OptionError):
        garden.query("leaf", **option)
