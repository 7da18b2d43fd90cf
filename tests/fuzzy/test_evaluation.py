import json
from itertools import permutations

import numpy as np
import pytest

from ontoloupe.fuzzy.dense import Dense, Vectors
from ontoloupe.fuzzy.evaluation import Evaluator, reciprocal_rank_and_hit, troubling_structures
from ontoloupe.fuzzy.hidden_parent import hide_parents
from ontoloupe.fuzzy.interpretation import cosine
from ontoloupe.fuzzy.logics import PRODUCT
from ontoloupe.ontology.axioms import signature
from tests.samples import hierarchy_of

# 3 and 4 both lie under 1 and 2; 5 and 6 under one each.
EDGES = [(1, 0), (2, 0), (3, 1), (3, 2), (4, 1), (4, 2), (5, 1), (6, 2)]


def test_a_tie_scores_the_mean_over_all_orders():
    scores = np.array([0.9, 0.5, 0.5, 0.5, 0.1])
    ranks = [
        1 + sorted(order, key=lambda n: -scores[n]).index(2) for order in permutations(range(5))
    ]
    expected = np.mean([(1 / rank, 1) if rank <= 3 else (0, 0) for rank in ranks], axis=0)
    assert reciprocal_rank_and_hit(scores, 2, 3) == pytest.approx(expected)


def test_crisp_sets_give_the_figures_worked_out_by_hand():
    hierarchy = hierarchy_of(7, EDGES)
    crisp = hierarchy.descendants.matrix().toarray()

    def measured(matrix, scenario):
        evaluator = Evaluator(hierarchy, Dense(Vectors.of(matrix), PRODUCT), PRODUCT, cosine)
        return getattr(evaluator, scenario)(np.random.default_rng(0))

    assert measured(crisp, "union") == {"mrr": 1, "hits": 1}
    # 1, 2, 3 and 4 all have the cosine √½ with {3, 4}.
    assert measured(crisp, "intersection")["mrr"] == pytest.approx((1 + 1 / 2 + 1 / 3 + 1 / 4) / 4)
    assert measured(crisp, "subsumption") == {"violations": 0}
    assert measured(1 - crisp, "subsumption")["violations"] == pytest.approx(3 / 7)
    assert troubling_structures(hierarchy) == {"single_children": 0, "intersection_matches": 1}


def test_hiding_a_parent_takes_all_that_restates_it(turtle):
    some = "[ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :{} ]".format
    toy = turtle(f""":C rdfs:subClassOf :A , :B , {some("A")} , {some("B")} ;
        owl:equivalentClass [ owl:intersectionOf ( :A :B {some("Other")} ) ] .""")
    thinned, [case] = hide_parents(toy.index.content(), np.random.default_rng(0))
    mentioned = {name for axiom in thinned.axioms for name in signature(axiom.arguments)}
    assert thinned.concepts[case.hidden].iri not in mentioned
    assert {thinned.concepts[case.kept].iri, "https://example.org/toy#Other"} <= mentioned
    assert "EquivalentClasses" not in {axiom.kind for axiom in thinned.axioms}


def test_the_walk_finds_hidden_parents_that_alpha_cannot(hpo):
    result = hpo.evaluate("walk", "alpha", sizes=[1000], scenarios=["hidden_parent"], seeds=1)
    walk, alpha = (measure.value for measure in result if measure.metric == "mrr")
    assert walk > 0.6 > 0.3 > alpha


def test_a_sweep_with_its_report(run, garden_file, tmp_path):
    options = "--embedding alpha --embedding walk --size 5 --size 50 --logic godel --format json"
    result = run("evaluate", garden_file, *options.split(), "--report", tmp_path / "report")
    rows = json.loads(result.stdout)["results"]
    union = [row for row in rows if (row["scenario"], row["metric"]) == ("union", "mrr")]
    assert [(r["embedding"], r["size"], r["logic"]) for r in union] == [
        ("alpha", 5, "godel"),
        ("alpha", 50, "godel"),
        ("walk", None, "godel"),
    ]
    page = (tmp_path / "report" / "index.html").read_text("utf-8")
    assert f"{union[0]['value']:.3f}" in page
    assert page.count("<svg") == 5
