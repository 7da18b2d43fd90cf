import numpy as np
import pytest

from ontoloupe.axioms.sampling import sample_axioms
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.errors import OptionError

CLASSES = "".join(f":{name} a owl:Class . " for name in ("A", "B", "Twin"))
TREES = CLASSES + "".join(
    f":{top}{n} a owl:Class; rdfs:subClassOf :{top} . " for top in "AB" for n in range(5)
)
FULL = TREES + (
    ":A owl:disjointWith :B . :Twin owl:equivalentClass :A0 . "
    ":Old a owl:Class; owl:deprecated true ."
)


def entailed(content, kind, pairs):
    taxonomy = Taxonomy.of(content)
    under, over = taxonomy.is_under(pairs), taxonomy.is_under(pairs[:, ::-1])
    found = {"subclass": under, "equivalent": under & over}
    return found.get(kind, taxonomy.are_disjoint(pairs))


@pytest.mark.parametrize("negatives", ["random", "opposite"])
@pytest.mark.parametrize(("kind", "size"), [("subclass", 20), ("disjoint", 20), ("equivalent", 2)])
def test_sets_are_balanced_and_labelled_by_entailment(turtle, kind, size, negatives):
    content = turtle(FULL).index.content()
    pairs, labels = sample_axioms(content, kind, 20, negatives, 0)
    assert len(pairs) == size == 2 * labels.sum()
    assert (entailed(content, kind, pairs) == labels).all()
    assert len(np.unique(pairs if kind == "subclass" else np.sort(pairs), axis=0)) == size
    assert not any(content.concepts[number].obsolete for number in pairs.ravel())
    if negatives == "opposite":
        opposite = "subclass" if kind == "disjoint" else "disjoint"
        assert entailed(content, opposite, pairs[labels == 0]).all()


def test_asserted_axioms_come_before_inherited_ones(turtle):
    content = turtle(FULL).index.content()
    pairs, _ = sample_axioms(content, "disjoint", 2, "random", 0)
    assert {content.concepts[number].label() for number in pairs[0]} == {"A", "B"}


def test_the_seed_decides(turtle):
    content = turtle(FULL).index.content()
    one, same, other = (sample_axioms(content, "subclass", 10, "random", s)[0] for s in (1, 1, 2))
    assert one.tolist() == same.tolist() != other.tolist()


@pytest.mark.parametrize(
    ("body", "kind", "size", "negatives", "cause"),
    [
        (TREES, "disjoint", 10, "random", "no DisjointClasses axiom"),
        (TREES, "equivalent", 10, "random", "no EquivalentClasses axiom"),
        (CLASSES, "subclass", 10, "random", "no SubClassOf axiom"),
        (TREES, "subclass", 10, "opposite", "Use random negatives"),
        (TREES, "subclass", 1, "random", "at least 2"),
        (CLASSES + ":A owl:equivalentClass :B, :Twin .", "equivalent", 4, "random", "every pair"),
    ],
    ids=range(6),
)
def test_says_why_no_set_can_be_made(turtle, body, kind, size, negatives, cause):
    with pytest.raises(OptionError, match=cause):
        sample_axioms(turtle(body).index.content(), kind, size, negatives, 0)
