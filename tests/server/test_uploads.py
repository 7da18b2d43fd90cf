import pytest

import ontoloupe
from ontoloupe.api import uploads
from tests.samples import GARDEN

GARDEN_API = "/api/ontologies/garden"


@pytest.fixture
def upload(client):
    return lambda content, filename="garden.obo", **more: client.post(
        "/api/uploads", params={"filename": filename, **more}, content=content
    )


def stored(home):
    return {*home.glob("files/*"), *home.glob("indexes/*")}


def test_a_new_release_takes_over_the_entry_and_its_work(client, upload, ended, home):
    assert ended(upload(GARDEN, "../../garden.obo").json())["result"] == "garden"
    client.post(f"{GARDEN_API}/work/concepts/pins", json={"text": "root"})
    newer = GARDEN.replace("2027-01-01", "2027-02-01").replace("name: root", "name: radix")
    assert ended(upload(newer, "new.obo", release_of="Garden").json())["result"] == "garden"
    assert client.post(f"{GARDEN_API}/open").json()["ontology"]["version"] == "2027-02-01"
    assert client.get(f"{GARDEN_API}/work").json()["pins"][0]["label"] == "radix"
    assert [path.name for path in home.glob("files/*/*")] == ["new.obo"]
    assert client.delete(GARDEN_API).status_code == 204
    assert client.get(f"{GARDEN_API}/work").status_code == 404
    ontoloupe.remove("garden", purge=True)
    assert not stored(home)


@pytest.mark.parametrize("name", ["../../x", "/x/y", "..\\x", "..", "", "a\0b\n", "𐐀" * 900])
def test_no_file_name_leads_out_of_the_library(home, name):
    with uploads.Upload(name) as file:
        file.write(b"text")
        path = file.keep()
    assert path.resolve().parent.parent == home / "files"
    assert path.read_bytes() == b"text"


def test_the_limit_holds_with_or_without_a_stated_length(upload, home, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 1000)
    assert upload(b"x" * 1001).status_code == 413
    assert upload(iter([b"x" * 600] * 2)).status_code == 413
    assert not stored(home)


def test_a_failed_job_says_why_and_leaves_nothing(upload, ended, garden, home):
    before = stored(home)
    broken = upload(b"\0\1\2", "broken.owl").json()
    other = upload(GARDEN.replace("ontology: garden", "ontology: park"), release_of="garden").json()
    assert ended(broken)["error"].startswith("broken.owl")
    assert "belongs to another ontology" in ended(other)["error"]
    assert ended(broken)["status"] == ended(other)["status"] == "failed"
    assert stored(home) == before


def test_a_job_blocks_nothing_and_can_be_cancelled(client, upload, until, garden, hpo_file, home):
    before = stored(home)
    job = upload(hpo_file.read_bytes(), "hp.obo").json()
    assert upload(hpo_file.read_bytes(), "hp.obo").json()["id"] == job["id"]
    until(lambda: set(home.glob("indexes/*")) - before)
    assert client.get(f"{GARDEN_API}/search?text=leaf").json()[0]["id"] == "G:3"
    assert client.get(f"/api/jobs/{job['id']}").json()["status"] == "running"
    assert client.delete(f"/api/jobs/{job['id']}").json()["status"] == "cancelled"
    at_once = upload(GARDEN + "\n").json()
    assert client.delete(f"/api/jobs/{at_once['id']}").json()["status"] == "cancelled"
    assert stored(home) == before


def test_a_changed_file_is_indexed_by_a_job(client, ended, garden, garden_file):
    garden_file.write_bytes(b"\0\1\2")
    assert client.get(f"{GARDEN_API}/work").status_code == 409
    assert ended(client.post(f"{GARDEN_API}/open").json()["job"])["error"].startswith("garden.obo")
    garden_file.write_text(GARDEN.replace("name: root", "name: radix"))
    assert ended(client.post(f"{GARDEN_API}/open").json()["job"])["status"] == "done"
    assert client.get(f"{GARDEN_API}/details?concept=G:8").json()["label"] == "radix"


def test_a_damaged_library_is_reported_without_its_path(client, garden, home):
    (home / "catalogue.sqlite").write_bytes(b"not a database" * 100)
    answer = client.get("/api/library")
    assert answer.status_code == 409
    assert "catalogue.sqlite is damaged" in answer.json()["message"]
