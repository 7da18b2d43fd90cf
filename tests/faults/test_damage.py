"""What is derived is made again, what is costly is refused, and saved work is never touched."""

import random
import shutil

import numpy as np
import pytest

import ontoloupe
from ontoloupe.api.curation.models import AxiomModel
from ontoloupe.errors import FileError, LibraryError
from ontoloupe.library import encodings
from ontoloupe.text import replies
from tests.faults.libraries import RELEASES, SAVED_WORK, refusal, saved_work


def flip(path):
    content = bytearray(path.read_bytes() or b"0")
    content[-1] ^= 0x40
    path.write_bytes(content)


DAMAGES = {
    "flipped": flip,
    "halved": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": lambda path: path.unlink(),
}
each_damage = pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)


def answers(embedding=None):
    garden = ontoloupe.open("garden")
    return garden.query("leaf or vein", embedding=embedding).records(), garden.search(
        "lef"
    ).records()


def test_each_file_of_an_index(library):
    expected, chance = answers(), random.Random(0)

    def files():
        folder = library / "indexes" / ontoloupe.open("garden").entry.build.folder
        return sorted(path for path in folder.rglob("*") if path.is_file())

    for number in range(len(files())):
        present = files()
        chance.choice(list(DAMAGES.values()))(present[number % len(present)])
        assert answers() == expected
    assert saved_work() == SAVED_WORK


@each_damage
def test_each_file_of_an_embedding(library, damage):
    expected = answers("kept")
    for path in list(next(library.glob("artefacts/1/*/rows.json")).parent.iterdir()):
        content = path.read_bytes()
        damage(path)
        with pytest.raises(LibraryError, match="'kept' is damaged"):
            answers("kept")
        path.write_bytes(content)
    assert answers("kept") == expected


def test_a_walk_is_made_again(library):
    ontoloupe.open("garden").embeddings.build("walk", "slow", alpha=0.5)
    expected = answers("slow")
    for path in library.glob("artefacts/1/*/rows.json"):
        flip(path)
    assert answers("slow") == expected


@each_damage
def test_the_parent_model_is_trained_again(library, damage):
    expected = ontoloupe.open("garden").axioms.suggest_for_new("leaf tip").records()
    damage(next(library.glob("artefacts/1/*/model.trust.npy")))
    assert not ontoloupe.open("garden").axioms.is_prepared
    assert ontoloupe.open("garden").axioms.suggest_for_new("leaf tip").records() == expected
    assert ontoloupe.open("garden").axioms.is_prepared


def changed_bytes(content, trials):
    chance = random.Random(0)
    for _ in range(trials):
        changed = bytearray(content)
        changed[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
        yield changed


def test_kept_encodings_are_never_wrong(home, monkeypatch):
    vectors = np.random.default_rng(0).random((30, 4), dtype=np.float32)
    monkeypatch.setattr(encodings, "sentence_model", lambda: lambda _: vectors)
    encode, texts = encodings.KeptEncodings(home), [*map(str, range(30))]
    encode(texts)
    (path,) = home.glob("encodings/*")
    for changed in changed_bytes(path.read_bytes(), 150):
        path.write_bytes(changed)
        assert np.array_equal(encode(texts), vectors)


def test_a_model_file_is_refused_or_whole(tmp_path):
    original, path = RELEASES[-1] / "garden.model", tmp_path / "changed.model"
    expected, refused = AxiomModel.load(original).record(), 0
    for changed in changed_bytes(original.read_bytes(), 300):
        path.write_bytes(changed)
        try:
            assert AxiomModel.load(path).record() == expected
        except FileError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize("damage", ["halved", "emptied", "deleted"])
def test_the_catalogue_has_a_spare(library, run, garden_file, damage):
    DAMAGES[damage](library / "catalogue.sqlite")
    for arguments in (["query", "garden", "leaf"], ["add", garden_file], ["list"]):
        assert "catalogue.spare" in refusal(run(*arguments).stderr)
    shutil.copy(library / "catalogue.spare", library / "catalogue.sqlite")
    assert saved_work() == SAVED_WORK


@pytest.mark.parametrize("text", [b'"numbering":', b'"index_version":', b"garden.obo"])
def test_a_changed_byte_in_the_catalogue(library, run, text):
    path = library / "catalogue.sqlite"
    path.write_bytes(path.read_bytes().replace(text, text[:-1] + b"\xff"))
    assert "catalogue.spare" in refusal(run("embed", "garden").stderr)


def test_a_new_catalogue_leaves_the_old_reviews_alone(library, garden_file):
    reviews = {path: path.read_bytes() for path in library.glob("artefacts/*/review-*")}
    for path in library.glob("catalogue.*"):
        path.unlink()
    ontoloupe.add(garden_file).embeddings.build("random")
    ontoloupe.remove("garden", purge=True)
    assert {path: path.read_bytes() for path in reviews} == reviews


def test_paid_replies_are_refused_rather_than_replaced(write):
    path = write("replies.sqlite", "not a database" * 100)
    with pytest.raises(FileError, match="cache of replies"), replies.opened(path):
        pass
    assert path.read_text() == "not a database" * 100
