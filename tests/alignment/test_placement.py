import csv
import zlib
from dataclasses import replace

import numpy as np
import pytest

import ontoloupe
from ontoloupe.alignment.placement.phrases import genus, head_noun, words
from ontoloupe.alignment.placement.placed import known_placements
from ontoloupe.alignment.placement.placer import Placer
from ontoloupe.alignment.placement.shipped import SCHEMES, Shipped, scheme_of
from ontoloupe.alignment.placement.terms import Term
from ontoloupe.errors import OptionError
from ontoloupe.ontology.content import numbers_of
from ontoloupe.ontology.mappings import EQUIVALENT_CLASS, SUBCLASS, Mapping
from tests.samples import PREFIXES

TOP, DOMAIN = "http://top.example/", "http://domain.example/"
TOP_LEVELS = {"bfo": "bfo-2020-core.ttl", "dolce": "dolce-lite.owl", "dul": "dul-3.34.owl"}
EMPTY = "d:o a owl:Ontology ."
LOCAL_PREFIXES = f"@prefix t: <{TOP}> . @prefix d: <{DOMAIN}> .\n"


def hashed_words(texts):
    """An encoder for which texts are alike as far as they share words."""
    vectors = np.full((len(texts), 128), 1e-3)
    for row, text in enumerate(texts):
        for word in words(text):
            vectors[row, zlib.crc32(word.encode()) % 128] += 1
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture
def content(write):
    def content_(body):
        path = write(f"{zlib.crc32(body.encode())}.ttl", PREFIXES + LOCAL_PREFIXES + body)
        return ontoloupe.open(path).index.content()

    return content_


@pytest.fixture
def top(content):
    return content(
        """t:Stuff rdfs:subClassOf t:Anything . t:Tool rdfs:subClassOf t:Stuff .
        t:Happening rdfs:subClassOf t:Anything . t:Trait rdfs:subClassOf t:Anything ."""
    )


def classes(*names):
    return "".join(f"d:{name} a owl:Class .\n" for name in names)


def best(mappings):
    """The first proposal for each subject, by local names."""
    return {m.subject.removeprefix(DOMAIN): m.object.removeprefix(TOP) for m in reversed(mappings)}


def decision(subject, target, verdict, predicate=SUBCLASS):
    return Mapping(DOMAIN + subject, predicate, TOP + target, decision=verdict)


@pytest.mark.parametrize(
    ("label", "definition", "expected"),
    [
        ("pump", "A device that moves fluid.", "device"),
        ("pump", "A pump is a mechanical device used for moving fluid", "mechanical device"),
        ("pump", "(Elucidation) Pump: any kind of machine, such as a fan", "machine"),
        ("pump", "machine which is driven", "machine"),
        ("buyer", "Role held by one who buys", "role"),
        ("weld", "A planned process in which metal is joined", "planned process"),
        ("tie", "A special kind of physical, social, or mental link between two", "mental link"),
        ("ratio", "A number describing how much", "number"),
        ("pump", "", ""),
    ],
)
def test_genus(label, definition, expected):
    assert genus(label, definition) == expected


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("rate of flow", "rate"),
        ("HTTPRequest", "request"),
        ("fatigue (metal)", "fatigue"),
        ("?", ""),
    ],
)
def test_head_noun(label, expected):
    assert head_noun(label) == expected


def test_an_unknown_top_level_is_ranked_by_head_nouns_and_definitions(content, top):
    domain = content(
        classes("GardenTools", "TraitOfTool")
        + 'd:Storm a owl:Class ; rdfs:comment "A storm is a happening that harms a tool." .'
    )
    mappings = Placer(domain, top, hashed_words).rank(candidates=10)
    assert best(mappings) == {"GardenTools": "Tool", "TraitOfTool": "Trait", "Storm": "Happening"}
    storm = [m for m in mappings if m.subject == DOMAIN + "Storm"]
    confidences = [m.confidence for m in storm]
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) == pytest.approx(1, abs=1e-3)
    assert {m.predicate for m in storm} == {SUBCLASS}
    assert 'definition calls it "happening"' in storm[0].reason


