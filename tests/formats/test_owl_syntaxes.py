"""Functional syntax, OWL/XML and Manchester syntax, on small files."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoloupe import progress
from ontoloupe.errors import FileError, LimitError
from ontoloupe.formats.owl import functional, manchester, owlxml
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Literal
from ontoloupe.ontology.limits import MAX_NESTING
from tests.formats.notation import axioms

NS = "http://example.org/t#"


def ofn(body):
    return f"Prefix(:=<{NS}>)\nOntology(<http://example.org/t>\n{body}\n)\n"


def omn(body):
    return f"Prefix: : <{NS}>\nOntology: <http://example.org/t>\n{body}\n"


def owx(body):
    return (
        f'<Ontology xmlns="{v.OWL}" xml:base="http://example.org/t"\n'
        f' ontologyIRI="http://example.org/t"><Prefix name="" IRI="{NS}"/>\n{body}\n</Ontology>\n'
    )


FUNCTIONAL = ofn(r"""Import(<http://example.org/soil>) # A comment (with a bracket
Declaration(DataProperty(:height))
AnnotationAssertion(Annotation(rdfs:comment "sic") rdfs:label :Rose "Rosé \"#1\" ("@EN)
SubClassOf(:Rose ObjectMinCardinality(2 ObjectInverseOf(:on) owl:Thing))
SubClassOf (:Rose DataSomeValuesFrom(:height
  DatatypeRestriction(xsd:integer xsd:maxExclusive "5"^^xsd:integer)))
HasKey(:Rose (:on) (:height))
ClassAssertion(:Rose _:mine)
DLSafeRule(Body(ClassAtom(:Rose Variable(:x))) Head())""")
MANCHESTER = omn(r"""Import: <http://example.org/soil> # A comment (with a bracket
Class: Rose
  Annotations: Annotations: rdfs:comment "sic" rdfs:label "Rosé \"#1\" ("@EN
  SubClassOf: inverse on min 2, height some xsd:integer[<5]
  HasKey: height on
Individual: _:mine Types: Rose
Rule: Rose(?x) -> Rose(?x)
DataProperty: height""")
OWL_XML = owx(f"""<Import>http://example.org/soil</Import><!-- A comment -->
<Declaration><DataProperty IRI="#height"/></Declaration>
<AnnotationAssertion>
 <Annotation><AnnotationProperty IRI="{v.COMMENT}"/><Literal>sic</Literal></Annotation>
 <AnnotationProperty abbreviatedIRI="rdfs:label"/><AbbreviatedIRI>:Rose</AbbreviatedIRI>
 <Literal xml:lang="EN" datatypeIRI="{v.RDF}PlainLiteral">Rosé "#1" (</Literal>
</AnnotationAssertion>
<SubClassOf><Class IRI="#Rose"/><ObjectMinCardinality cardinality="2">
 <ObjectInverseOf><ObjectProperty IRI="#on"/></ObjectInverseOf></ObjectMinCardinality></SubClassOf>
<SubClassOf><Class IRI="#Rose"/><DataSomeValuesFrom><DataProperty IRI="#height"/>
 <DatatypeRestriction><Datatype abbreviatedIRI="xsd:integer"/>
 <FacetRestriction facet="{v.XSD}maxExclusive"><Literal datatypeIRI="{v.XSD}integer">5</Literal>
 </FacetRestriction></DatatypeRestriction></DataSomeValuesFrom></SubClassOf>
<HasKey><Class IRI="#Rose"/><ObjectProperty IRI="#on"/><DataProperty IRI="#height"/></HasKey>
<ClassAssertion><Class IRI="#Rose"/><AnonymousIndividual nodeID="mine"/></ClassAssertion>
<DLSafeRule><Body/><Head/></DLSafeRule>""")
SAMPLES = {functional: FUNCTIONAL, manchester: MANCHESTER, owlxml: OWL_XML}
each_sample = pytest.mark.parametrize("text", SAMPLES.values(), ids=["ofn", "omn", "owx"])


@each_sample
def test_every_syntax_gives_the_same_document(read, text):
    document = read(text)
    assert axioms(document) == [
        "ClassAssertion(Rose b0)",
        "HasKey(Rose (on) (height))",
        'SubClassOf(Rose DataSomeValuesFrom(height DatatypeRestriction(integer maxExclusive "5")))',
        "SubClassOf(Rose ObjectMinCardinality(2 ObjectInverseOf(on)))",
    ]
    remark = Annotation(v.COMMENT, Literal("sic"))
    label = Annotation(v.LABEL, Literal('Rosé "#1" (', "en"), (remark,))
    assert document.annotations == {NS + "Rose": [label]}
    assert document.declared == {"Class": {NS + "Rose"}, "DataProperty": {NS + "height"}}
    assert (document.iri, document.imports) == ("http://example.org/t", ["http://example.org/soil"])
    assert document.skipped == {"SWRL rule": 1}


@each_sample
def test_encoding_and_line_endings_make_no_difference(read, text):
    crlf = text.replace("\n", "\r\n")
    for variant in (text.encode("utf-8-sig"), text.encode("utf-16"), crlf, text.rstrip()):
        assert read(variant) == read(text)


def test_manchester_operators_bind_as_the_standard_says(read):
    document = read(omn("Class: A EquivalentTo: not B and r some C or {i}"))
    assert axioms(document) == [
        "EquivalentClasses(A ObjectUnionOf("
        "ObjectIntersectionOf(ObjectComplementOf(B) ObjectSomeValuesFrom(r C)) ObjectOneOf(i)))"
    ]


def test_relative_iris_are_as_in_rdf(read):
    expected = read(f"<#A> <{v.RDFS}subClassOf> <b/B> .").axioms
    assert read(ofn("SubClassOf(<#A> <b/B>)")).axioms == expected
    assert read(omn("Class: <#A> SubClassOf: <b/B>")).axioms == expected


def test_an_annotation_stated_twice_is_one(read):
    label = 'rdfs:label :A "a@en"^^rdf:PlainLiteral)'
    body = f"AnnotationAssertion({label} AnnotationAssertion(Annotation(:by :me) {label}"
    assert read(ofn(body)).annotations[NS + "A"] == [
        Annotation(v.LABEL, Literal("a", "en"), (Annotation(NS + "by", NS + "me"),))
    ]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (ofn("SubClassOf(:A :B)")[:-2], "the end of the file", 3),
        (ofn("SubClassOf(:A :B)")[:-4], "ends inside SubClassOf", 3),
        (ofn("\nSubClassOf(:A)"), "SubClassOf has the wrong arguments", 4),
        (ofn("SubclassOf(:A :B)"), "no construct", 3),
        (ofn("SubClassOf(:A x:B)"), "'x:B' is not declared", 3),
        (ofn('AnnotationAssertion(rdfs:label :A "a)'), "not closed", 3),
        (ofn("") + ")", "nothing after", 5),
        (omn("Class: A\nSubClassOf: r some"), "the end of the file", 4),
        (omn("Class: A SubClassOf: (B or C\nClass: B"), "expected '\\)'", 4),
        (omn("Class: A\nDomain: B"), "found 'Domain:'", 4),
        (omn("Class: A SubClassOf: r min many B"), "not a count", 3),
        (omn("Rule: A(?x) -> B(?x"), "rule is not complete", 3),
        (owx("<SubClassOf>")[:-13], "not well-formed", 3),
        (owx('\n<SubClassOf><Class IRI="#A"/></SubClassOf>'), "wrong arguments", 4),
        (owx("<Declaration><Class/></Declaration>"), "lacks the attribute", 3),
    ],
)
def test_malformed_input_is_refused_with_cause_and_line(read, text, cause, line):
    with pytest.raises(FileError, match=cause) as refusal:
        read(text)
    assert refusal.value.line == line


def test_owl_xml_opens_no_external_entity(read, write):
    doctype = f'<!DOCTYPE Ontology [<!ENTITY e SYSTEM "{write("other", "text").as_uri()}">]>'
    with pytest.raises(FileError):
        read(doctype + owx("<Import>&e;</Import>"))


def nested_functional(n):
    return ofn(f"SubClassOf(:A {'ObjectSomeValuesFrom(:r ' * n}:B{')' * n})")


def nested_manchester(n):
    return omn(f"Class: A SubClassOf: {'r some (' * n}B{')' * n}")


def nested_unions(n):
    return omn(f"Class: A SubClassOf: {'C or (' * n}B{')' * n}")


def nested_xml(n):
    inner = "<ObjectComplementOf>" * n + '<Class IRI="#B"/>' + "</ObjectComplementOf>" * n
    return owx(f'<SubClassOf><Class IRI="#A"/>{inner}</SubClassOf>')


@pytest.mark.parametrize(
    "nested", [nested_functional, nested_manchester, nested_unions, nested_xml]
)
def test_nesting_is_limited(read, nested):
    assert len(read(nested(MAX_NESTING)).axioms) == 1
    for depth in (MAX_NESTING + 1, 50_000):
        with pytest.raises(LimitError):
            read(nested(depth))


@pytest.mark.parametrize(
    ("wrap", "line"),
    [
        (ofn, "Declaration(Class(:A))\n"),
        (omn, "Class: A\n"),
        (owx, '<Declaration><Class IRI="#A"/></Declaration>'),
    ],
)
def test_long_reads_report_progress(read, wrap, line):
    shares = []
    with progress.listening(lambda _, done: shares.append(done)):
        read(wrap(line * 12_000))
    assert any(share and 0 < share < 1 for share in shares)


@pytest.mark.parametrize("reader", SAMPLES, ids=["ofn", "omn", "owx"])
@settings(max_examples=200)
@given(data=st.data())
def test_mutated_input_raises_only_our_errors(reader, data):
    text = SAMPLES[reader]
    place = st.integers(0, len(text))
    for _ in range(data.draw(st.integers(1, 3))):
        at, source = data.draw(place), data.draw(place)
        new = data.draw(st.sampled_from(["", *'()<>"\\:,{[^@#\0', text[source : source + 25]]))
        text = text[:at] + new + text[at + data.draw(st.integers(0, 25)) :]
    with suppress(FileError, LimitError):
        document = reader.read(text.encode(), Path("mutated"))
        assert all(axiom.arguments for axiom in document.axioms)
