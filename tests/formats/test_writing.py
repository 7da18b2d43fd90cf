import re
import tarfile
from itertools import pairwise

import pyhornedowl
import pytest

import ontoloupe
from benchmarks.owl_constructs import ARCHIVE, statements
from ontoloupe.errors import FileError, OntoloupeWarning
from ontoloupe.formats.reading import read_document
from ontoloupe.formats.writing import check_syntax, write_document
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Axiom, Literal
from ontoloupe.ontology.document import Document
from tests.reasoning import hermit

EX = "http://example.org/"
each_syntax = pytest.mark.parametrize("suffix", [".owl", ".ttl", ".ofn"])


@pytest.fixture
def again(tmp_path, suffix):
    def written_and_read(document):
        write_document(document, tmp_path / f"written{suffix}")
        return read_document(tmp_path / f"written{suffix}")

    return written_and_read


def content(document):
    """RDF has only pairs of equals, and what was skipped is not written."""
    axioms = []
    for axiom in document.axioms:
        is_chain = axiom.kind.startswith(("Equivalent", "Same"))
        groups = pairwise(axiom.arguments) if is_chain else [axiom.arguments]
        axioms += [Axiom(axiom.kind, group, axiom.annotations) for group in groups]
    stated = Document(**{**vars(document), "axioms": axioms, "skipped": {}})
    return statements(stated), {re.sub(r"_:\w+", "_:", repr(rule)) for rule in document.rules}


def assert_same(original, copy, name=""):
    assert content(copy) == content(original), name
    assert all(names <= copy.declared[kind] for kind, names in original.declared.items()), name
    assert set(copy.skipped) <= {"SWRL rule"}, name


@pytest.fixture(scope="module")
def constructs(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("constructs")
    with tarfile.open(corpus / ARCHIVE) as packed:
        packed.extractall(folder, filter="data")
    return folder


@each_syntax
def test_every_construct_comes_back(constructs, again):
    paths = [*constructs.glob("*/owl-rdf/*.owl"), *constructs.glob("*/owl-functional/*.ofn")]
    assert len(paths) > 200
    for path in paths:
        original = read_document(path)
        assert_same(original, again(original), path.name)


def test_rules_are_the_same_in_each_syntax(constructs):
    paths = list(constructs.glob("*/owl-functional/swrl*.ofn"))
    assert paths
    for path in paths:
        rules = content(read_document(path))[1]
        assert len(rules) == 1
        for folder in ("owl-rdf", "owl-xml"):
            (other,) = constructs.glob(f"*/{folder}/{path.stem}.*")
            assert content(read_document(other))[1] == rules, other


@each_syntax
@pytest.mark.parametrize(
    "name",
    [
        "formats/owl2-primer/primer.ofn",
        "ontologies/pizza/pizza.owl",
        "ontologies/family/family.owl",
        "alignment/top-level/bfo-2020-core.ttl",
        "cases/obsolete-and-merged.obo",
        "cases/punning.owl",
        "alignment/conference/iasted.owl",
    ],
)
def test_real_files_come_back(corpus, again, name):
    original = read_document(corpus / name)
    assert_same(original, again(original))


@each_syntax
def test_awkward_text_and_names_come_back(again, suffix):
    texts = ['a "b" \\ <c> & d\n\te ', " ", "", "é 漢 😀", "]]> .\n"]
    # The functional syntax has no escape that sets a carriage return apart from a line's end.
    texts += ["a\r\nb"] * (suffix != ".ofn")
    nested = Annotation(EX + "p", "_:b0", (Annotation(EX + "p", Literal("x", "de-ch")),))
    document = Document("", header=[nested], prefixes={"1x": EX, "rdf": EX, "ok": EX + "a#"})
    document.annotations[EX + "a"] = [Annotation(v.COMMENT, Literal(t), (nested,)) for t in texts]
    document.annotations[EX + "n"] = [Annotation(EX + "p", Literal("01", "", v.XSD + "integer"))]
    document.axioms = [Axiom("ClassAssertion", (EX + "123", "_:b0"), (nested,))]
    copy = again(document)
    assert_same(document, copy)
    assert copy.prefixes["ok"] == EX + "a#"


@each_syntax
def test_undeclared_properties_keep_their_kind(read, again):
    original = read(
        f"Prefix(:=<{EX}>) Ontology(SubDataPropertyOf(:d :e) SubAnnotationPropertyOf(:a :b)"
        "SubClassOf(:A DataMinCardinality(1 :f)) ObjectPropertyAssertion(:r :i :j))"
    )
    assert_same(original, again(original))


@each_syntax
def test_curies_stay_the_same(write, tmp_path, suffix):
    path = write("a.ttl", f"@prefix zoo: <{EX}animals#> . zoo:Cat a <{v.OWL}Class> .")
    write_document(read_document(path), tmp_path / f"b{suffix}")
    assert [concept.id for concept in ontoloupe.open(tmp_path / f"b{suffix}")] == ["zoo:Cat"]


def test_what_xml_cannot_hold_is_reported(tmp_path):
    document, path = Document(""), tmp_path / "a.owl"
    document.annotations[EX + "a"] = [Annotation(v.LABEL, Literal("a\x01b"))]
    with pytest.warns(OntoloupeWarning, match="control characters"):
        write_document(document, path)
    document.annotations[EX + "a"] = [Annotation(EX + "123", Literal("x"))]
    with pytest.raises(FileError, match="cannot spell the property"):
        write_document(document, path)
    assert read_document(path).annotations[EX + "a"][0].value.text == "a\ufffdb"


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"\.ttl"):
        check_syntax(tmp_path / "a.obo")


@pytest.mark.parametrize(("suffix", "syntax"), [(".owl", "rdf"), (".ofn", "ofn")])
def test_horned_owl_reads_the_same_inclusions(corpus, tmp_path, suffix, syntax):
    def inclusions(path, syntax):
        axioms = pyhornedowl.open_ontology_from_file(str(path), syntax).get_axioms()
        return sum(type(axiom.component).__name__ == "SubClassOf" for axiom in axioms)

    original, copy = corpus / "ontologies/pizza/pizza.owl", tmp_path / f"pizza{suffix}"
    write_document(read_document(original), copy)
    assert inclusions(copy, syntax) == inclusions(original, "rdf") > 200


@hermit.needs_java
@each_syntax
def test_hermit_finds_the_same_in_the_copy(corpus, tmp_path, suffix):
    copy = tmp_path / f"pizza{suffix}"
    write_document(read_document(corpus / "ontologies/pizza/pizza.owl"), copy)
    found = {re.sub(r".*[#:]|>", "", name) for name in hermit.unsatisfiable(copy)}
    assert found == {"IceCream", "CheeseyVegetableTopping"}
