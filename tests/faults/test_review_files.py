"""Nothing that another tool or a spreadsheet put into a reviewed file is lost by a decision."""

import csv
import io

import pytest

import ontoloupe
from ontoloupe.errors import FileError, SourceNotFoundError
from tests.samples import GARDEN

HEADER = """# # Made for the herbarium, by "us
# mapping_set_version: 1.10
# curie_map:
#   G: http://purl.obolibrary.org/obo/G_
#   NO: https://example.org/toy#   # not false
# see_also:
#   - https://example.org/a,b
"""
COLUMNS = ["subject_id", "predicate_id", "object_id", "subject_label", "reviewer_label", "tags"]
ROWS = [
    ["G:3", "skos:exactMatch", "NO:Leaf", "leaf", "Ann|Bo", "a|b;c"],
    ["G:8", "skos:exactMatch", "NO:Root", "wurzel ü", "", "d|e;f"],
    ["G:2", "skos:exactMatch", "NO:Shoot", "shoot", "", "g|h;i"],
]


def table(rows, delimiter="\t"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([COLUMNS, *rows])
    return HEADER + text.getvalue()


def rows_of(path, delimiter="\t"):
    text = path.read_text("utf-8-sig")
    lines = text[text.index("subject_id") :].splitlines(keepends=True)
    return list(csv.DictReader(lines, delimiter=delimiter))


@pytest.fixture
def file(library, write):
    return write("theirs.tsv", table(ROWS))


@pytest.mark.parametrize(
    ("name", "delimiter", "encoding"),
    [("a.tsv", "\t", "utf-8"), ("a.csv", ",", "utf-8-sig"), ("a.csv", ";", "cp1252")],
)
def test_the_header_the_cells_and_the_dialect_stay(library, tmp_path, name, delimiter, encoding):
    (file := tmp_path / name).write_text(table(ROWS, delimiter), encoding, newline="\r\n")
    review = ontoloupe.open_review(file)
    review.decide(review.items()[0].key, "accepted", "Cy")
    assert file.read_text("utf-8").startswith("\ufeff" * (encoding != "utf-8") + HEADER)
    joined = [[*ROWS[0][:4], "Ann|Bo|Cy", ROWS[0][5]], *ROWS[1:]]
    assert [[row[name] for name in COLUMNS] for row in rows_of(file, delimiter)] == joined


def test_a_new_prefix_leaves_the_rest_of_the_header(file):
    review = ontoloupe.open_review(file)
    review.decide(review.items()[0].key, "rejected", "0000-0002-1825-0097")
    lines = file.read_text("utf-8").splitlines()
    assert set(HEADER.splitlines()[:2] + HEADER.splitlines()[-2:]) <= set(lines)
    assert ontoloupe.open_review(file).counts == {"rejected": 1, "open": 2}


@pytest.mark.parametrize("labels", [['"5 inch', "b", "c"], ['"5', "b", '3"'], ['"a" b', '"', "c"]])
def test_a_stray_quote_swallows_no_row(file, labels):
    lines = [
        "\t".join([*row[:3], label, *row[4:]]) for row, label in zip(ROWS, labels, strict=True)
    ]
    file.write_text(table([]) + "\n".join(lines))
    review = ontoloupe.open_review(file)
    review.decide(review.items()[0].key, "rejected")
    assert [row["subject_label"] for row in rows_of(file)] == labels


def test_repeated_and_commented_rows(file):
    file.write_text(table([ROWS[0], ["#G:8", *ROWS[2][1:]], ROWS[0]]))
    review = ontoloupe.open_review(file)
    (item,) = review.items()
    token = review.decide(item.key, "rejected")
    assert [row["predicate_modifier"] for row in rows_of(file)] == ["Not", "", "Not"]
    review.undo(token)
    assert [row["reviewer_label"] for row in rows_of(file)] == ["Ann|Bo", "", "Ann|Bo"]


def test_edits_between_and_during_decisions(file):
    review = ontoloupe.open_review(file)
    leaf, root, shoot = (item.key for item in review.items())
    token = review.decide(leaf, "accepted")
    file.write_text(table([[*ROWS[2][:5], "two\nlines"], ROWS[1]]), "utf-8")
    review.decide(shoot, "rejected")
    assert review.undo(token) == []
    with pytest.raises(SourceNotFoundError), review.queue.changing() as change:
        change.rows(leaf)
    assert [(row["tags"], row["predicate_modifier"]) for row in rows_of(file)] == [
        ("two\nlines", "Not"),
        ("d|e;f", ""),
    ]

    def decide_while_it_is_saved():
        with review.queue.changing() as change:
            change.rows(root)[0]["tags"] = "ours"
            file.write_text(table(ROWS), "utf-8")

    with pytest.raises(FileError, match="another program"):
        decide_while_it_is_saved()
    assert file.read_text("utf-8") == table(ROWS)


def test_a_new_run_and_a_new_release_during_a_review(library, write, tmp_path):
    source = write("mine.obo", GARDEN.replace("ontology: garden", "ontology: mine"))
    ontoloupe.align(source, "plants", file := tmp_path / "run.tsv", model=False)
    review = ontoloupe.open_review(file)
    first, second, *_ = review.items()
    token = review.decide(first.key, "rejected")
    review.comment(second.key, "unsure")
    ontoloupe.align(source, "plants", file, model=False)
    assert (review.queue[first.key].status, review.queue[second.key].comment) == (
        "rejected",
        "unsure",
    )
    assert review.undo(token) == [first.key]

    source.write_text(source.read_text() + "\n[Term]\nid: G:40\nname: rose\n")
    again = ontoloupe.open_review(file)
    assert (again.source.name, len(again.source)) == ("mine", 10)
