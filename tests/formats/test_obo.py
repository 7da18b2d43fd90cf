import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontoloupe.errors import FileError
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Literal
from tests.formats.notation import axioms

HEADER = "format-version: 1.4\nontology: kite\n"
TERM = HEADER + "\n[Term]\nid: K:1\n"
ONE = v.OBO + "K_1"
reusing_the_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def xref(identifier, *nested):
    return Annotation(v.XREF, Literal(identifier), nested)


def test_header(read):
    document = read(
        HEADER + "data-version: 2020-02-02\nimport: ro\nidspace: EX https://example.org/\n"
        'subsetdef: slim "A few"\nowl-axioms: Ontology()\n\n[Term]\nid: EX:a\n'
    )
    assert document.iri == v.OBO + "kite.owl"
    assert document.version_iri == v.OBO + "kite/2020-02-02/kite.owl"
    assert Annotation(v.VERSION_INFO, Literal("2020-02-02")) in document.header
    assert document.imports == [v.OBO + "ro.owl"]
    assert document.prefixes == {"EX": "https://example.org/"}
    assert document.declared["Class"] == {"https://example.org/a"}
    assert document.annotations[v.OBO + "kite#slim"] == [Annotation(v.COMMENT, Literal("A few"))]
    assert not document.skipped


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("name: box kite ! a comment", Annotation(v.LABEL, Literal("box kite"))),
        ("name:2-{3-[x]oxy}-y", Annotation(v.LABEL, Literal("2-{3-[x]oxy}-y"))),
        ("name: tail {long}", Annotation(v.LABEL, Literal("tail {long}"))),
        (r"name: 4-\{x\}\nwow!", Annotation(v.LABEL, Literal("4-{x}\nwow!"))),
        (
            r'def: "Say \"up ! now\" {a=b}" [A:page 1, B:2\,3 "a, b"] ! so',
            Annotation(
                v.DEFINITION,
                Literal('Say "up ! now" {a=b}'),
                (xref("A:page 1"), xref("B:2,3", Annotation(v.LABEL, Literal("a, b")))),
            ),
        ),
        ('synonym: "flyer" []', Annotation(v.RELATED_SYNONYM, Literal("flyer"))),
        ('narrow_synonym: "sled" []', Annotation(v.NARROW_SYNONYM, Literal("sled"))),
        (
            'synonym: "BK" EXACT short [A:1]',
            Annotation(
                v.EXACT_SYNONYM,
                Literal("BK"),
                (xref("A:1"), Annotation(v.OBO_IN_OWL + "hasSynonymType", v.OBO + "kite#short")),
            ),
        ),
        (
            'xref: A:1 {source="B:2"}',
            xref("A:1", Annotation(v.OBO_IN_OWL + "source", Literal("B:2"))),
        ),
        ("alt_id: K:9", Annotation(v.ALT_ID, Literal("K:9"))),
        ("replaced_by: K:2", Annotation(v.REPLACED_BY, v.OBO + "K_2")),
        ("is_obsolete: true", Annotation(v.DEPRECATED, Literal("true", "", v.XSD + "boolean"))),
        ("property_value: R:1 K:2", Annotation(v.OBO + "R_1", v.OBO + "K_2")),
        ('property_value: R:1 "a b" xsd:string', Annotation(v.OBO + "R_1", Literal("a b"))),
        (
            'property_value: R:1 "2" xsd:int',
            Annotation(v.OBO + "R_1", Literal("2", "", v.XSD + "int")),
        ),
    ],
)
def test_annotations_are_kept_once(read, line, expected):
    document = read(f"{TERM}{line}\n{line}\n")
    assert document.annotations[ONE][1:] == [expected]
    assert document.warnings == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("is_a: K:2 ! two\nis_a: K:2 {source=x}", "SubClassOf(K_1 K_2)"),
        ("disjoint_from: K:0", "DisjointClasses(K_0 K_1)"),
        ("relationship: r K:2", "SubClassOf(K_1 ObjectSomeValuesFrom(r K_2))"),
        ('relationship: r K:2 {all_only="true"}', "SubClassOf(K_1 ObjectAllValuesFrom(r K_2))"),
        (
            'relationship: r K:2 {cardinality="2"}',
            "SubClassOf(K_1 ObjectExactCardinality(2 r K_2))",
        ),
        (
            'relationship: r K:2 {cardinality="0"}',
            "SubClassOf(K_1 ObjectAllValuesFrom(r ObjectComplementOf(K_2)))",
        ),
        (
            'is_a: K:2 {gci_relation="r", gci_filler="K:3"} ! only there',
            "SubClassOf(ObjectIntersectionOf(K_1 ObjectSomeValuesFrom(r K_3)) K_2)",
        ),
        (
            "intersection_of: r K:3\nintersection_of: K:2",
            "EquivalentClasses(K_1 ObjectIntersectionOf(K_2 ObjectSomeValuesFrom(r K_3)))",
        ),
        ("union_of: K:3\nunion_of: K:2", "EquivalentClasses(K_1 ObjectUnionOf(K_2 K_3))"),
        ("[Typedef]\nid: r\ntransitive_over: s", "SubObjectPropertyOf(ObjectPropertyChain(r s) r)"),
        (
            "[Typedef]\nid: r\nis_symmetric: false\nis_transitive: true",
            "TransitiveObjectProperty(r)",
        ),
        ("[Instance]\nid: mine\ninstance_of: K:1", "ClassAssertion(K_1 mine)"),
    ],
)
def test_axioms(read, lines, expected):
    assert axioms(read(f"{TERM}{lines}\n")) == [expected]


