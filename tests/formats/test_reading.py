import gc
import gzip
import subprocess
import sys

import pytest

from ontoloupe import progress
from ontoloupe.errors import CancelledError, FileError, LimitError
from ontoloupe.formats.text import read_text
from ontoloupe.ontology import limits
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Literal

IRI = v.OBO + "K_1"


def rdfxml(label, prologue=""):
    return (
        f'{prologue}<rdf:RDF xmlns:rdf="{v.RDF}" xmlns:rdfs="{v.RDFS}">\n'
        f'<rdfs:Class rdf:about="{IRI}"><rdfs:label>{label}</rdfs:label></rdfs:Class>\n</rdf:RDF>\n'
    )


FILES = {
    "OBO": "! made up\n[Term]\nid: K:1\nname: café\\nau lait\n",
    "Turtle": f'# made up\n<{IRI}> a <{v.OWL}Class> ;\n<{v.LABEL}> """café\nau lait""" .\n',
    "RDF/XML": rdfxml("café\nau lait"),
    "N-Triples": f'# made up\n<{IRI}> <{v.LABEL}> "café\\nau lait" .\n',
    "N-Quads": f'<{IRI}> <{v.LABEL}> "café\\nau lait" <urn:graph> .\n',
    "JSON-LD": f'{{"@id": "{IRI}",\n"{v.LABEL}": "café\\nau lait"}}\n',
    "OBO Graphs JSON": '{"graphs": [\n{"nodes": [{"id": "K:1", "lbl": "café\\nau lait"}]}]}\n',
}
SPELLINGS = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no final newline": str.rstrip,
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("syntax", FILES)
def test_the_bytes_around_the_content_do_not_matter(read, syntax, spelling):
    document = read(SPELLINGS[spelling](FILES[syntax]))
    assert document == read(FILES[syntax])
    assert document.syntax == syntax
    assert Annotation(v.LABEL, Literal("café\nau lait")) in document.annotations[IRI]


@pytest.mark.parametrize(
    "content",
    [
        rdfxml("café", '<?xml version="1.0" encoding="ISO-8859-1"?>').encode("latin-1"),
        rdfxml("&b;", "<!DOCTYPE rdf:RDF [<!ENTITY a 'caf'><!ENTITY b '&a;é'>]>"),
        rdfxml("<![CDATA[caf]]>&#233;"),
        rdfxml("caf<!-- a remark -->é"),
        "[Term]\nid: K:1\nname: café\n".encode("cp1252"),
    ],
)
def test_other_ways_to_write_a_label(read, content):
    assert Annotation(v.LABEL, Literal("café")) in read(content).annotations[IRI]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (gzip.compress(b" \n"), "empty"),
        ("# only a comment\n", "states nothing"),
        (gzip.compress(FILES["OBO"].encode())[:-9], "cut short"),
        (FILES["RDF/XML"].removesuffix("</rdf:RDF>\n"), "line 4: not well-formed XML"),
        (FILES["Turtle"] + "<a> <b> ;\n", "line 5: not valid Turtle"),
        ("<catalog version='1'/>", "not valid RDF/XML"),
        ("<!DOCTYPE html>\n<title>Not found</title>", "HTML page"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (FILES["N-Quads"] * 2 + "<urn:a> <urn:b", "line 3: not valid N-Quads"),
        (FILES["JSON-LD"][:-9], "line 2: not valid JSON: the file is cut short"),
        (FILES["OBO Graphs JSON"][:-4], "line 2: not valid JSON: the file is cut short"),
        ('{"graphs": [{"nodes": [{"id": 1}]}]}', r"not valid OBO Graphs JSON.*nodes\[0\].id"),
        ('{"graphs": []}', "states nothing"),
        ('{"message": "Not Found"}', "this is JSON, but"),
        (bytes(range(256)), "binary"),
    ],
)
def test_bad_files_are_refused_with_their_cause(read, content, cause):
    with pytest.raises(FileError, match=cause):
        read(content)


def test_nested_entities_are_refused(read):
    entities = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(8))
    with pytest.raises(LimitError):
        read(rdfxml("&e8;", f"<!DOCTYPE rdf:RDF [<!ENTITY e0 'ha'>{entities}]>"))


def test_external_entities_are_refused(read, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("private")
    with pytest.raises(FileError, match="Entity 'x'"):
        read(rdfxml("&x;", f"<!DOCTYPE rdf:RDF [<!ENTITY x SYSTEM '{other.as_uri()}'>]>"))


def test_the_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(LimitError, match="unpacked"):
        read(gzip.compress(b" " * 10_001))


@pytest.mark.parametrize("syntax", FILES)
def test_a_listener_can_cancel_midway(read, syntax):
    def cancel(step, done):
        if done is not None:
            raise CancelledError

    with progress.listening(cancel), pytest.raises(CancelledError):
        read(FILES[syntax])
    assert gc.isenabled()


def test_obo_needs_no_rdf_library(tmp_path):
    (tmp_path / "k").write_text(FILES["OBO"], encoding="utf-8")
    script = (
        "import pathlib, sys; from ontoloupe.formats.reading import read_document; "
        "read_document(pathlib.Path('k')); sys.exit('pyoxigraph' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_read_text(tmp_path, encoding):
    path = tmp_path / "queries"
    path.write_bytes(gzip.compress("“café”\r\nb\rc\n".encode(encoding)))
    assert read_text(path) == "“café”\nb\nc\n"


@pytest.mark.parametrize("name", ["missing", "."])
def test_read_text_of_what_is_no_file(tmp_path, name):
    with pytest.raises(FileError):
        read_text(tmp_path / name)
