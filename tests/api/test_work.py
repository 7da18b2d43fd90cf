import pytest

import ontoloupe
from ontoloupe import Rule
from ontoloupe.errors import OntoloupeError
from tests.samples import GARDEN


@pytest.fixture
def worked(garden):
    work = garden.work
    work.pins.add(garden["root"])
    work.collection.paste("needle, midrib, weather, leaf")
    work.queries.save("sharp", "needle and not root")
    work.queries.save("wet", "weather")
    work.rules.save("a", Rule("under", "G:4"))
    work.rules.save("b", Rule("query", "midrib or leaf"))
    return garden


def contents(ontology):
    work = ontology.work
    return (
        [item.label for item in work.pins.all() + work.collection.all()],
        [saved.text for saved in work.queries.all()],
        [saved.rule.value for saved in work.rules.all()],
    )


SAVED = (
    ["root", "needle", "midrib", "weather", "leaf"],
    ["needle and not root", "weather"],
    ["needle", "midrib or leaf"],
)


def test_work_survives_all_but_a_purge(worked, garden_file):
    assert contents(ontoloupe.open("garden")) == SAVED
    moved = garden_file.rename(garden_file.with_name("moved.obo"))
    assert contents(ontoloupe.open(moved)) == SAVED
    ontoloupe.remove("garden")
    assert contents(ontoloupe.open(moved)) == SAVED
    ontoloupe.remove("garden", purge=True)
    assert contents(ontoloupe.open(moved)) == ([], [], [])


def test_a_new_release_flags_what_it_retired(worked, garden_file):
    garden_file.write_text(
        GARDEN.replace("needle\nis_a: G:3", "needle\nis_obsolete: true\nreplaced_by: G:7")
        .replace("midrib\nis_a: G:5", "midrib\nis_obsolete: true")
        .replace("[Term]\nid: G:9\nname: weather\n", "")
    )
    work = ontoloupe.open("garden").work
    assert [(c.label, c.status, c.concept and c.concept.id) for c in work.collection.all()] == [
        ("needle", "replaced", "G:7"),
        ("midrib", "obsolete", None),
        ("weather", "missing", None),
        ("leaf", "live", "G:3"),
    ]
    sharp, wet = work.queries.all()
    assert sharp.text == '"needle tip" and not root'
    assert "replaced by G:7" in sharp.problem
    assert (wet.text, wet.query) == ('"weather"', None)
    under, query = work.rules.all()
    assert (under.rule.value, under.usable, query.usable) == ("needle tip", True, False)
    assert "obsolete" in query.problem


def test_two_copies_keep_each_others_changes(worked):
    other = ontoloupe.open("garden")
    other.work.pins.add(other["leaf"], other["root"])
    worked.work.pins.remove(worked["root"].iri)
    assert [pin.label for pin in other.work.pins.all()] == ["leaf"]


def test_a_rule_that_cannot_be_applied_is_not_saved(garden):
    for rule in [Rule("depth", "deep"), Rule("label", " , "), Rule("depth", "1", "red")]:
        with pytest.raises(OntoloupeError):
            garden.work.rules.save("r", rule)
    assert garden.work.rules.all() == []


def test_a_rule_keeps_a_label_that_a_query_would_escape(turtle):
    toy = turtle(r':A a owl:Class ; rdfs:label "\"odd\" a\\b" .')
    toy.work.rules.save("r", Rule("under", toy.roots[0].iri))
    assert toy.highlighter.matches(toy.work.rules.all()[0].rule) == toy.roots


@pytest.mark.parametrize(
    ("text", "added", "rejected"),
    [
        ("\ufeffleaf\r\n\r\n  Root \r\nleaf", "G:3 G:8", []),
        ("G:3 G_8; http://purl.obolibrary.org/obo/G_4", "G:3 G:8 G:4", []),
        ("- leaf\n2. root\n• vein, large", "G:3 G:8 G:6", []),
        ('["leaf", "vein, large"]', "G:3 G:6", []),
        ("G:3\tleaf\t0.9\nG:6,vein, large,true", "G:3 G:6", []),
        ("Foliage (G:3) and roots (G:8).", "G:3 G:8", []),
        ("G:3, neddle, root, G:99", "G:3 G:8", ["neddle", "G:99"]),
        ("G:30\nG:12", "G:3", ["G:12"]),
    ],
)
def test_pasted_lists(write, text, added, rejected):
    garden = ontoloupe.open(write("garden.obo", GARDEN.replace("midrib", "vein, large")))
    assert [name for name, _ in garden.work.collection.paste(text)] == rejected
    assert [item.concept.id for item in garden.work.collection.all()] == added.split()
