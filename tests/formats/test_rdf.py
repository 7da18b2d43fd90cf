import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontoloupe.errors import LimitError
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Literal
from tests.formats.notation import axioms

EX = "https://example.org/"
NAMESPACES = {"": EX, "owl": v.OWL, "rdf": v.RDF, "rdfs": v.RDFS, "xsd": v.XSD, "swrl": v.SWRL}
START = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in NAMESPACES.items())
START += ":r a owl:ObjectProperty . :d a owl:DatatypeProperty .\n"
reusing_the_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.mark.parametrize(
    ("triples", "expected"),
    [
        ("owl:onProperty :r ; owl:someValuesFrom :B", "ObjectSomeValuesFrom(r B)"),
        ("owl:onProperty :u ; owl:allValuesFrom xsd:int", "DataAllValuesFrom(u int)"),
        (
            "owl:onProperty [owl:inverseOf :r] ; owl:hasValue :b",
            "ObjectHasValue(ObjectInverseOf(r) b)",
        ),
        ("owl:onProperty :r ; owl:hasSelf true", "ObjectHasSelf(r)"),
        ("owl:onProperty :d ; owl:cardinality 1", "DataExactCardinality(1 d)"),
        (
            "owl:onProperty :r ; owl:minQualifiedCardinality 2 ; owl:onClass :B",
            "ObjectMinCardinality(2 r B)",
        ),
        (
            "owl:onProperty :r ; owl:minCardinality 1 ; owl:maxCardinality 2",
            "ObjectIntersectionOf(ObjectMaxCardinality(2 r) ObjectMinCardinality(1 r))",
        ),
        ("owl:unionOf ([owl:complementOf :C] :B)", "ObjectUnionOf(B ObjectComplementOf(C))"),
        ("owl:oneOf (:c :b)", "ObjectOneOf(b c)"),
        (
            "owl:onProperty :d ; owl:someValuesFrom "
            "[owl:onDatatype xsd:int ; owl:withRestrictions ([xsd:minInclusive 3])]",
            'DataSomeValuesFrom(d DatatypeRestriction(int minInclusive "3"))',
        ),
    ],
)
def test_expressions_need_no_type(read, triples, expected):
    document = read(f"{START}:A rdfs:subClassOf [{triples}] .")
    assert axioms(document) == [f"SubClassOf(A {expected})"]
    assert not document.annotations
    assert not document.skipped


@pytest.mark.parametrize(
    ("triples", "expected"),
    [
        ("[] a owl:AllDisjointClasses ; owl:members (:C :A :B)", "DisjointClasses(A B C)"),
        (":A owl:disjointWith :B . :B owl:disjointWith :A", "DisjointClasses(A B)"),
        ("[] a owl:AllDisjointProperties ; owl:members (:e :d)", "DisjointDataProperties(d e)"),
        ("[] a owl:AllDifferent ; owl:distinctMembers (:b :a)", "DifferentIndividuals(a b)"),
        (":A owl:unionOf (:C :B)", "EquivalentClasses(A ObjectUnionOf(B C))"),
        (":Z owl:disjointUnionOf (:C :B)", "DisjointUnion(Z B C)"),
        ("[owl:complementOf :A] rdfs:subClassOf :B", "SubClassOf(ObjectComplementOf(A) B)"),
        (":A owl:hasKey (:d :r)", "HasKey(A (r) (d))"),
        (":r owl:propertyChainAxiom (:t :s)", "SubObjectPropertyOf(ObjectPropertyChain(t s) r)"),
        (":d a owl:FunctionalProperty", "FunctionalDataProperty(d)"),
        (":p a rdf:Property ; rdfs:range rdfs:Literal", "DataPropertyRange(p Literal)"),
        (":p rdfs:subPropertyOf rdfs:label", "SubAnnotationPropertyOf(p label)"),
        (":T a rdfs:Datatype ; owl:equivalentClass xsd:int", "DatatypeDefinition(T int)"),
        (":a :r :b", "ObjectPropertyAssertion(r a b)"),
        (":a :d 4", 'DataPropertyAssertion(d a "4")'),
        (
            "[] a owl:NegativePropertyAssertion ; owl:sourceIndividual :a ; "
            "owl:assertionProperty :r ; owl:targetIndividual :b",
            "NegativeObjectPropertyAssertion(r a b)",
        ),
    ],
)
def test_axioms(read, triples, expected):
    document = read(f"{START}{triples} .")
    assert axioms(document) == [expected]
    assert not document.annotations
    assert not document.skipped


def test_header_and_prefixes(read):
    document = read(
        START + ":old a owl:Ontology . :o a owl:Ontology ; owl:imports :old ; owl:versionIRI :o2 ; "
        'owl:versionInfo "2" .'
    )
    assert (document.iri, document.version_iri) == (EX + "o", EX + "o2")
    assert document.imports == [EX + "old"]
    assert document.header == [Annotation(v.VERSION_INFO, Literal("2"))]
    assert document.prefixes == NAMESPACES


