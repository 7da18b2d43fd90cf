"""Real ontologies, and the awkward cases, as a user would meet them."""

import pytest

import ontoloupe
from ontoloupe.errors import AmbiguousConceptError, ObsoleteConceptError
from tests.samples import ids, labels


@pytest.fixture
def case(corpus):
    return lambda name, **options: ontoloupe.open(corpus / "cases" / name, **options)


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        ("ontologies/so/so.obo.gz", 2404),
        ("ontologies/po/po.from-obo.owl.gz", 1690),
        ("ontologies/ido/ido_dev.owl.gz", 309),
        ("ontologies/ido/ido-core-2020.owl.gz", 361),
        ("ontologies/lkif-core/lkif-core.owl", 157),
        ("ontologies/lkif-core/lkif-extended.owl", 208),
        ("ontologies/cl/cl-edit.owl.gz", 4593),
        ("ontologies/skos/UAT.rdf.gz", 2275),
        ("formats/rdfxml-doctype/propreo.xml", 481),
        ("formats/owlxml/stato-1.1.owl.gz", 590),
        ("ontologies/ido/ido.owl.gz", 345),
    ],
)
def test_loads_and_answers(corpus, name, classes):
    ontology = ontoloupe.open(corpus / name)
    assert len(ontology) == classes
    parent = next(concept for concept in ontology if 3 < concept.descendant_count < 30)
    assert any(hit.exact for hit in ontology.query(parent))


@pytest.mark.parametrize(
    "names",
    [
        ["ontologies/so/so.obo.gz", "ontologies/so/so.owl.gz", "ontologies/so/so.json.gz"],
        [
            "ontologies/pizza/pizza.owl",
            *(f"formats/pizza/pizza.{e}" for e in ("ofn", "omn", "owx", "ttl")),
        ],
        [
            f"formats/schemaorg/schemaorg-current-https.{e}.gz"
            for e in ("rdf", "nt", "nq", "jsonld")
        ],
    ],
    ids=["so", "pizza", "schema.org"],
)
def test_one_release_answers_alike_in_every_syntax(corpus, names):
    first, *others = [ontoloupe.open(corpus / name) for name in names]
    concepts = list(first)[:: len(first) // 20]
    for query in (a & b | ~a & b for a, b in zip(concepts, concepts[::-1], strict=True)):
        # Not in order: ties go by CURIE, and N-Triples has no prefixes to make them from.
        expected = {(hit.iri, hit.label): hit.score for hit in first.query(query, k=len(first))}
        for other in others:
            found = {(hit.iri, hit.label): hit.score for hit in other.query(query, k=len(first))}
            assert found == pytest.approx(expected, rel=1e-4)


def test_cycles_and_equivalence(case):
    boats = case("cycles-and-equivalence.ttl")
    assert len(boats) == 10
    assert [labels(boats[name].parents) for name in ("glider", "tub", "dragger")] == [["craft"]] * 3
    assert set(labels(boats["pond slider"].ancestors)) == {"skimmer", "glider", "slider", "craft"}
    assert labels(boats.roots) == ["craft", "drifter", "floater"]


def test_labels_in_many_languages(case):
    english, german = (case("labels-in-many-languages.ttl", language=tag) for tag in ("en", "de"))
    assert labels(english) == [
        "Gewölbeleuchte",
        "fog lamp",
        "lamp",
        "moth lamp",
        "Pocket Lamp",
        "ebb lamp",
    ]
    assert (english["tide lamp"], german["lamp"].label) == (english["ebb lamp"], "Leuchte")
    assert english.search("Nebelleuchte")[0].label == "fog lamp"


def test_punning(case):
    bells = case("punning.owl")
    assert (len(bells), labels(bells["marsh bell"].parents)) == (6, ["bell"])
    assert labels(bells["sound trait"].children) == ["echo", "loudness"]


def test_defined_classes(case):
    bakery = case("defined-classes.ttl")
    assert (len(bakery), labels(bakery.roots)) == (7, ["bake", "filling"])
    assert labels(bakery["plum puffle"].parents) == ["filled puffle"]


def test_obsolete_and_merged(case):
    kites = case("obsolete-and-merged.obo")
    assert (len(kites), kites.info.obsolete_classes) == (3, 4)
    assert [kites[f"KITE:00000{n}"].id[-1] for n in (10, 11, 12, 13)] == ["2", "2", "3", "3"]
    with pytest.raises(ObsoleteConceptError, match=r"KITE:0000002.*KITE:0000003"):
        kites["KITE:0000014"]


def test_undeclared_parent(case):
    mosses = case("undeclared-parent.obo")
    assert ids(mosses["MOSS:0000003"].parents) == ["GREEN:0000500", "MOSS:0000004"]


def test_duplicate_labels(case):
    pens = case("duplicate-labels.ttl")
    with pytest.raises(AmbiguousConceptError, match=r"farm:Pen.*shop:Pen"):
        pens.query("pen")
    assert str(pens.parse('"pen and ink (not boxed)"')) == "shop:PenAndInk"


def test_loose_obo_syntax(case):
    dyes = case("loose-obo-syntax.obo")
    assert labels(dyes)[1::2] == ["2-{3-[glimmyl]oxy}-duskine", "4-{umbryl}-duskine"]
    assert dyes["hearth red"].definition == 'Sold as "fire! in a jar" at fairs.'


def test_imports_with_catalog(case):
    clocks = case("imports-with-catalog/main.ttl")
    assert labels(clocks["dew clock"].ancestors) == ["clock", "water clock"]
    [warning] = clocks.info.warnings
    assert "urn:example:clocks:lost" in warning


def test_wide_fan_out(case):
    beads = case("wide-fan-out.obo")
    assert (len(beads["bead"].children), beads.search("bead 12")[0].id) == (1200, "BEAD:0000012")
