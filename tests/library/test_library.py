import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import ontoloupe
from ontoloupe import errors, progress
from tests.samples import GARDEN, ids

ROSE = "\n[Term]\nid: G:99\nname: rose\nis_a: G:1\n"


def folders(home):
    return sorted(folder.name for folder in (home / "indexes").iterdir())


def names():
    return [entry.name for entry in ontoloupe.entries()]


def test_an_index_is_reused_until_the_file_changes(garden_file, home):
    before = ontoloupe.open(garden_file)
    built = folders(home)
    garden_file.touch()
    assert len(ontoloupe.open(garden_file)) == len(ontoloupe.open("garden")) == 9
    assert folders(home) == built

    garden_file.write_text(GARDEN + ROSE)
    after = ontoloupe.open("garden")
    assert (len(after), after.entry.id) == (10, before.entry.id)
    assert len(folders(home)) == 1
    assert ids(before.search("midrib")) == ["G:6"]
    assert after.query(before["vein"])[0].id == "G:6"


def test_a_change_that_keeps_size_and_time_is_seen(garden, garden_file):
    status = garden_file.stat()
    garden_file.write_text(GARDEN.replace("midrib", "midway"))
    os.utime(garden_file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert ontoloupe.open(garden_file)["G:6"].label == "midway"


def test_two_files_of_one_name_are_two_entries(garden, write):
    other = ontoloupe.open(write("elsewhere/garden.obo", GARDEN + ROSE))
    assert names() == ["garden", "garden-2"]
    assert (len(ontoloupe.open("garden")), len(other)) == (9, 10)


def test_an_entry_outlives_and_follows_its_file(garden, garden_file):
    moved = garden_file.rename(garden_file.with_name("moved.obo"))
    assert len(ontoloupe.open("garden")) == 9
    assert ontoloupe.open(moved).entry.id == garden.entry.id
    assert [entry.path for entry in ontoloupe.entries()] == [str(moved)]


def test_a_name_goes_to_a_new_release_but_not_to_another_ontology(garden, write):
    release = ontoloupe.add(write("next.obo", GARDEN + ROSE), name="garden")
    assert (release.entry.id, len(ontoloupe.open("garden"))) == (garden.entry.id, 10)
    with pytest.raises(errors.LibraryError, match="another ontology"):
        ontoloupe.add(write("roses.obo", "ontology: roses\n" + ROSE), name="garden")
    assert len(ontoloupe.open("garden")) == 10


def test_renaming(garden, garden_file):
    ontoloupe.add(garden_file, name="my plot")
    assert names() == ["my plot"]
    with pytest.raises(errors.OptionError):
        ontoloupe.add(garden_file, name="../up")


@pytest.mark.parametrize("purge", [False, True])
def test_removing(garden, garden_file, home, purge):
    ontoloupe.remove("garden", purge=purge)
    assert (names(), folders(home), garden_file.read_text()) == ([], [], GARDEN)
    with pytest.raises(errors.SourceNotFoundError):
        ontoloupe.open("garden")
    assert (ontoloupe.open(garden_file).entry.id == garden.entry.id) is not purge


@pytest.mark.parametrize("pattern", ["records.sqlite", "walk.norms.npy", "texts/meta.json"])
@pytest.mark.parametrize("damage", ["delete", "truncate", "overwrite"])
def test_a_damaged_index_is_rebuilt(garden_file, home, pattern, damage):
    expected = ontoloupe.open(garden_file).query("leaf").records()
    [file] = home.glob(f"indexes/*/{pattern}")
    content = file.read_bytes()
    file.unlink()
    if damage != "delete":
        file.write_bytes(content[:-16] + (b"\xff" * 16 if damage == "overwrite" else b""))
    assert ontoloupe.open("garden").query("leaf").records() == expected
    assert not file.parent.exists()


def test_a_cancelled_build_leaves_nothing(garden_file, home):
    def cancel(step, done):
        if step == "Indexing names":
            raise errors.CancelledError

    with progress.listening(cancel), pytest.raises(errors.CancelledError):
        ontoloupe.add(garden_file)
    assert (names(), folders(home)) == ([], [])


def test_a_killed_build_keeps_the_old_entry(garden, garden_file, home):
    garden_file.write_text(GARDEN + ROSE)
    script = """if True:
        import os, ontoloupe
        with ontoloupe.progress.listening(lambda step, _: step == "Indexing names" and os._exit(9)):
            ontoloupe.open("garden")"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert [entry.classes for entry in ontoloupe.entries()] == [9]
    assert len(folders(home)) == 2
    assert len(ontoloupe.open("garden")) == 10
    assert len(folders(home)) == 1


def test_several_processes_at_once(garden_file, write, home):
    files = [garden_file, garden_file, write("other/garden.obo", GARDEN + ROSE)]
    adding = [subprocess.Popen([sys.executable, "-m", "ontoloupe", "add", file]) for file in files]
    assert [process.wait() for process in adding] == [0, 0, 0]
    assert sorted(entry.classes for entry in ontoloupe.entries()) == [9, 10]
    assert len(folders(home)) == 2


def test_threads_share_an_ontology(hpo):
    queries = [f"{concept.id} or Fever" for concept in hpo["Seizure"].descendants[:60]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda q: ids(hpo.query(q)), queries)) == [
            ids(hpo.query(q)) for q in queries
        ]


def test_a_newer_library_is_left_alone(garden, home):
    with closing(sqlite3.connect(home / "catalogue.sqlite")) as db:
        db.execute("PRAGMA user_version = 999")
    with pytest.raises(errors.LibraryError, match="newer"):
        ontoloupe.entries()


def test_an_ontology_without_classes(turtle):
    toy = turtle("<https://example.org/toy> a owl:Ontology .")
    assert (len(toy), toy.roots, len(toy.search("x"))) == (0, [], 0)