def test_only_what_is_declared_counts_as_declared(read):
    document = read(
        START + ":A a owl:Class, :Kind ; rdfs:subClassOf :B . [] a owl:Class . :a a :A ."
    )
    assert document.declared["Class"] == {EX + "A"}
    assert document.declared["NamedIndividual"] == {EX + "A", EX + "a"}


def test_reified_triples_annotate_axioms_and_annotations(read):
    document = read(
        START
        + """
        :A rdfs:subClassOf :B ; rdfs:label "a"@EN-GB .
        [] a owl:Axiom ; owl:annotatedSource :A ; owl:annotatedProperty rdfs:subClassOf ;
           owl:annotatedTarget :B ; :why "because" .
        _:x a owl:Axiom ; owl:annotatedSource :A ; owl:annotatedProperty rdfs:label ;
           owl:annotatedTarget "a"@EN-GB ; :by :me .
        [] a owl:Annotation ; owl:annotatedSource _:x ; owl:annotatedProperty :by ;
           owl:annotatedTarget :me ; :when "today"^^xsd:string .
        """
    )
    assert [a.annotations for a in document.axioms] == [
        (Annotation(EX + "why", Literal("because")),)
    ]
    by = Annotation(EX + "by", EX + "me", (Annotation(EX + "when", Literal("today")),))
    assert document.annotations == {EX + "A": [Annotation(v.LABEL, Literal("a", "en-gb"), (by,))]}


def test_a_resource_keeps_its_label_and_its_name_from_run_to_run(read):
    text = START + ':A :synonym [rdfs:label "other"] .'
    document = read(text)
    [synonym] = document.annotations[EX + "A"]
    assert document.annotations[synonym.value] == [Annotation(v.LABEL, Literal("other"))]
    assert read(text) == document


@pytest.mark.parametrize(
    "triples",
    [
        ":A rdfs:subClassOf [a owl:Class]",
        ':A rdfs:subClassOf "B"',
        ":A rdfs:subClassOf _:x . _:x a owl:Restriction",
        ":A owl:unionOf :list . :list rdf:first :B ; rdf:rest :list",
        "[] owl:complementOf :A",
        "[] a swrl:Imp ; swrl:body ([a swrl:ClassAtom ; swrl:classPredicate :A]) ; swrl:head ()",
    ],
)
def test_what_is_no_axiom_is_counted(read, triples):
    document = read(f"{START}{triples} .")
    assert document.axioms == []
    assert document.skipped.total() == 1


def test_nesting_is_limited(read):
    def nested(depth):
        opening = "[owl:intersectionOf (:C " * depth
        return f"{START}:A rdfs:subClassOf {opening}:B{')]' * depth} ."

    assert len(read(nested(200)).axioms) == 1
    with pytest.raises(LimitError, match="200"):
        read(nested(201))


def test_shared_nodes_cannot_spell_a_huge_expression(read):
    doubling = "".join(
        f"_:n{n} owl:unionOf (_:n{n + 1} [owl:complementOf _:n{n + 1}]) .\n" for n in range(60)
    )
    with pytest.raises(LimitError, match="parts"):
        read(f"{START}:A rdfs:subClassOf _:n0 .\n{doubling}_:n60 owl:complementOf :B .")


@reusing_the_file
@given(st.text(), st.sampled_from(["", "de"]))
def test_any_text_comes_back(read, text, language):
    escaped = "".join(f"\\U{ord(character):08X}" for character in text)
    document = read(f'{START}:A rdfs:label "{escaped}"{language and "@" + language} .')
    assert document.annotations[EX + "A"] == [Annotation(v.LABEL, Literal(text, language))]


NODES = ["_:x", "_:y", ":A", ":r", ":d"]
OBJECTS = [*NODES, "1", "()", "(_:x :A)", "owl:Axiom", "owl:AllDifferent", "rdfs:Datatype"]
PREDICATES = ["a", "rdf:first", "rdf:rest", "rdfs:subClassOf", "rdfs:range"] + [
    f"owl:{name}"
    for name in (
        *("unionOf", "oneOf", "onProperty", "someValuesFrom", "cardinality", "inverseOf"),
        *("members", "hasKey", "onDatatype", "equivalentClass", "annotatedSource"),
    )
]


@reusing_the_file
@given(st.lists(st.tuples(*map(st.sampled_from, (NODES, PREDICATES, OBJECTS))), max_size=25))
def test_any_graph_is_read_with_no_axiom_twice(read, triples):
    document = read(START + "".join(f"{s} {p} {o} .\n" for s, p, o in triples))
    assert len(set(document.axioms)) == len(document.axioms)
    assert not any(iri.startswith("_:") for iris in document.declared.values() for iri in iris)
