import gzip

import numpy as np
import pytest

from ontoloupe.axioms.candidates import THING
from ontoloupe.axioms.similarity import ConceptSimilarity, Lineage
from ontoloupe.axioms.vector_space import VectorSpace, mutual_information, select_dimensions
from ontoloupe.ontology.content import numbers_of
from ontoloupe.ontology.hierarchy import Hierarchy


def lineage_of(size, edges):
    return Lineage(Hierarchy.from_edges(size, *np.array(edges).T))


@pytest.fixture
def tree():
    """0 is over 1 and 2, 1 is over 3, and 4 stands alone."""
    return lineage_of(5, [(1, 0), (2, 0), (3, 1)])


@pytest.mark.filterwarnings("ignore:Undeclared")
def test_agrees_with_corese(corpus, open_shared):
    content = open_shared(corpus / "axioms/dbpedia-2015-04.owl.gz").index.content()
    numbers = numbers_of(content.concepts)
    with gzip.open(corpus / "axioms/corese-similarity-dbpedia-2015-04.tsv.gz", "rt") as file:
        rows = [line.split() for line in file][1:]
    concepts = np.arange(len(numbers))
    matrix = ConceptSimilarity(Lineage.stated(content), concepts).rows(concepts)
    agrees = [abs(matrix[numbers[a], numbers[b]] - float(value)) < 1e-9 for a, b, value in rows]
    assert np.mean(agrees) >= 0.999


@pytest.mark.parametrize(
    ("pair", "distance"),
    [
        ((3, 3), 0),
        ((3, 1), 1 / 8),
        ((3, 2), 1 / 8 + 1 / 4 + 1 / 4),
        ((0, 4), 1),
        ((1, THING), 1 / 4 + 1 / 2),
        ((THING, THING), 0),
        ((-2, 0), 1),
        ((-2, -3), 1),
        ((-3, -3), 0),
    ],
)
def test_distance(tree, pair, distance):
    assert tree.meet(np.array([pair])).distance() == [distance]


def test_the_matrix_agrees_with_pairs_where_concepts_have_several_parents():
    edges = np.sort(np.random.default_rng(0).integers(40, size=(70, 2)))
    concepts = np.arange(-3, 40)
    pairs = np.array([(a, b) for a in concepts for b in concepts])
    matrix = ConceptSimilarity(lineage_of(40, edges), concepts[::2]).meet(concepts).distance()
    expected = lineage_of(40, edges).meet(pairs).distance().reshape(len(concepts), -1)
    np.testing.assert_allclose(matrix, expected[:, ::2])
    np.testing.assert_allclose(expected, expected.T)


def test_a_deep_ontology_neither_overflows_nor_is_squeezed_to_zero():
    chain = lineage_of(1100, [(n + 1, n) for n in range(1099)])
    with np.errstate(over="raise", invalid="raise"):
        (row,) = ConceptSimilarity(chain, np.array([0, 5, 15, 1099])).rows(np.array([1099]))
    assert 1e-5 < row[0] < row[1] < row[2] < row[3] == 1


def test_axiom_similarity_is_the_mean_of_the_sides_and_may_cross(tree):
    concepts = np.arange(5)
    matrix = ConceptSimilarity(tree, concepts).rows(concepts)
    dimensions, candidate = np.array([[3, 4]]), np.array([[4, 2]])
    straight, crossed = (matrix[4, 3] + matrix[2, 4]) / 2, (1 + matrix[2, 3]) / 2
    assert VectorSpace(tree, "subclass", dimensions).encode(candidate) == pytest.approx(straight)
    assert VectorSpace(tree, "disjoint", dimensions).encode(candidate) == pytest.approx(crossed)


def test_mutual_information():
    scores = np.array([0.0, 0, 1, 1] * 10)
    vectors = np.column_stack([1 - scores, [0, 1] * 20, np.ones(40)])
    assert mutual_information(vectors, scores) == pytest.approx([np.log(2), 0, 0])


def test_the_share_of_dimensions_is_kept(tree):
    pairs = np.array([(a, b) for a in range(5) for b in range(4)])
    scores = (pairs[:, 0] == 4).astype(float)
    assert len(select_dimensions(tree, "subclass", pairs, scores, 0.4)) == 8
    assert len(select_dimensions(tree, "subclass", pairs, scores, 0.001)) == 1
