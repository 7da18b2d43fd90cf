import json
import sys

import numpy as np
import pytest

import ontoloupe
from ontoloupe.errors import (
    FileError,
    LimitError,
    MissingExtraError,
    OntoloupeWarning,
    OptionError,
    QueryError,
)
from tests.samples import GARDEN, ids, labels


def scores(ontology, embedding, query="leaf or vein", **options):
    hits = ontology.query(query, k=99, embedding=embedding, keep_operands=True, **options)
    return {hit.id: hit.score for hit in hits}


def test_an_embedding_is_stored_with_its_parameters_and_answers_in_its_logic(garden):
    garden.embeddings.build("alpha", "mine", logic="Gödel", alpha=0.5, size=30, seed=7)
    again = ontoloupe.open("garden")
    parameters = {"method": "alpha", "logic": "godel", "alpha": 0.5, "size": 30, "seed": 7}
    assert again.embeddings["mine"].parameters == parameters
    assert (
        scores(again, "mine")
        == scores(again, "mine", logic="godel")
        != scores(again, "mine", logic="product")
    )
    assert again.query("leaf", embedding="mine", explain=True)[0].explanation[0].degree == 1
    with pytest.raises(QueryError, match="no relations"):
        again.query("part_of some leaf", embedding="mine")


@pytest.mark.parametrize("suffix", ["npz", "csv", "tsv"])
@pytest.mark.parametrize("method", ["walk", "alpha", "random"])
def test_an_export_imports_to_the_same_answers(garden, tmp_path, suffix, method):
    garden.embeddings.build(method, "first", **({} if method == "walk" else {"size": 20}))
    garden.embeddings.export("first", tmp_path / f"second.{suffix}")
    assert garden.embeddings.import_file(tmp_path / f"second.{suffix}").report["missing"] == 0
    assert scores(garden, "second") == pytest.approx(scores(garden, "first"), rel=1e-5)


@pytest.mark.parametrize(
    "text",
    [
        "G:3,1,0,0\nG:4,0.6,0.8,0\n",
        "1,0,,0,G:3,leaf\n0.6,0.8,,0,G:4,needle\n",
        "\ufeffMy vectors;;;\r\n\r\nid;a;b;c\r\nG:3;1;0;0\r\nG:4;0,6;0,8;0\r\n;;;",
        ",0,1,2\nhttp://purl.obolibrary.org/obo/G_3,1,0,0\nG_4,6e-1,.8,0",
        'id\tx\ty\tz\n"G:3"\t1\t0\t0\nG:4\t0,6\t0,8\t0\n',
    ],
)
def test_tables_as_people_save_them(garden, write, text):
    with pytest.warns(OntoloupeWarning, match=r"Missing from the file.*\(7\): G:1, G:2, G:5"):
        garden.embeddings.import_file(write("theirs.csv", text))
    assert scores(garden, "theirs", "leaf") == pytest.approx({"G:3": 1, "G:4": 0.6})


def test_an_array_under_each_name(garden, tmp_path):
    np.savez(tmp_path / "theirs.npz", **{"G:3": [1, 0], "G:4": [0.6, 0.8], "X:1": [1, 1]})
    assert garden.embeddings.import_file(tmp_path / "theirs.npz").report["unknown"] == 1
    assert scores(garden, "theirs", "leaf") == pytest.approx({"G:3": 1, "G:4": 0.6})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("G:3,1,0\nG:4,0.5,-2\n", r"\[0, 1\].*-2, number 2 of G:4"),
        ("G:3,1,0\nG:4,0.5,x\n", "line 2: 'x' is not a number"),
        ("G:3,1,0\nG:4,0.5\n", "line 2: expected a name and 2 numbers"),
        ("G:3,1,0\nG:3,0,1\n", "two different vectors"),
        ("X:3,1,0\n", "none of its names"),
        ("", "no vectors"),
    ],
)
def test_bad_vectors_are_refused_and_nothing_is_stored(garden, write, text, cause):
    with pytest.raises(FileError, match=cause):
        garden.embeddings.import_file(write("theirs.csv", text))
    assert len(garden.embeddings.all()) == 1


def test_after_a_new_release_it_is_stale_and_still_aligned(garden, garden_file):
    garden.embeddings.build("random", size=8)
    garden.embeddings.build("walk", "steep", alpha=0.1)
    before = scores(garden, "random")
    garden_file.write_text(GARDEN + "\n[Term]\nid: G:0\nname: bud\nis_a: G:4\n")
    newer = ontoloupe.open("garden")
    assert [embedding.stale for embedding in newer.embeddings.all()] == [False, True, False]
    assert scores(newer, "random") == before
    assert "stale" in newer.query("leaf", embedding="random").notices[0]
    assert "has no members" in newer.query("bud", embedding="random").notices[-1]
    assert "bud" in labels(newer.query("leaf", embedding="steep"))


@pytest.mark.parametrize("purge", [False, True])
def test_only_a_purge_deletes_it(garden, garden_file, home, purge):
    for _ in range(2):
        garden.embeddings.build("random", size=8)
    ontoloupe.remove("garden", purge=purge)
    assert len(list(home.glob("artefacts/*/*"))) == (not purge)
    assert len(ontoloupe.open(garden_file).embeddings.all()) == 2 - purge


@pytest.mark.parametrize("method", ["alpha", "random"])
def test_a_size_that_cannot_fit_is_refused(hpo, method):
    with pytest.raises(LimitError, match="GB of memory"):
        hpo.embeddings.build(method, size=10**13)


@pytest.mark.parametrize(
    "order",
    [{"alpha": 2}, {"size": 0}, {"seed": -1}, {"name": "walk"}, {"models": 2}, {"logic": "x"}],
)
def test_bad_parameters(garden, order):
    with pytest.raises(OptionError):
        garden.embeddings.build("alpha", **order)


def test_falcon_from_the_command_line(run, garden_file):
    built = json.loads(run("embed", garden_file, "--method", "falcon", "--format", "json").stdout)
    assert built["report"]["satisfaction"]["SubClassOf"]["degree"] > 0.9
    hits = ontoloupe.open(garden_file).query("part_of some leaf", embedding="falcon")
    assert "G:5" in ids(hits[:3])


def test_falcon_without_torch_names_its_extra(garden, monkeypatch):
    for module in [name for name in sys.modules if name.startswith("ontoloupe.fuzzy.falcon.")]:
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(MissingExtraError, match=r'install .*"torch>='):
        garden.embeddings.build("falcon")


def test_an_export_never_overwrites_its_input(run, garden_file, write):
    path = write("theirs.csv", "G:3,1,0\n")
    assert run("embed", garden_file, "--from", path, "--export", path).exit_code == 2
    assert path.read_text() == "G:3,1,0\n"
