import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoloupe import errors
from ontoloupe.fuzzy.expressions import Named, Some, in_labels
from ontoloupe.fuzzy.parser import parse
from tests.samples import ids


def name(text, *_):
    return Named(text, text, text, 0)


A, B, C = map(name, "ABC")


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("A AND B Or nOt C", A & B | ~C),
        ("A|B&~C", A | B & ~C),
        ("(A ⊔ B) ⊓ ¬C", (A | B) & ~C),
        ("A and (B and C)", A & B & C),
        ("not 'part of' some A and B", ~Some(name("part of"), A) & B),
        ("r some not (A or B)", Some(name("r"), ~(A | B))),
        ("slurred  speech and Crohn's disease", name("slurred  speech") & name("Crohn's disease")),
        (
            "'Crohn's disease' or 'Graves' disease'",
            name("Crohn's disease") | name("Graves' disease"),
        ),
        ('"salt and (not) \\"pepper\\""', name('salt and (not) "pepper"')),
        ("“A” and ‘B’", A & B),
        ("(https://x.org/~a?b&c) and <urn:y>", name("https://x.org/~a?b&c") & name("urn:y")),
        ("notch and android", name("notch") & name("android")),
    ],
)
def test_syntax(text, tree):
    assert parse(text, name) == tree


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("A and", 5, "query ends"),
        ("A and or B", 6, "found 'or'"),
        ("(A or B", 0, "never closed"),
        ("A)", 1, "closes nothing"),
        ('A and "B', 6, "quote"),
        ("A not B", 2, "'and' or 'or'"),
        ("pen (boxed)", 4, "in quotes"),
        (" ", None, "empty"),
        ("(" * 5000 + "A" + ")" * 5000, 201, "nested"),
        ("not " * 5000 + "A", 804, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_syntax_gives_its_place(text, position, cause):
    with pytest.raises(errors.QuerySyntaxError, match=cause) as caught:
        parse(text, name)
    assert caught.value.position == position


trees = st.recursive(
    st.text(min_size=1).map(name),
    lambda inner: (
        st.builds(lambda a: ~a, inner)
        | st.builds(lambda a, b: a & b, inner, inner)
        | st.builds(lambda a, b: a | b, inner, inner)
        | st.builds(Some, st.just(name("r")), inner)
    ),
    max_leaves=8,
)


@given(trees)
def test_a_written_query_parses_back(tree):
    assert parse(in_labels(tree), name) == tree


@given(st.lists(st.sampled_from([*"()\"'&|~<>\\ “", "and", "not", "some", "A"])).map("".join))
def test_any_text_parses_or_is_refused(text):
    with contextlib.suppress(errors.QuerySyntaxError):
        tree = parse(text, name)
        assert parse(in_labels(tree), name) == tree


def test_the_deepest_query_runs(garden):
    text = "(root or (leaf and " * 99 + "needle" + "))" * 99
    assert "G:6" in ids(garden.query(text, explain=True))


def test_python_builds_the_same_tree(garden):
    built = garden["leaf"] & garden.relation("part_of").some(garden["G:2"]) & ~garden["root"]
    assert built == garden.parse("LEAF and 'part of' some G_2 and not root")
    assert garden.query(built).records() == garden.query(str(built)).records()
    with pytest.raises(TypeError, match="&"):
        garden.query(~garden["leaf"] and garden["root"])


@pytest.mark.parametrize(
    "spelling", ["G:3", "g:3", "G_3", "http://purl.obolibrary.org/obo/G_3", "Leaf", "FOLIAGE leaf"]
)
def test_ways_to_name_a_concept(garden, spelling):
    assert garden.parse(spelling) == garden["G:3"].as_query()


@pytest.mark.parametrize("retired", ["G:30", "G:11", "G:10", "G_10", "obsolete blade"])
def test_a_retired_name_leads_to_its_successor(garden, retired):
    result = garden.query(retired)
    assert str(result.query) == "G:3"
    assert result.notices == [f'{retired} is retired and was replaced by G:3 "leaf".']
    with pytest.warns(errors.OntoloupeWarning, match="replaced by G:3"):
        assert garden[retired].id == "G:3"


@pytest.mark.parametrize(
    ("text", "error", "position", "offers"),
    [
        ("root and G:12", errors.ObsoleteConceptError, 9, ["G:2", "G:8"]),
        ("root or midirb", errors.UnknownConceptError, 8, ["G:6"]),
        ("frond", errors.UnknownConceptError, 0, ["G:3"]),
        ("tipof some leaf", errors.UnknownConceptError, 0, ["garden:tip_of"]),
    ],
)
def test_a_bad_name_gives_its_place_and_candidates(garden, text, error, position, offers):
    with pytest.raises(error) as caught:
        garden.query(text)
    assert caught.value.position == position
    assert [curie for curie, _ in caught.value.candidates][: len(offers)] == offers


def test_an_ambiguous_name_is_refused(turtle):
    toy = turtle("""
        :Animal a owl:Class ; rdfs:label "bat" . :Club a owl:Class ; rdfs:label "bat" .
        :Cobalt a owl:Class ; rdfs:label "Co" . :Gas a owl:Class ; rdfs:label "CO" .""")
    with pytest.raises(errors.AmbiguousConceptError, match=r"toy:Animal.*toy:Club"):
        toy.query("bat")
    assert toy["CO"].id == "toy:Gas"
    assert "co" not in toy


def test_a_label_that_reads_as_a_query_gets_a_notice(hpo):
    assert "put it in quotes" in hpo.query("Nausea and vomiting").notices[0]
    assert not hpo.query('"Nausea and vomiting"').notices