def test_subjects_are_the_roots_that_are_not_yet_placed(content, top):
    domain = content(
        """d:Saw rdfs:subClassOf t:Tool . d:Drizzle rdfs:subClassOf d:Rain .
        d:Feature a owl:Class ; owl:equivalentClass t:Trait ."""
    )
    assert list(best(Placer(domain, top, hashed_words).rank())) == ["Rain"]


def test_descendants_speak_for_a_root_and_a_root_for_its_descendants(content, top):
    domain = content(
        "".join(f"d:{name} rdfs:subClassOf d:Kit ." for name in ("HandTool", "PowerTool", "Zed"))
    )
    everything = Placer(domain, top, hashed_words, subjects=np.arange(len(domain.concepts)))
    assert set(best(everything.rank()).values()) == {"Tool"}
    assert best(everything.rank(decided=[decision("Kit", "Trait", "accepted")]))["Zed"] == "Trait"


def test_a_placed_class_is_only_offered_its_place_or_a_narrower_one(content, top):
    domain = content("d:OddTrait rdfs:subClassOf t:Stuff .")
    subjects = np.array([numbers_of(domain.concepts)[DOMAIN + "OddTrait"]])
    mappings = Placer(domain, top, hashed_words, subjects=subjects).rank()
    assert {m.object for m in mappings} == {TOP + "Stuff", TOP + "Tool"}


@pytest.mark.parametrize("source", ["ontology", "table", "domain"])
@pytest.mark.parametrize("target", ["Trait", "Happening"])
def test_examples_teach(content, top, source, target):
    names = ["RedGlow", "BlueGlow", "DimGlow", "WarmGlow"]
    links = "".join(f"d:{name} rdfs:subClassOf t:{target} ." for name in names)
    options = {
        "ontology": {"examples": [content(links)]},
        "table": {"placed_terms": [(name, "", TOP + target) for name in names]},
        "domain": {},
    }[source]
    domain = content(classes("GreenGlow") + links * (source == "domain"))
    first = Placer(domain, top, hashed_words, **options).rank()[0]
    assert first.object == TOP + target
    assert "your example" in first.reason


def test_an_examples_answer_is_its_nearest_class_of_the_top_level(content, top):
    example = content("d:Saw rdfs:subClassOf t:Stuff, d:Cutter . d:Cutter rdfs:subClassOf t:Tool .")
    tool = top.hierarchy.node_of[numbers_of(top.concepts)[TOP + "Tool"]]
    known = known_placements(content(EMPTY), top, [example], [])
    assert known == {Term("Saw"): [tool], Term("Cutter"): [tool]}


def test_decisions_are_kept_and_learned_from_without_encoding(content, top):
    calls = []
    domain = content(classes("RedGlow", "BlueGlow", "GreenGlow", "HandTool"))
    placer = Placer(domain, top, lambda texts: calls.append(texts) or hashed_words(texts))
    before, encoded = placer.rank(), len(calls)
    for target in ("Trait", "Happening"):
        decided = [
            decision("RedGlow", target, "accepted"),
            decision("BlueGlow", target, "accepted"),
            decision("HandTool", "Tool", "rejected"),
            decision("Unknown", "Tool", "accepted"),
        ]
        mappings = placer.rank(10, decided)
        assert set(best(mappings)) == {"GreenGlow", "HandTool"}
        assert best(mappings)["GreenGlow"] == target
        assert (DOMAIN + "HandTool", TOP + "Tool") not in {(m.subject, m.object) for m in mappings}
    assert placer.rank() == before
    assert len(calls) == encoded


def test_only_decisions_on_placement_count(content, top):
    placer = Placer(content(classes("HandTool")), top, hashed_words)
    others = [
        decision("HandTool", "Tool", "rejected", EQUIVALENT_CLASS),
        decision("HandTool", "Trait", "accepted", "skos:relatedMatch"),
        decision("HandTool", "Trait", ""),
    ]
    assert placer.rank(decided=others) == placer.rank()
    assert placer.rank(decided=[replace(m, decision="rejected") for m in placer.rank(10)]) == []


