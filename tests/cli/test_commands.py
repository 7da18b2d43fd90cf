import csv
import io
import json
import subprocess
import sys

import pytest

from tests.samples import PREFIXES


def test_query_as_json(run, garden_file):
    result = run("query", garden_file, "leaf and not G:10 or vein", "-k", 1, "--format", "json")
    [hit] = json.loads(result.stdout)["hits"]
    assert set(hit) == {"id", "iri", "label", "score", "exact"}
    assert (hit["id"], hit["exact"]) == ("G:6", True)
    assert "replaced by G:3" in result.stderr


@pytest.mark.parametrize(("style", "delimiter"), [("csv", ","), ("tsv", "\t")])
@pytest.mark.parametrize(
    "command", [("query", "leaf", "--explain"), ("search", "needle"), ("show", "needle"), ("info",)]
)
def test_every_command_prints_even_rows(run, garden_file, style, delimiter, command):
    result = run(command[0], garden_file, *command[1:], "--format", style)
    rows = list(csv.reader(io.StringIO(result.stdout), delimiter=delimiter))
    assert len(rows) > 2
    assert len({len(row) for row in rows}) == 1


def test_add_list_remove(run, garden_file):
    assert run("add", garden_file, "--name", "plot").exit_code == 0
    [entry] = json.loads(run("list", "--format", "json").stdout)["entries"]
    assert (entry["name"], entry["classes"], entry["version"]) == ("plot", 9, "2027-01-01")
    assert "frond (narrow)" in run("show", "plot", "leaf").stdout
    assert run("remove", "plot").exit_code == 0
    assert run("list").stdout == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_bad_line_of_a_batch_loses_no_other(run, garden_file, tmp_path, encoding):
    batch = tmp_path / "queries.csv"
    lines = ["“vein”", "", "# a remark", "leaf and", '"""foliage leaf"" and not root"']
    batch.write_bytes("\r\n".join(lines).encode(encoding))
    result = run("query", garden_file, "--batch", batch, "-k", 1, "--format", "json")
    answers = json.loads(result.stdout)["results"]
    assert [(a["line"], [h["id"] for h in a["hits"]]) for a in answers] == [
        (1, ["G:6"]),
        (4, []),
        (5, ["G:4"]),
    ]
    assert result.exit_code == 2
    assert result.stderr.startswith("Error: line 4, position 9")


@pytest.mark.parametrize(
    "arguments",
    [
        ("query", "garden", "leaf and"),
        ("query", "garden", "laef"),
        ("query", "garden", "leaf", "--logic", "crisp"),
        ("query", "garden", "--batch", "missing.txt"),
        ("show", "garden", "G:12"),
        ("info", "missing.obo"),
        ("info", "."),
        ("info", "x" * 5000),
        ("add", __file__),
        ("remove", "missing"),
    ],
    ids=lambda arguments: " ".join(arguments)[:30],
)
def test_an_error_is_one_line_and_status_2(run, garden, arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("Error: ")


def test_labels_stay_text(run, write):
    label = '=HYPERLINK(\\"x\\")\\u001b[31m'
    path = write("toy.ttl", f'{PREFIXES} :A rdfs:subClassOf :B ; rdfs:label "{label}" .')
    [row] = csv.DictReader(io.StringIO(run("query", path, "B", "--format", "csv").stdout))
    assert row["label"] == '\'=HYPERLINK("x") [31m'
    assert "\x1b" not in run("query", path, "B").stdout


def test_help_imports_no_heavy_library():
    script = """if True:
        import sys
        from ontoloupe.cli.commands import cli
        cli(["--help"], standalone_mode=False)
        print(*sys.modules)"""
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "ontoloupe.cli.query" in loaded
    assert not loaded & {"numpy", "scipy", "tantivy", "pyoxigraph", "lxml", "rich", "fastapi"}
