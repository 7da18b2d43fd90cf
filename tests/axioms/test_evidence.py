import csv
import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoloupe.axioms.evidence import Population
from ontoloupe.axioms.possibility import Counts, acceptance, necessity, possibility
from tests.axioms.sparql import counts_by_sparql, store_of
from tests.samples import graphs, hierarchy_of


def test_the_formulas_give_the_published_rows(corpus):
    small = (corpus / "axioms/dbpedia-subclassof-722-counts.txt").read_text()
    large = gzip.decompress(
        (corpus / "axioms/dbpedia-subclassof-5050-counts.txt.gz").read_bytes()
    ).decode()
    rows = [
        row for text in (small, large) for row in csv.DictReader(text.splitlines(), delimiter=" ")
    ]
    column = {
        name: np.array([float(row[name]) for row in rows])
        for name in ("refc", "conf", "expt", "poss", "nec", "ari")
    }
    counts = Counts(column["refc"], column["conf"], column["expt"])
    assert len(rows) == 5772
    for formula, name in [(possibility, "poss"), (necessity, "nec"), (acceptance, "ari")]:
        np.testing.assert_allclose(formula(counts), column[name], atol=1e-9)


@pytest.mark.parametrize("kind", ["subclass", "disjoint", "equivalent"])
@settings(max_examples=25)
@given(graphs(most=6), st.data())
def test_counts_agree_with_sparql(kind, graph, data):
    size, edges = graph
    # Types below −1 are classes that the ontology lacks.
    types = st.integers(-3, size - 1).filter(lambda number: number != -1)
    assertions = data.draw(st.lists(st.tuples(st.sampled_from("uvwxyz"), types), min_size=1))
    population = Population(hierarchy_of(size, edges), assertions)
    store = store_of(edges, assertions)
    pairs = np.array([(a, b) for a in range(size) for b in range(size)])
    found = np.column_stack(population.count(kind, pairs)).tolist()
    assert found == [list(counts_by_sparql(store, kind, *pair)) for pair in pairs]
    named = population.counterexamples(kind, pairs, 99)
    assert [len(names) for names in named] == [counts[2] for counts in found]
