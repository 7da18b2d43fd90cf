import pytest

import ontoloupe
from tests.faults.libraries import RELEASES, SAVED_WORK, saved_work, unpack
from tests.samples import ids


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_library_and_model_open(release, home):
    unpack(release, home)
    assert [(e.name, e.classes) for e in ontoloupe.entries()] == [("garden", 9), ("plants", 4)]
    assert saved_work() == SAVED_WORK

    garden = ontoloupe.open("garden")
    kept = garden.embeddings["kept"]
    assert (kept.method, kept.size, kept.stale) == ("alpha", 8, False)
    # As the release that made the files answered.
    hits = garden.query("leaf or vein", k=3, embedding="kept")
    assert [(hit.concept.id, round(hit.score, 3)) for hit in hits] == [
        ("G:6", 0.992),
        ("G:1", 0.633),
        ("G:4", 0.633),
    ]

    candidates = ["SubClassOf(G:6 G:5)", "SubClassOf(G:8 G:3)"]
    scores = garden.axioms.score(candidates, model=release / "garden.model")
    assert [round(row.predicted, 2) for row in scores] == [1.0, -1.0]


def test_a_moved_library_needs_no_rebuild(library, tmp_path, monkeypatch):
    folders = sorted(path.name for path in library.glob("indexes/*"))
    moved = library.rename(tmp_path / "elsewhere")
    monkeypatch.setenv("ONTOLOUPE_HOME", str(moved))
    assert ids(ontoloupe.open("garden")["leaf"].children) == ["G:4"]
    assert saved_work() == SAVED_WORK
    assert sorted(path.name for path in moved.glob("indexes/*")) == folders
