"""Mappings in files: what `align` writes, what it reads, and what a second run keeps."""

import csv
import json

import pytest
import sssom_pydantic
from openpyxl import Workbook

import ontoloupe
from ontoloupe.errors import FileError
from ontoloupe.formats.mapping_files import read_mappings
from tests.samples import PREFIXES

NAMES = ["heart", "liver", "kidney", "=SUM(A1) gland"]
HEADER = '#curie_map:\n#  a: "https://a.example/"\n#  b: https://b.example/\n'
ROWS = [
    ["subject_id", "predicate_id", "object_id", "predicate_modifier", "confidence"],
    ["a:1", "skos:exactMatch", "b:1", "", "0.5"],
    ["a:2", "http://www.w3.org/2000/01/rdf-schema#subClassOf", "https://b.example/2", "Not", ""],
]


@pytest.fixture
def pair(write):
    """Both files call their namespace `x`, which one table cannot."""

    def ontology(name):
        classes = "".join(
            f'x:{n} a owl:Class ; rdfs:label "{text}" .' for n, text in enumerate(NAMES)
        )
        iri = f"https://{name}.example/"
        head = f"{PREFIXES} @prefix x: <{iri}> . <{iri}o> a owl:Ontology ; owl:versionInfo '1.0' ."
        return write(f"{name}.ttl", head + classes)

    return ontology("a"), ontology("b")


def rows_of(path):
    lines = [line for line in path.read_text("utf-8-sig").splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


def test_another_library_reads_the_same_mappings(pair, tmp_path):
    found = ontoloupe.align(*pair, tmp_path / "out.tsv", model=False)
    theirs, converter, about, errors = sssom_pydantic.read(tmp_path / "out.tsv", return_errors=True)
    ends = [
        (converter.expand_reference(m.subject), converter.expand_reference(m.object))
        for m in theirs
    ]
    assert ends == [(m.subject, m.object) for m in found.mappings]
    assert sorted(ends) == [(f"https://a.example/{n}", f"https://b.example/{n}") for n in range(4)]
    assert (errors, theirs[0].subject_source_version, bool(about.license)) == ([], "1.0", True)
    assert "'=SUM(A1) gland" in [row["subject_label"] for row in rows_of(tmp_path / "out.tsv")]


@pytest.mark.parametrize("name", ["out.tsv", "out.rdf"])
def test_what_is_written_is_read_and_a_second_run_changes_nothing(pair, tmp_path, name):
    found = ontoloupe.align(*pair, tmp_path / name, model=False)
    first = read_mappings(tmp_path / name)
    assert [(m.subject, m.predicate, m.object, m.reason) for m in first] == [
        (m.subject, m.predicate, m.object, m.reason) for m in found.mappings
    ]
    ontoloupe.align(*pair, tmp_path / name, model=False)
    assert read_mappings(tmp_path / name) == first


def test_a_second_run_keeps_all_that_the_user_did(pair, tmp_path):
    out = tmp_path / "out.tsv"
    ontoloupe.align(*pair, out, model=False)
    header = "".join(line for line in out.open(encoding="utf-8") if line.startswith("#"))
    rows = {row["subject_label"]: row | {"Mine": ""} for row in rows_of(out)}
    rows["heart"]["predicate_modifier"] = "Not"
    rows["liver"] |= {
        "mapping_justification": "semapv:ManualMappingCuration",
        "Mine": "check again",
    }
    rows["kidney"]["predicate_id"] = "skos:closeMatch"
    rows["new"] = dict.fromkeys(rows["heart"], "") | {"subject_id": "half a row"}
    with out.open("w", encoding="utf-8-sig", newline="") as file:
        file.write(header)
        writer = csv.DictWriter(file, rows["heart"], delimiter="\t")
        writer.writeheader()
        writer.writerows(rows.values())

    found = ontoloupe.align(*pair, out, model=False)
    assert "heart" not in [link.subject_label for link in found]
    *theirs, ours = rows_of(out)
    assert ours["subject_label"] == rows.pop("'=SUM(A1) gland")["subject_label"]
    assert theirs == list(rows.values())


@pytest.mark.parametrize("delimiter", ["\t", ",", ";"])
def test_as_a_spreadsheet_saves_it(write, delimiter):
    def line(cells):
        quoted = ['"' + cell.replace('"', '""') + '"' if '"' in cell else cell for cell in cells]
        return delimiter.join([*quoted, "", ""]) + "\r\n"

    text = "".join(line(cells) for cells in [*([text] for text in HEADER.splitlines()), [], *ROWS])
    text = text.replace("0.5", "0.5" if delimiter == "," else "0,5")
    first, second = read_mappings(write("saved.csv", "\ufeff" + text))
    assert (first.subject, first.confidence, first.meaning) == (
        "https://a.example/1",
        0.5,
        "equivalent",
    )
    assert (second.object, second.meaning, second.decision) == (
        "https://b.example/2",
        "under",
        "rejected",
    )


def test_xlsx_and_a_long_header(write, tmp_path):
    long = HEADER + "".join(f"#  p{n}: https://p.example/{n}/\n" for n in range(100))
    book = Workbook()
    for cells in [*([text] for text in long.splitlines()), *ROWS]:
        book.active.append(cells)
    book.save(tmp_path / "book.xlsx")
    plain = write("plain.tsv", long + "\n".join("\t".join(cells) for cells in ROWS))
    assert read_mappings(tmp_path / "book.xlsx") == read_mappings(plain)
    assert read_mappings(plain)[0].object == "https://b.example/1"


def test_a_file_of_something_else_is_not_overwritten(pair, write):
    notes = write("notes.tsv", "gene\tcount\nBRCA1\t3\n")
    for output in (notes, pair[0]):
        before = output.read_bytes()
        with pytest.raises(FileError):
            ontoloupe.align(*pair, output, model=False)
        assert output.read_bytes() == before


def test_a_reference_in_either_direction(pair, run, write, tmp_path):
    rows = "".join(f"b:{n}\tskos:exactMatch\ta:{m}\n" for n, m in [(0, 0), (1, 2)])
    reference = write("ref.tsv", f"{HEADER}subject_id\tpredicate_id\tobject_id\n{rows}")
    options = ["--no-model", "--reference", reference, "--format", "json"]
    printed = json.loads(run("align", *pair, "-o", tmp_path / "out.tsv", *options).stdout)
    assert (printed["precision"], printed["recall"]) == (0.25, 0.5)
    assert printed["f1"] == pytest.approx(1 / 3)


def test_the_published_f1_of_another_system(corpus):
    from ontoloupe.alignment.accuracy import precision_and_recall

    anatomy = corpus / "alignment/anatomy"
    found, reference = (
        read_mappings(anatomy / n) for n in ("systems/logmap-2023.rdf.gz", "reference.rdf.gz")
    )
    assert precision_and_recall(found, reference)["f1"] == pytest.approx(0.881, abs=0.001)
