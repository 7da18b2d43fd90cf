"""The tables that the product reads, as spreadsheets and Windows save them."""

import csv

import numpy as np
import pytest

import ontoloupe
from ontoloupe.api.alignment.placing import _placed_terms
from ontoloupe.formats.instances import read_types
from ontoloupe.formats.vectors import read_vectors

DIALECTS = {
    "excel": (",", "utf-8-sig", "."),
    "german": (";", "cp1252", ","),
    "unicode text": ("\t", "utf-16", "."),
}


@pytest.fixture(params=DIALECTS)
def saved(request, tmp_path):
    """With capitals in the header, and an empty last row and column."""
    delimiter, encoding, point = DIALECTS[request.param]

    def save(header, *rows):
        with (path := tmp_path / "saved.csv").open("w", encoding=encoding, newline="") as file:
            writer = csv.writer(file, delimiter=delimiter)
            for row in (header.title().split(","), *rows, [""] * len(rows[0])):
                cells = [str(c).replace(".", point) if isinstance(c, float) else c for c in row]
                writer.writerow([*cells, ""])
        return path

    return save


def test_instances(saved):
    rows = [("Épine|1", "G:4"), ('the "old|new" one', "G:8")]
    assert list(read_types(saved("individual,class", *rows), problems := {})) == rows
    assert problems == {}


def test_vectors(saved):
    names, matrix = read_vectors(saved("id,x1,x2", ("G:3", 1.0, 0.25), ("G:4", 1e-05, 0.0)))
    assert (names, np.allclose(matrix, [[1, 0.25], [1e-5, 0]])) == (["G:3", "G:4"], True)


def test_reviewed_suggestions(saved, library, tmp_path):
    file = saved(
        "type,subject,object,score,reasons,decision,reviewer",
        ("Subclass", "G:6", "G:3", 0.75, "one | two; three", "Yes", "Zoë"),
        ("disjoint", "G:8", "G:3", 0.5, "four | five; six", "", ""),
    )
    review = ontoloupe.open_review(file)
    assert [(i.type, i.score, i.status, i.reviewer) for i in review.items(status="all")] == [
        ("subclass", 0.75, "accepted", "Zoë"),
        ("disjoint", 0.5, "open", ""),
    ]
    review.export(tmp_path / "robot.tsv", "robot")
    assert "G_6" in (tmp_path / "robot.tsv").read_text()


def test_placement_examples(saved, library):
    leaf = "https://example.org/toy#Leaf"
    file = saved(
        "subject id,subject label,predicate id,object id,confidence",
        ("https://x.example/a", "café leaf", "rdfs:subClassOf", leaf, 0.95),
        ("https://x.example/b", "stone", "rdfs:subClassOf", leaf, 0.0),
    )
    assert _placed_terms(file, ontoloupe.open("plants")) == [("café leaf", "", leaf)]


def test_batch_queries(saved, garden):
    queries = ['"plant structure" and not root', "leaf or vein", '"needle tip"']
    answers = garden.query_batch(saved("# queries", *([query] for query in queries)))
    assert [(answer.text, answer.error) for answer in answers] == [(q, None) for q in queries]


def test_a_blank_axiom_is_a_problem_of_its_row(garden):
    assert list(garden.axioms.score([" ", "leaf is a root"]).problems) == [1]
