"""A real server in a process of its own: killed, short of room, and behind another's changes."""

import random
import sys
import threading
import time
from contextlib import suppress

import httpx2
import pytest

import ontoloupe
from tests.faults.libraries import SAVED_WORK, mappings_file, saved_work
from tests.faults.serving import server


def review_of(client):
    (review,) = [r for r in client.get("api/library").json()["reviews"] if r["task"] == "match"]
    address = f"api/reviews/{review['id']}"
    return address, client.get(address).json()["items"][0]["key"]


def ended(client, job):
    while job["status"] == "running":
        time.sleep(0.05)
        job = client.get(f"api/jobs/{job['id']}").json()
    return job


@pytest.mark.parametrize("seed", range(2))
def test_a_killed_review_has_each_change_that_it_confirmed(library, seed):
    with server() as (process, client):
        address, key = review_of(client)
        confirmed = 0
        with suppress(httpx2.TransportError):
            while True:
                body = {"key": key, "text": str(confirmed + 1)}
                client.post(f"{address}/comments", json=body).raise_for_status()
                if (confirmed := confirmed + 1) == 1:
                    threading.Timer(random.Random(seed).random() / 5, process.kill).start()
    review = ontoloupe.open_review(mappings_file())
    assert int(review.queue[key].comment) in (confirmed, confirmed + 1)
    review.comment(key, "")
    assert (saved_work(), list(library.rglob("*.partial"))) == (SAVED_WORK, [])


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_full_disk_is_refused_until_there_is_room(library):
    import resource

    with server() as (process, client):
        address, key = review_of(client)
        decision = {"key": key, "decision": "accepted"}
        _, most = before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (10, most))
        for answer in (
            client.post(f"{address}/decisions", json=decision),
            client.get(f"{address}/exports/owl"),
            client.post("api/uploads?filename=a.obo", content=b"format-version: 1.2\n"),
        ):
            assert (answer.is_client_error, "too large" in answer.json()["message"]) == (True, True)
            assert str(library.parent) not in answer.text
        assert "too large" in ended(client, client.post(f"{address}/merge").json())["error"]
        assert (saved_work(), list(library.rglob("*.partial"))) == (SAVED_WORK, [])
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)
        assert client.post(f"{address}/decisions", json=decision).status_code == 200


def test_two_jobs_on_one_upload_and_a_renamed_entry(library):
    with server() as (_, client):
        jobs = [
            client.post(
                "api/uploads/embeddings",
                params={"name": name, "filename": "same.csv"},
                content=b"leaf,1,0.5\nroot,0.5,1\n",
            ).json()
            for name in ("garden", "plants")
        ]
        assert [ended(client, job)["result"] for job in jobs] == ["same", "same"]
        assert list(library.rglob("same.csv")) == []

        address, key = review_of(client)
        ontoloupe.add(ontoloupe.open("plants").info.path, name="flora")
        assert review_of(client) == (address, key)
        ontoloupe.remove("flora")
        client.post(f"{address}/decisions", json={"key": key, "decision": "accepted"})
    ontoloupe.add(next(library.glob("files/*/plants.ttl")))
    assert ontoloupe.open_review(mappings_file()).queue[key].status == "accepted"
