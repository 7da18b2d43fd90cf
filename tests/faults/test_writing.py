"""Kills, full disks, other writers and read-only folders leave the old state or the new one."""

import os
import random
import sys
from dataclasses import dataclass

import pytest

import ontoloupe
from ontoloupe.formats.reading import read_document
from tests.faults.children import start
from tests.faults.libraries import SAVED_WORK, mappings_file, refusal, saved_work
from tests.samples import GARDEN

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")

# More for a long search by hand.
TRIALS = int(os.environ.get("ONTOLOUPE_FAULT_TRIALS", 6))


@dataclass
class Add:
    """Each kind of work has a command that makes state number n, and tells which one holds."""

    folder: object

    def command(self, n):
        terms = "".join(f"\n[Term]\nid: N:{i}\nname: new {i}\n" for i in range(n))
        (self.folder / "growing.obo").write_text(GARDEN.replace(": garden", ": growing") + terms)
        return "add", self.folder / "growing.obo"

    def state(self):
        # Without its file, the entry cannot be mended by a rebuild.
        (self.folder / "growing.obo").unlink(missing_ok=True)
        ontology = ontoloupe.open("growing")
        assert ontology.search("midrib")[0].concept.id == "G:6"
        return len(ontology) - 9


class Embed(Add):
    def command(self, n):
        return "embed", "garden", "--method", "random", "--size", 200 + n

    def state(self):
        interpretation, _ = ontoloupe.open("garden").embeddings.interpretation("random")
        return len(interpretation.vector(0)) - 200


class Merge(Add):
    def command(self, n):
        link = (
            "http://purl.obolibrary.org/obo/G_{}\tskos:broadMatch\thttps://example.org/toy#Root\t1"
        )
        rows = ["subject_id\tpredicate_id\tobject_id\tconfidence", link.format(8 + n % 2)]
        (mappings := self.folder / f"{n}.tsv").write_text("\n".join(rows))
        return "merge", "garden", "plants", "--mappings", mappings, "-o", self.folder / "out.ttl"

    def state(self):
        axioms = read_document(self.folder / "out.ttl").axioms
        (link,) = [a for a in axioms if "G_" in str(a.arguments[0]) and "Root" in str(a.arguments)]
        return int(link.arguments[0][-1]) - 8


WORK = pytest.mark.parametrize("kind", [Add, Embed, Merge])


def assert_tidy(tmp_path, library):
    assert saved_work() == SAVED_WORK
    assert list(tmp_path.rglob("*.partial")) == []
    assert len(list(library.glob("indexes/*"))) == len(ontoloupe.entries())
    # The parent model has the folder that the default embedding lacks.
    assert len(list(library.glob("artefacts/1/*/"))) == len(
        ontoloupe.open("garden").embeddings.all()
    )


@WORK
def test_killed_at_any_moment(kind, library, tmp_path):
    work, chance = kind(tmp_path), random.Random(0)
    assert start(*work.command(1))().status == 0
    steps, kills = start(*work.command(0))().steps, 0
    for _ in range(TRIALS):
        old = work.state()
        moment = chance.randint(steps // 4, steps), chance.uniform(1e-6, 0.002)
        ending = start(*work.command(1 - old), kill=moment)()
        kills += ending is None
        assert work.state() in ([old, 1 - old] if ending is None else [1 - old])
    assert kills
    assert start(*work.command(1 - work.state()))().status == 0
    assert_tidy(tmp_path, library)


@WORK
def test_a_full_disk(kind, library, tmp_path):
    work = kind(tmp_path)
    assert start(*work.command(0))().status == 0
    statuses = []
    for room in (0, 200, 2000, 30_000):
        old = work.state()
        ending = start(*work.command(1 - old), room=room)()
        statuses.append(ending.status)
        assert work.state() == (old if ending.status else 1 - old)
        if ending.status:
            assert (ending.status, bool(refusal(ending.errors))) == (2, True)
    assert statuses[:2] == [2, 2]
    assert start(*work.command(1 - work.state()))().status == 0
    assert_tidy(tmp_path, library)


@pytest.mark.parametrize("kind", [Embed, Merge])
def test_writers_and_a_reader_at_once(kind, library, tmp_path):
    work = kind(tmp_path)
    assert start(*work.command(0))().status == 0
    waits = [start(*work.command(n)) for n in (1, 2, 3)]
    assert {work.state() for _ in range(20)} <= {0, 1, 2, 3}
    assert [wait().status for wait in waits] == [0, 0, 0]
    assert_tidy(tmp_path, library)


@pytest.fixture
def read_only(library):
    paths = [library, *library.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    yield library
    for path in paths:
        path.chmod(0o755)


def test_a_read_only_library_answers_and_refuses_changes(read_only, tmp_path, garden_file):
    def run(*arguments):
        return start(*arguments, unprivileged=True)()

    for arguments in (
        ["query", "garden", "leaf", "--embedding", "kept"],
        ["search", "plants", "leaf"],
        ["embed", "plants", "--export", tmp_path / "out.csv"],
        ["align", "garden", "plants", "--no-model", "-o", tmp_path / "out.tsv"],
    ):
        ending = run(*arguments)
        assert (ending.status, "Error" in ending.errors) == (0, False), ending
    for arguments in (
        ["add", garden_file],
        ["embed", "plants", "--method", "random"],
        ["embed", "garden", "--remove", "--name", "kept"],
        ["remove", "garden", "--purge"],
    ):
        assert "library" in refusal(run(*arguments).errors)
    ending = run("align", "garden", "plants", "--no-model", "-o", mappings_file())
    assert "read-only" in refusal(ending.errors)
    assert saved_work() == SAVED_WORK


def test_a_pipe_is_not_replaced_by_a_file(library, tmp_path, run):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    assert "pipe" in refusal(run("embed", "garden", "--export", pipe).stderr)
    assert pipe.is_fifo()
