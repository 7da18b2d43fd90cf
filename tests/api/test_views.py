"""Highlights and paths, against plain walks over the concepts."""

from itertools import pairwise

import pytest

from ontoloupe import Rule
from tests.samples import ids, labels


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (Rule("label", "NEEDLE, oot"), lambda c: "needle" in c.label or "oot" in c.label),
        (Rule("label", ".*"), lambda c: False),
        (Rule("text", "frond, underground"), lambda c: c.label in ("leaf", "root")),
        (Rule("under", "vein"), lambda c: "vein" in labels([c, *c.ancestors])),
        (Rule("depth", "1"), lambda c: c.depth == 1),
        (Rule("depth", "0 - 1"), lambda c: c.depth <= 1),
        (Rule("depth", "1+"), lambda c: c.depth >= 1),
        (Rule("subset", "edible"), lambda c: "edible" in c.subsets),
    ],
)
def test_a_rule_marks_its_concepts_and_shows_above_them(garden, rule, holds):
    concepts = [*garden, *garden.roots]
    assert garden.highlighter.matches(rule) == [c for c in garden if holds(c)]
    shade = garden.highlighter.mark(rule, concepts)
    assert shade.own == [holds(c) for c in concepts]
    assert shade.below == [any(map(holds, c.descendants)) for c in concepts]


def test_a_query_rule_marks_exact_matches_and_the_best_hits(hpo):
    query = "Seizure and Fever"
    exact = set(hpo["Seizure"].descendants) & set(hpo["Fever"].descendants)
    best = {hit.concept for hit in hpo.query(query, 25)}
    assert set(hpo.highlighter.matches(Rule("query", query))) == exact | best


@pytest.mark.parametrize("similarity", ["cosine", "euclidean", "dot"])
def test_the_stain_follows_the_scores(garden, similarity):
    hits = garden.query("leaf or vein", 99, similarity=similarity)
    concepts = list(garden)
    shade = garden.highlighter.stain("leaf or vein", concepts, similarity=similarity)
    own = dict(zip(concepts, shade.own, strict=True))
    shares = [hit.score / hits[0].score for hit in hits]
    assert [own[hit.concept] for hit in hits] == pytest.approx(shares, abs=1e-5)
    assert all(0 <= value <= 1 for value in shade.own)
    assert shade.below == [max(map(own.get, c.descendants), default=0) for c in concepts]


def test_a_path_is_a_shortest_way_down_and_its_places_find_it(hpo):
    def steps_up(concept):
        return 1 + min(map(steps_up, concept.parents), default=0)

    for concept in list(hpo)[::600]:
        path = hpo.browser.path_to(concept)
        assert (path[0].parents, path[-1], len(path)) == ([], concept, steps_up(concept))
        for order in ("size", "label"):
            places = hpo.browser.places(path, order, False)
            for (parent, child), place in zip(pairwise([None, *path]), places, strict=True):
                assert hpo.browser.branch(parent, place, 1, order).children == [child]


def test_parts_are_children_only_where_asked(garden):
    leaf, vein = garden["leaf"], garden["vein"]
    assert ids(garden.browser.branch(leaf).children) == ["G:4"]
    branch = garden.browser.branch(leaf, with_parts=True)
    assert (ids(branch.children), branch.parts) == (["G:5", "G:4"], [vein])
    assert ids(garden.browser.path_through([leaf, vein])) == ["G:1", "G:5"]
    assert ids(garden.browser.path_through([leaf, vein], with_parts=True)) == ["G:1", "G:3", "G:5"]