def test_bad_input_is_refused(content, top):
    domain = content(classes("Rain"))
    with pytest.raises(OptionError, match="no class under"):
        Placer(domain, top, hashed_words, examples=[domain])
    with pytest.raises(OptionError, match="top level lacks"):
        Placer(domain, top, hashed_words, placed_terms=[("rain", "", TOP + "Weather")])
    with pytest.raises(OptionError, match="no classes"):
        Placer(domain, content(EMPTY), hashed_words)
    with pytest.raises(OptionError, match="at least 1"):
        Placer(domain, top, hashed_words).rank(0)


def test_odd_ontologies(content, top):
    assert Placer(content(EMPTY), top, hashed_words).rank() == []
    domain = content(
        """d:1 a owl:Class ; rdfs:label "降雨"@zh . d:2 a owl:Class ; rdfs:label "{?}" .
        d:A rdfs:subClassOf d:B . d:B rdfs:subClassOf d:A ."""
    )
    assert set(best(Placer(domain, top, hashed_words).rank())) == {"1", "2", "A"}
    assert len(Placer(domain, content("t:Only a owl:Class ."), hashed_words).rank()) == 3


@pytest.mark.parametrize("scheme", SCHEMES, ids=lambda scheme: scheme.column)
def test_shipped_examples_fit_the_published_top_level(corpus, open_shared, scheme):
    top = open_shared(corpus / "alignment/top-level" / TOP_LEVELS[scheme.column]).index.content()
    assert scheme_of(top) is scheme
    nodes = scheme.nodes_in(top)
    assert len(set(nodes.values())) == len(top.hierarchy)
    for child, parent in scheme.parents().items():
        assert nodes[parent] in top.hierarchy.parents[nodes[child]]
    shipped = Shipped.read()
    filled = [bool(row[scheme.column]) for row in shipped.rows]
    assert shipped.answers(scheme, top).any(axis=1).tolist() == filled


def test_shipped_examples_fit_an_unlabelled_module_by_its_nearest_classes(content):
    bfo = "http://purl.obolibrary.org/obo/BFO_00000"
    module = content(f"<{bfo}40> rdfs:subClassOf <{bfo}02> . <{bfo}15> a owl:Class .")
    shipped = Shipped([{"bfo": name} for name in ("object", "role", "history", "temporal region")])
    found = [
        [module.concepts[n].iri[-2:] for n in module.hierarchy.concepts_of(np.flatnonzero(row))]
        for row in shipped.answers(scheme_of(module), module)
    ]
    assert found == [["40"], ["02"], ["15"], []]


def test_a_scheme_is_known_by_its_shape_and_not_by_a_few_names(content):
    dolce = SCHEMES[1]
    copy = "".join(f"t:{low} rdfs:subClassOf t:{up} ." for low, up in dolce.parents().items())
    assert scheme_of(content(copy)) is dolce
    names = ("Object", "Event", "Quality", "Process", "Role")
    assert scheme_of(content("".join(f"t:{n} rdfs:subClassOf t:Entity ." for n in names))) is None


def test_real_roots_are_placed_under_bfo(corpus, open_shared):
    folder = corpus / "alignment"
    domain = open_shared(folder / "placement/iof/cut.ttl").index.content()
    top = open_shared(folder / "top-level" / TOP_LEVELS["bfo"]).index.content()
    with (folder / "placement/iof/gold.tsv").open(encoding="utf-8") as file:
        gold = {r["class"]: r["top_level_classes"] for r in csv.DictReader(file, delimiter="\t")}
    # Shared words are enough where definitions name their genus, and need no text model.
    mappings = Placer(domain, top, hashed_words).rank(1)
    assert np.mean([m.object == gold[m.subject] for m in mappings]) > 0.6
