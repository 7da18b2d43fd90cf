import json
import random
from dataclasses import replace
from itertools import pairwise

import pyoxigraph
import pytest

import ontoloupe
from ontoloupe.errors import FileError, OntoloupeWarning, OptionError
from ontoloupe.formats.mapping_files import read_mappings
from ontoloupe.formats.reading import read_document
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Axiom, Literal
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.reasoning import process
from ontoloupe.reasoning.repair import repair
from tests.reasoning import hermit

A, B, SSSOM = "http://a.org/zoo#", "http://b.org/top#", "https://w3id.org/sssom/"
NAMESPACES = {"a": A, "b": B, "owl": v.OWL, "rdfs": v.RDFS, "xsd": v.XSD, "skos": v.SKOS}
START = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in NAMESPACES.items())
ZOO = """<http://a.org/zoo> a owl:Ontology ; rdfs:comment "The zoo" .
a:Animal a owl:Class . a:Cat a owl:Class ; rdfs:subClassOf a:Animal ; rdfs:label "house cat" .
a:Feeding a owl:Class . a:eats a owl:ObjectProperty . a:age a owl:DatatypeProperty .
"""
TOP = """<http://b.org/top> a owl:Ontology .
b:Object a owl:Class ; owl:disjointWith b:Event . b:Event a owl:Class . b:Thing a owl:Class .
b:uses a owl:ObjectProperty . b:years a owl:DatatypeProperty .
"""


def link(subject, predicate, other, confidence=0.95, **fields):
    predicate = {"=": "skos:exactMatch", "<": "rdfs:subClassOf"}.get(predicate, predicate)
    return Mapping(A + subject, predicate, B + other, confidence, **fields)


@pytest.fixture
def merge(write, tmp_path):
    def merge_(*mappings, zoo="", top="", output="merged.ttl", **options):
        files = write("zoo.ttl", START + ZOO + zoo), write("top.ttl", START + TOP + top)
        return ontoloupe.merge(*files, mappings, tmp_path / output, **options)

    return merge_


def statuses(result):
    return [row.status for row in result]


def logic(path):
    return {Axiom(axiom.kind, axiom.arguments) for axiom in read_document(path).axioms}


@pytest.mark.parametrize("output", ["m.owl", "m.ttl", "m.ofn"])
def test_each_kind_of_mapping_gets_its_axiom(merge, tmp_path, output):
    result = merge(
        link("Animal", "<", "Object", 0.5, decision="accepted", reviewer="Ann", date="2026-01-02"),
        link("Feeding", "skos:narrowMatch", "Event"),
        link("eats", "=", "uses"),
        Mapping(B + "years", "owl:equivalentProperty", A + "age", 1.0),
        link("Cat", "skos:closeMatch", "Thing"),
        link("Cat", "owl:disjointWith", "Object"),
        link("eats", "=", "years"),
        link("Dog", "=", "Thing"),
        output=output,
    )
    assert statuses(result) == [*["added"] * 4, *["annotated"] * 2, "left out", "unknown entity"]
    assert logic(result.output) - logic(tmp_path / "zoo.ttl") ^ logic(tmp_path / "top.ttl") == {
        Axiom("SubClassOf", (A + "Animal", B + "Object")),
        Axiom("SubClassOf", (B + "Event", A + "Feeding")),
        Axiom("EquivalentObjectProperties", (A + "eats", B + "uses")),
        Axiom("EquivalentDataProperties", (A + "age", B + "years")),
    }
    merged = read_document(result.output)
    placed = next(a for a in merged.axioms if a.arguments == (A + "Animal", B + "Object"))
    notes = {note.property.removeprefix(SSSOM): note.value for note in placed.annotations}
    assert [notes[name].text for name in ("confidence", "reviewer_label", "mapping_date")] == [
        "0.5",
        "Ann",
        "2026-01-02",
    ]
    assert v.SKOS + "closeMatch" in {note.property for note in merged.annotations[A + "Cat"]}
    assert merged.annotations["http://a.org/zoo"] == [Annotation(v.COMMENT, Literal("The zoo"))]
    assert ontoloupe.open(result.output)["house cat"].id == "a:Cat"


def test_only_trusted_mappings_are_taken(merge):
    result = merge(
        link("Cat", "=", "Thing", 0.89),
        link("Feeding", "=", "Thing", None),
        link("eats", "=", "uses"),
        Mapping(B + "uses", "owl:equivalentProperty", A + "eats", decision="rejected"),
        link("Animal", "<", "Thing", 0.91),
        link("Animal", "<", "Object", 0.92),
        link("Feeding", "<", "Thing", 0.99),
        link("Feeding", "<", "Event", 0.1, decision="accepted"),
    )
    assert statuses(result) == [
        *["for review"] * 2,
        *["rejected"] * 2,
        *["for review", "added"] * 2,
    ]


