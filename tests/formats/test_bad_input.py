"""Files that are cut short, or made to exhaust the reader."""

import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzz import obo, query
from ontoloupe.errors import FileError
from ontoloupe.ontology import vocabulary as v
from tests.formats.notation import axioms

TERMS = "".join(f"[Term]\nid: K:{number:04}\n\n" for number in range(12))
RDF = f'<rdf:RDF xmlns:rdf="{v.RDF}" xmlns:owl="{v.OWL}">{{}}</rdf:RDF>'
ENTITIES = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(12))
CAPPED = """
import pathlib, resource, sys
from ontoloupe.errors import OntoloupeError
from ontoloupe.formats.reading import read_document
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
try:
    read_document(pathlib.Path(sys.argv[1]))
except OntoloupeError as error:
    print(error)
"""


def nested_turtle(depth):
    opening = f"[ <{v.OWL}complementOf> " * depth
    return f"<urn:a> <{v.RDFS}subClassOf> {opening} <urn:b> {']' * depth} ."


HOSTILE = {
    "gzip": (lambda: gzip.compress(b" " * 2**22) * 1100, "gzip bomb"),
    "entities": (
        lambda: f"<!DOCTYPE r [<!ENTITY e0 'ha'>{ENTITIES}]>" + RDF.format("&e12;"),
        "nested too deeply",
    ),
    "XML": (lambda: RDF.format("<owl:a>" * 10**5 + "</owl:a>" * 10**5), "nested too deeply"),
    "Turtle": (lambda: nested_turtle(201), "more than 200 levels"),
    "deep Turtle": (lambda: nested_turtle(20_000), "more than 200 levels"),
    "JSON-LD": (lambda: '{"urn:p":' * 10**5 + "1" + "}" * 10**5, "nested too deeply"),
    "OBO Graphs": (lambda: '{"graphs":[],"x":' + "[" * 10**6, "nested too deeply"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps hold only on Linux")
@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_files_are_refused_within_caps(tmp_path, name):
    make, cause = HOSTILE[name]
    content, path = make(), tmp_path / "file"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    command = [sys.executable, "-c", CAPPED, path]
    assert cause in subprocess.check_output(command, text=True, timeout=60)


@pytest.mark.parametrize(
    "end",
    [
        "[Te",
        "[Term]\n",
        "[Term]\nid: K:00",
        "[Term]\nid: K:0100\nis_a: K:000",
        "[Term]\nid: K:0100\nrelationship: part_of K:0",
        '[Term]\nid: K:0100\nis_a: K:0001 {source="a',
        '[Term]\nid: K:0100\ndef: "A kite." [PMID:1',
        "[Term]\nid: K:0100\nis_obsolete: tr",
    ],
)
def test_obo_cut_mid_stanza_is_refused(read, end):
    with pytest.raises(FileError, match="cut short"):
        read(TERMS + end)


@pytest.mark.parametrize("parent", ["K:0001", "K:9999", "X:1"])
def test_a_whole_last_line_needs_no_newline(read, parent):
    text = f"{TERMS}[Term]\nid: K:0100\nis_a: {parent}"
    assert read(text) == read(text + "\n")


def test_the_owl_axioms_header_is_read_or_counted(read):
    header = "ontology: k\nowl-axioms: Ontology(\\nDisjointClasses(<urn:a> <urn:b>)"
    assert axioms(read(header + ")\n\n" + TERMS)) == ["DisjointClasses(a b)"]
    assert read(header + "\n\n" + TERMS).skipped == {"malformed OBO line": 1}


@pytest.mark.parametrize("target", [obo, query])
@given(data=st.data())
def test_spliced_input_raises_only_our_own_errors(target, data):
    text = "\n".join(target.SEEDS)
    cuts = st.integers(0, len(text))
    pieces = data.draw(st.lists(st.tuples(cuts, cuts, st.text(max_size=3)), max_size=4))
    target.check("".join(text[start:end] + glue for start, end, glue in pieces).encode())