def test_a_shorthand_stands_for_its_standard_identifier(read):
    document = read(
        TERM + "relationship: part_of K:2\n\n[Typedef]\nid: part_of\nxref: X:1\nxref: BFO:0000050\n"
    )
    assert axioms(document) == ["SubClassOf(K_1 ObjectSomeValuesFrom(BFO_0000050 K_2))"]
    shorthand = Annotation(v.SHORTHAND, Literal("part_of"))
    assert shorthand in document.annotations[v.OBO + "BFO_0000050"]
    assert document.declared["Class"] == {ONE}


def test_a_metadata_relation_annotates(read):
    document = read(TERM + "relationship: see K:2\n\n[Typedef]\nid: see\nis_metadata_tag: true\n")
    assert document.axioms == []
    assert Annotation(v.OBO + "kite#see", v.OBO + "K_2") in document.annotations[ONE]


def test_bad_lines_cost_a_warning_each(read):
    document = read(TERM + "! fine\nno colon\ndef: bare\nis_a: K:2\n\n[Term]\nname: lost\n")
    assert [warning.split(":")[0] for warning in document.warnings] == [
        "line 7",
        "line 8",
        "line 11",
    ]
    assert document.skipped.total() == 3
    assert axioms(document) == ["SubClassOf(K_1 K_2)"]


def test_a_file_that_ends_inside_a_line_is_refused(read):
    with pytest.raises(FileError, match=r"line 6: .*cut short"):
        read(TERM + 'def: "A kite th')


@reusing_the_file
@given(st.text(st.sampled_from('ab !{}[]"\\,=:\né'), min_size=1))
def test_escaped_text_comes_back(read, text):
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    document = read(f'{TERM}def: "{escaped}" [A:1] ! remark\n')
    assert document.annotations[ONE][1:] == [
        Annotation(v.DEFINITION, Literal(text), (xref("A:1"),))
    ]


TAGS = (
    "id is_a def synonym xref relationship intersection_of property_value holds_over_chain subset"
)
PIECES = [*' "\\{}[]!,=:', "K:2", "{cardinality=x}", "{gci_relation=r}", "\n[Typedef]\nid: r\n"]


@reusing_the_file
@given(st.lists(st.tuples(st.sampled_from(TAGS.split()), st.lists(st.sampled_from(PIECES)))))
def test_no_line_loses_the_file(read, clauses):
    lines = "".join(f"{tag}: {''.join(pieces)}\n" for tag, pieces in clauses)
    assert ONE in read(TERM + lines).declared["Class"]