def test_the_least_trusted_of_a_conflict_is_left_out(merge):
    cat, animal = link("Cat", "<", "Event", 0.91), link("Animal", "<", "Object", 0.99)
    result = merge(cat, animal)
    assert statuses(result) == ["left out", "added"]
    assert result[0].explanation == (
        "'house cat' would be unsatisfiable: 'house cat' SubClassOf Animal; "
        "Animal SubClassOf Object (a mapping that was kept); "
        "'house cat' SubClassOf Event (this mapping); Event DisjointWith Object."
    )
    assert not ontoloupe.open(result.output).check()
    assert statuses(merge(replace(cat, decision="accepted"), animal)) == ["added", "left out"]


@pytest.mark.parametrize(
    ("zoo", "top", "mappings", "words"),
    [
        ("a:tom a a:Cat, b:Event .", "", [link("Cat", "<", "Object")], "inconsistent"),
        (
            "a:Cat rdfs:subClassOf b:Object, [owl:onProperty a:eats; owl:minCardinality 1] .",
            "b:uses rdfs:domain b:Event .",
            [link("eats", "=", "uses")],
            "uses Domain Event",
        ),
        (
            "a:Cat rdfs:subClassOf [owl:onProperty a:age; owl:minCardinality 1] ."
            "a:age rdfs:range xsd:unsignedLong .",
            "b:years rdfs:range xsd:anyURI .",
            [link("age", "=", "years")],
            "years Range",
        ),
        (
            "a:eats a owl:FunctionalProperty .",
            "b:uses a owl:TransitiveProperty .",
            [link("eats", "=", "uses")],
            "simple",
        ),
    ],
)
def test_harm_beyond_the_hierarchy_is_found(merge, zoo, top, mappings, words):
    result = merge(*mappings, link("Feeding", "=", "Event"), zoo=zoo, top=top)
    assert statuses(result) == ["left out", "added"]
    assert words in result[0].explanation


def test_an_input_s_own_trouble_is_not_blamed_on_mappings(merge):
    top = "b:Odd a owl:Class ; rdfs:subClassOf b:Object, b:Event ."
    result = merge(link("Cat", "=", "Object"), link("Feeding", "=", "Odd"), top=top)
    assert statuses(result) == ["added", "left out"]
    assert result.already_unsatisfiable == [B + "Odd"]
    result = merge(link("Cat", "=", "Object"), top="b:x a b:Object, b:Event .")
    assert statuses(result) == ["added"]
    assert "inconsistent even without" in result.unchecked


@pytest.mark.parametrize("seed", range(5))
def test_repair_is_that_of_adding_one_by_one(seed):
    def is_coherent(axioms):
        above = {name: {name} for name in names}
        for _ in names:
            for lower, upper in (a.arguments for a in axioms if a.kind == "SubClassOf"):
                above[lower] |= above[upper]
        pairs = [set(a.arguments) for a in axioms if a.kind == "DisjointClasses"]
        return not any(pair <= ancestors for pair in pairs for ancestors in above.values())

    chance, names = random.Random(seed), [f"{A}c{n}" for n in range(16)]
    own = [Axiom("DisjointClasses", tuple(names[n : n + 2])) for n in (0, 2, 4)]
    additions = list({Axiom("SubClassOf", tuple(chance.sample(names, 2))): 0 for _ in range(35)})
    kept = []
    for axiom in additions:
        kept += [axiom] * is_coherent([*own, *kept, axiom])
    left_out = repair(own, additions, 60).left_out
    assert left_out
    assert [axiom for place, axiom in enumerate(additions) if place not in left_out] == kept


def test_imports_that_were_read_are_inlined_and_never_overwritten(merge, write):
    write(
        "base.ttl", START + '<http://a.org/base> a owl:Ontology; rdfs:label "B". a:X a owl:Class.'
    )
    zoo = "<http://a.org/zoo> owl:imports <http://a.org/base>, <urn:x:gone>, <http://b.org/top> ."
    with pytest.warns(OntoloupeWarning, match="missing"):
        merged = read_document(merge(zoo=zoo).output)
    assert merged.imports == ["urn:x:gone"]
    assert A + "X" in merged.declared["Class"]
    assert merged.annotations["http://a.org/base"] == [Annotation(v.LABEL, Literal("B"))]
    for name in ("base.ttl", "top.ttl"):
        with pytest.raises(FileError, match="never overwritten"):
            merge(zoo=zoo, output=name)


