import pytest

import ontoloupe
from tests.samples import ids


def test_the_order_of_kinds(write):
    stanzas = [
        "name: ambre glow",
        'name: resin\ndef: "Hard, like amber." []',
        "name: ambergris",
        "name: dark amber",
        'name: gum\nsynonym: "amber" RELATED []',
        'name: succinite\nsynonym: "Amber" EXACT []',
        "name: amber",
        "name: stone\nxref: amber",
    ]
    text = "".join(f"[Term]\nid: S:{n}\n{stanza}\n\n" for n, stanza in enumerate(stanzas))
    hits = ontoloupe.open(write("s.obo", text)).search("AMBER")
    assert [(hit.match, hit.matched) for hit in hits] == [
        ("cross-reference", "amber"),
        ("label", "amber"),
        ("exact synonym", "Amber"),
        ("synonym", "amber"),
        ("words", "dark amber"),
        ("prefix", "ambergris"),
        ("definition", "Hard, like amber."),
        ("typo", "ambre glow"),
    ]
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("hp_0001250", "HP:0001250"),
        ("http://purl.obolibrary.org/obo/HP_0001250", "HP:0001250"),
        ("HP:0002279", "HP:0001250"),
        ("UMLS:C0036572", "HP:0001250"),
        ("difficulty swallowing", "HP:0002015"),
        ("speech slurr", "HP:0001350"),
        ("slured spech", "HP:0001350"),
        ("Café-au-lait spot", "HP:0000957"),
    ],
)
def test_on_hpo(hpo, text, first):
    assert hpo.search(text)[0].id == first


@pytest.mark.parametrize("text", ["kase", "KÄSE", "Kä", "fromage", "奶酪", "酪", "СЫР"])
def test_every_language_is_searched(turtle, text):
    toy = turtle(
        ':C a owl:Class ; rdfs:label "cheese"@en, "Käse"@de, "fromage"@fr, "奶酪"@zh, "сыр"@ru .'
    )
    assert [hit.label for hit in toy.search(text)] == ["cheese"]


@pytest.mark.parametrize("text", ["", " ", "*", '"', "name:(", "\0", "\udcff", "x" * 5000, "blade"])
def test_odd_text_and_obsolete_names_find_nothing(garden, text):
    assert not garden.search(text)


def test_k_distinct_concepts(hpo):
    assert len(set(ids(hpo.search("abnormal", k=300)))) == 300
