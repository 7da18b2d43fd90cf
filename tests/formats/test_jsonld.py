import json

import pytest

from ontoloupe.errors import FileError
from ontoloupe.formats.reading import read_document
from ontoloupe.ontology import vocabulary as v
from tests.formats.notation import axioms

URL = "https://kites.example/context"
TERMS = {"k": "https://kites.example/", "parent": {"@id": v.RDFS + "subClassOf", "@type": "@id"}}


@pytest.fixture
def kites(write):
    return lambda context: write(
        "kites", json.dumps({"@context": context, "@id": "k:box", "parent": "k:kite"})
    )


def test_a_remote_context_is_not_fetched_unasked(kites):
    with pytest.raises(FileError, match=f"{URL}.*--fetch-imports"):
        read_document(kites(URL))


@pytest.mark.parametrize("context", [URL, [URL, {}], {"@version": 1.1, "@import": URL}])
def test_a_fetched_context_is_as_good_as_an_inline_one(kites, write, context):
    copies = {URL: write("copy", json.dumps({"@context": TERMS}))}
    document = read_document(kites(context), fetch=copies.__getitem__)
    assert axioms(document) == ["SubClassOf(box kite)"]
    assert document.prefixes == {"k": "https://kites.example/"}


def test_a_local_context_has_to_lie_beside_the_file(kites, write):
    write("beside", json.dumps({"@context": TERMS}))
    assert axioms(read_document(kites("beside"))) == ["SubClassOf(box kite)"]
    elsewhere = write("other/context", json.dumps({"@context": TERMS}))
    with pytest.raises(FileError, match="not a file beside it"):
        read_document(kites(elsewhere.as_uri()))


def test_a_context_that_names_itself_is_refused(kites, write):
    copy = write("copy", json.dumps({"@context": [URL, URL]}))
    with pytest.raises(FileError, match="without end"):
        read_document(kites(URL), fetch=lambda url: copy)


def test_graphs_are_merged(read):
    edge = f"<urn:{{}}> <{v.RDFS}subClassOf> <urn:kite> {{}} .\n"
    document = read(edge.format("box", "") + edge.format("sled", "<urn:g>"))
    assert axioms(document) == ["SubClassOf(box kite)", "SubClassOf(sled kite)"]
    assert document.skipped == {"name of a merged graph": 1}


def test_turtle_may_begin_as_ntriples_does(read):
    document = read(f"<urn:box> <{v.RDFS}subClassOf> <urn:kite> .\n<urn:box> a <{v.OWL}Class> .")
    assert (document.syntax, document.declared["Class"]) == ("Turtle", {"urn:box"})