def test_a_thesaurus_keeps_its_statements_and_its_hierarchy(write, tmp_path):
    terms = "a:cat a skos:Concept; skos:broader a:pet . a:pet a skos:Concept; skos:narrower a:cat ."
    files = write("terms.ttl", START + terms), write("top.ttl", START + TOP)
    result = ontoloupe.merge(*files, [link("pet", "<", "Object")], tmp_path / "merged.ttl")

    def triples(path):
        return {quad.triple for quad in pyoxigraph.parse(path=path)}

    assert triples(files[0]) <= triples(result.output)
    assert {c.id for c in ontoloupe.open(result.output)["a:cat"].ancestors} == {"a:pet", "b:Object"}


def test_rules_are_kept_and_other_losses_are_warned_of(write, tmp_path):
    rule = "DLSafeRule(Body(ClassAtom(:A Variable(:x))) Head(ClassAtom(:B Variable(:x))))"
    noted = 'Declaration(Annotation(rdfs:label "x") Class(:A))'
    source = write("a.ofn", f"Prefix(:=<{A}>) Ontology({noted} {rule})")
    with pytest.warns(OntoloupeWarning, match=r"inputs: annotation on a declaration \(1\)\."):
        ontoloupe.merge(source, write("top.ttl", START + TOP), [], tmp_path / "merged.owl")
    assert read_document(tmp_path / "merged.owl").rules == read_document(source).rules != []


@pytest.mark.parametrize("output", ["bridge.owl", "bridge.ofn"])
def test_a_bridge_opens_beside_its_inputs(write, tmp_path, output):
    source = write("pets.obo", "ontology: p\n\n[Term]\nid: P:1\nname: cat\n")
    target = write("no name.ttl", START + TOP.partition("\n")[2])
    mapping = Mapping(v.OBO + "P_1", "rdfs:subClassOf", B + "Object", 1.0)
    result = ontoloupe.merge(source, target, [mapping], tmp_path / output, bridge=True)
    assert read_document(result.output).imports == [v.OBO + "p.owl", target.as_uri()]
    assert logic(result.output) == {Axiom("SubClassOf", (mapping.subject, mapping.object))}
    bridge = ontoloupe.open(result.output)
    assert (len(bridge), [c.id for c in bridge["cat"].parents]) == (4, ["b:Object"])


def test_bad_options_are_refused(merge):
    for options in ({"min_confidence": float("nan")}, {"time_limit": 0}):
        with pytest.raises(OptionError):
            merge(**options)
    with pytest.raises(FileError, match="must end in"):
        merge(output="merged.obo")


def test_the_command_lists_what_it_did_not_add(run, write, tmp_path, monkeypatch):
    rows = "subject_id predicate_id object_id confidence\na:Cat skos:exactMatch b:Thing 1\n"
    rows += "a:Feeding skos:exactMatch b:Event 0.5\n"
    header = f"#curie_map:\n#  a: {A}\n#  b: {B}\n"
    files = write("zoo.ttl", START + ZOO), write("top.ttl", START + TOP)
    command = ["merge", *files, "--mappings", write("m.tsv", header + rows.replace(" ", "\t"))]
    done = run(*command, "-o", tmp_path / "a.owl")
    assert (done.exit_code, "a:Feeding" in done.stdout, "a:Cat" in done.stdout) == (0, True, False)
    assert "1 added, 1 for review" in done.stderr

    monkeypatch.setattr(process, "find_spec", lambda _: None)
    done = run(*command, "-o", tmp_path / "b.owl", "--min-confidence", "0.5", "--format", "json")
    assert (done.exit_code, "unchecked" in done.stderr) == (3, True)
    assert [row["status"] for row in json.loads(done.stdout)["mappings"]] == ["added"] * 2
    assert len(logic(tmp_path / "b.owl")) == 4


@hermit.needs_java
def test_hermit_finds_no_unsatisfiable_class_after_bad_mappings(corpus, tmp_path):
    folder = corpus / "alignment" / "conference"
    right = read_mappings(folder / "reference" / "cmt-ekaw.rdf")
    wrong = [replace(a, object=b.object, confidence=0.5) for a, b in pairwise(right)]
    files = folder / "cmt.owl", folder / "ekaw.owl"
    result = ontoloupe.merge(*files, right + wrong, tmp_path / "merged.owl", min_confidence=0)
    assert set(statuses(result)[: len(right)]) == {"added"}
    assert "would be unsatisfiable" in "".join(row.explanation for row in result)
    assert hermit.unsatisfiable(result.output) == set()
