"""Whatever is sent, by the API's schema or against it, no answer is a server error.

With ONTOLOUPE_FAULT_TRIALS set, the routes that start jobs or need the text model are tried too.
"""

import os
import time
from collections import Counter

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.faults.serving import server

TRIALS = int(os.environ.get("ONTOLOUPE_FAULT_TRIALS", 0))

CONCEPTS = ["G:3", "G:1", "leaf", "root", "G:10", "G:12", "part of", "Leaf", "owl:Thing"]
REAL = {
    "name": ["garden", "plants"],
    "target": ["garden", "plants"],
    "embedding": ["kept", "walk"],
    "language": ["en"],
    "text": [*CONCEPTS, " ", "leaf and not root", "leaf is a root", "G:3 DisjointWith G:3"],
    "type": ["subclass", "disjoint", "equivalent", "skos:exactMatch", "rdfs:subClassOf", ""],
    **dict.fromkeys(("concept", "through", "subject", "object", "value", "label"), CONCEPTS),
}


def real_names(client):
    reviews = [review["id"] for review in client.get("api/library").json()["reviews"]]
    pages = [client.get(f"api/reviews/{key}", params={"status": "all"}).json() for key in reviews]
    keys = [item["key"] for page in pages for item in page["items"]]
    items = dict.fromkeys(("key", "around", "instead_of"), keys)
    return REAL | items | {"review_id": reviews, "review": reviews, "token": ["none"]}


def test_no_server_error(library):
    with server() as (_, client):
        real, reached, failures = real_names(client), Counter(), {}
        schema = schemathesis.openapi.from_dict(client.get("openapi.json").json())
        operations = [result.ok() for result in schema.get_all_operations()]

        def attempt(case, chance):
            for part in (case.path_parameters, case.query, case.body):
                for name in sorted(real.keys() & part) if isinstance(part, dict) else ():
                    if chance.random() < 0.85:
                        part[name] = chance.choice(real[name])
            answer = case.call(base_url=str(client.base_url), proxies={"all": "", "http": ""})
            if answer.status_code >= 500:
                failures[case.operation.label] = case.as_curl_command()
            reached[case.operation.label] += answer.status_code < 300
            if answer.status_code == 200 and answer.text.startswith('{"token"'):
                real["token"][0] = answer.json()["token"]
            if answer.status_code == 202 and "stopped early" in outcome(client, answer.json()):
                failures[case.operation.label] = case.as_curl_command()

        # Removals come last, since they take away what the others need.
        for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
            is_slow = "202" in operation.definition.raw["responses"] or "plot" in operation.path
            if trials := TRIALS // 10 if is_slow else TRIALS or 5:
                explore(operation, trials, attempt)
    assert failures == {}
    assert all(reached[f"POST /api/reviews/{{review_id}}/{r}"] for r in ("comments", "acceptances"))
    assert sum(map(bool, reached.values())) > 0.7 * len(reached), reached


def explore(operation, trials, attempt):
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @settings(max_examples=trials, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of(modes) if TRIALS else modes[0], st.randoms(use_true_random=True))
    def run(case, chance):
        attempt(case, chance)

    run()


def outcome(client, job):
    """A job's error. One that is still at work after some seconds is cancelled."""
    for _ in range(100):
        if client.get(f"api/jobs/{job['id']}").json()["status"] != "running":
            break
        time.sleep(0.05)
    return client.delete(f"api/jobs/{job['id']}").json()["error"] or ""
