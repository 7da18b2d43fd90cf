import gzip
import tarfile

import pytest

import ontoloupe
from ontoloupe.errors import FileError
from tests.samples import PREFIXES, labels

BASE = "https://example.org/parts/base.ttl"


def module(iri, body, *imports):
    stated = "".join(f" ; owl:imports <{other}>" for other in imports)
    return f"{PREFIXES}<{iri}> a owl:Ontology{stated} .\n{body}"


def catalog(entries):
    return f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entries}</catalog>'


@pytest.fixture
def main(write):
    return write(
        "ü dir/main.ttl", module("urn:main", ":Oar a owl:Class ; rdfs:subClassOf :Lever .", BASE)
    )


LEVER = module(BASE, ':Lever a owl:Class ; rdfs:label "lever" .', "urn:main")


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("base.ttl", None),
        ("imports/base.ttl", None),
        ("parts/base.ttl", None),
        ("base.owl", None),
        ("renamed.ttl", None),
        ("../far away/x.ttl", f'<uri name="{BASE}" uri="../far%20away/x.ttl"/>'),
        ("a/x.ttl", f'<group xml:base="a/"><uri name="{BASE}" uri="x.ttl"/></group>'),
        ("a/x.ttl", f'<uri name="{BASE}" uri="a\\x.ttl"/>'),
        (
            "a/b/base.ttl",
            '<rewriteURI uriStartString="https://example.org/parts/" rewritePrefix="a/b/"/>',
        ),
        ("base.ttl", f'<uri name="{BASE}" uri="stale.ttl"/>'),
    ],
)
@pytest.mark.parametrize("packed", [False, True])
def test_an_import_is_found(main, write, name, entries, packed):
    path = write(f"ü dir/{name}", LEVER)
    if packed:
        path.rename(f"{path}.gz").write_bytes(gzip.compress(LEVER.encode()))
    if entries:
        write("ü dir/catalog-v001.xml", catalog(entries))
    toy = ontoloupe.open(main)
    assert (labels(toy["Oar"].parents), toy.info.warnings) == (["lever"], [])


def test_a_missing_import_is_one_warning_until_it_appears(main, write):
    write("ü dir/base.owl", module("urn:another", ":Stranger a owl:Class ."))
    toy = ontoloupe.open(main)
    assert len([warning for warning in toy.info.warnings if BASE in warning]) == 1
    assert "Stranger" not in toy

    path = write("ü dir/base.ttl", LEVER)
    assert ontoloupe.open(main)["toy:Lever"].label == "lever"
    path.write_text(LEVER.replace('"lever"', '"crowbar"'))
    assert ontoloupe.open("main")["toy:Lever"].label == "crowbar"


def test_a_broken_import_is_refused_by_its_name(main, write):
    write("ü dir/base.ttl", LEVER[:-12])
    with pytest.raises(FileError, match=r"base\.ttl"):
        ontoloupe.open(main)


def test_an_ontology_reaches_no_file_outside_its_folder(write):
    outside = write("private.ttl", module("urn:private", ":Secret a owl:Class ."))
    main = write(
        "in/main.ttl", module("urn:main", ":A a owl:Class .", outside.as_uri(), "x:../private.ttl")
    )
    assert labels(ontoloupe.open(main)) == ["A"]


def test_files_are_merged_as_one_ontology(main, write):
    write("ü dir/base.ttl", LEVER + ":rows a owl:ObjectProperty . [] a :Lever .")
    main.write_text(main.read_text() + ":ann a :Oar ; :rows :boat . [] a :Oar .")
    axioms = ontoloupe.open(main).index.records.axioms()
    assert [axiom.kind for axiom in axioms].count("ObjectPropertyAssertion") == 1
    assert len({axiom.arguments[1] for axiom in axioms if axiom.kind == "ClassAssertion"}) == 3


def test_the_owl_api_s_import_cases(corpus, tmp_path):
    with tarfile.open(corpus / "formats/conformance/import-cases.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    # The third folder's files use prefixes that they do not declare.
    files = sorted(tmp_path.glob("import-cases/imports*/*"))
    assert len(files) == 12
    warnings = {path.name: ontoloupe.open(path).info.warnings for path in files}
    assert [name for name, found in warnings.items() if "is missing" in " ".join(found)] == []
