import csv
import json

import ontoloupe
from tests.samples import GARDEN

API = "/api/ontologies/garden"

ODD_TEXTS = ["", " ", "\0", "\ud800", '"', "(" * 1500, "x" * 3000, "G:12", "not", "9" * 30, "a:b"]
ODD_VALUES = [*ODD_TEXTS, None, -1, 10**30, float("nan"), [], {}]
RULE = {"kind": "under", "value": "leaf"}
BODIES = [
    ("POST", "query", {"text": "leaf", "k": 3, "embedding": None, "similarity": "dot"}),
    ("POST", "export?style=csv", {"text": "leaf"}),
    ("POST", "paint", {"concepts": ["G:1"], "rules": [RULE], "query": "leaf"}),
    ("POST", "branches", {"wants": [{"parent": "G:1", "offset": 0, "limit": 5}]}),
    ("POST", "work/concepts/pins", {"text": "leaf"}),
    ("PUT", "work/queries", {"name": "q", "text": "leaf"}),
    ("PUT", "work/rules", {**RULE, "key": "r", "colour": "#000000", "enabled": True}),
    ("POST", "work/removals", {"kind": "pins", "keys": ["G:1"]}),
]


def spoilt(value):
    """The value with one of its leaves replaced, in every way."""
    if isinstance(value, dict):
        return [{**value, key: odd} for key in value for odd in spoilt(value[key])]
    if isinstance(value, list):
        return [[], *([odd] for odd in spoilt(value[0]))]
    return ODD_VALUES


def assert_no_fault(answer):
    assert answer.status_code < 500, (answer.url, answer.request.content[:200])
    assert answer.is_success or answer.json()["message"]


def test_no_body_makes_the_server_fail(client, garden):
    headers = {"content-type": "application/json"}
    for method, route, body in BODIES:
        assert client.request(method, f"{API}/{route}", json=body).status_code == 200
        for text in [*map(json.dumps, spoilt(body)), "{", "[" * 50_000, b"\xff"]:
            assert_no_fault(client.request(method, f"{API}/{route}", content=text, headers=headers))


def test_no_address_makes_the_server_fail(client, garden):
    routes = ["search?text=", "details?concept=", "path?through=", "neighbourhood?concept="]
    for text in ["", "%00", "%ED%A0%80", "%22", "G:12", "..%2F..", "x" * 3000]:
        for route in [*routes, "details?concept=leaf&language="]:
            assert_no_fault(client.get(f"{API}/{route}{text}"))
        for address in (f"/api/ontologies/{text}/work", f"/api/jobs/x{text}", f"/x{text}"):
            assert client.get(address).status_code in (307, 404)


def test_a_name_is_never_taken_for_a_path(client, garden_file, monkeypatch):
    monkeypatch.chdir(garden_file.parent)
    for name in ("garden.obo", "library", "absent"):
        answer = client.post(f"/api/ontologies/{name}/open")
        assert answer.json()["message"] == f"{name} is not a name in the library."


def test_a_query_is_answered_or_its_fault_is_placed(client, garden):
    answer = client.post(f"{API}/query", json={"text": "G:3 and not G:8"}).json()
    assert answer["text"] == "leaf and not root"
    assert [node["kind"] for node in answer["nodes"]] == ["and", "concept", "not", "concept"]
    assert [hit["id"] for hit in answer["hits"]] == [h.id for h in garden.query(answer["text"])]
    problem = client.post(f"{API}/query", json={"text": "leaf and neddle"}).json()
    assert (problem["position"], problem["candidates"][0]["id"]) == (9, "G:4")


def test_exports_keep_text_as_text_and_carry_the_version(client, write):
    label = '=1+1, "<b>é</b>"'
    ontoloupe.open(write("garden.obo", GARDEN.replace("name: needle\n", f"name: {label}\n")))

    def export(style):
        return client.post(f"{API}/export?style={style}", json={"text": "leaf"})

    for style, delimiter in [("csv", ","), ("tsv", "\t")]:
        row = next(csv.DictReader(export(style).text.splitlines(), delimiter=delimiter))
        assert (row["label"], row["version"], row["query"]) == (f"'{label}", "2027-01-01", '"leaf"')
    whole = export("json").json()
    assert (whole["hits"][0]["label"], whole["version"]) == (label, "2027-01-01")


def test_paging_reaches_every_child(client, write):
    terms = [f"[Term]\nid: W:{n}\nname: type {1200 - n}\nis_a: G:9\n" for n in range(1200)]
    terms.append("[Term]\nid: W:cloud\nrelationship: part_of G:9\n")
    ontoloupe.open(write("garden.obo", "\n".join([GARDEN, *terms])))
    children = [f"W:{n}" for n in reversed(range(1200))]

    wants = [{"parent": "G:9", "offset": n, "limit": 500} for n in (0, 500, 1000, 1500)]
    pages = client.post(f"{API}/branches", json={"wants": wants, "order": "label"}).json()
    assert [child["id"] for page in pages for child in page["children"]] == children
    assert {page["total"] for page in pages} == {1200}
    assert client.get(f"{API}/path?through=W:0&order=label").json()[-1]["place"] == 1199

    address = f"{API}/neighbourhood?concept=G:9&limit=600&offset="
    links = [link for n in (0, 600, 1200) for link in client.get(f"{address}{n}").json()["below"]]
    assert sorted(link["concept"]["id"] for link in links) == sorted([*children, "W:cloud"])
