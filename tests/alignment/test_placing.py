"""`place`, as a user calls it."""

import json
from pathlib import Path

import pytest

import ontoloupe
from ontoloupe.errors import OptionError
from ontoloupe.formats.mapping_files import read_mappings
from tests.samples import PREFIXES
from tests.stand_in import serving

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def pair(write):
    top = ":Animal a owl:Class . :Vehicle a owl:Class . :Event a owl:Class ."
    domain = "".join(f"<urn:d:{name}> a owl:Class ." for name in ["Dog", "Truck", "Wedding", "Pie"])
    return write("domain.ttl", PREFIXES + domain), write("top.ttl", PREFIXES + top)


def test_a_rejected_placement_stays_rejected(pair, tmp_path):
    out = tmp_path / "out.tsv"
    first = ontoloupe.place(*pair, out, candidates=1, concepts=["Dog"])
    assert [link.object_label for link in first] == ["Animal"]
    out.write_text(out.read_text().replace("rdfs:subClassOf\t", "rdfs:subClassOf\tNot"))
    ontoloupe.place(*pair, out, candidates=1, concepts=["Dog"])
    rejected, other = read_mappings(out)
    assert (rejected.decision, rejected.object) == ("rejected", first.mappings[0].object)
    assert (other.decision, other.object != rejected.object) == ("", True)


def test_the_judge_is_asked_once_and_its_key_is_written_nowhere(pair, run, tmp_path, monkeypatch):
    def answer(asked):
        fits = {"Animal": "Dog", "Vehicle": "Truck"}.get(asked.data["category"]["name"])
        return json.dumps({n: 5 + 90 * (i["name"] == fits) for n, i in asked.data["items"].items()})

    monkeypatch.setenv("ONTOLOUPE_API_KEY", "key-of-mine")
    with serving(answer) as server:
        options = [
            "--method",
            "llm",
            "--endpoint",
            server.url,
            "--endpoint-model",
            "m",
            "--trials",
            2,
        ]
        for _ in range(2):
            printed = run("place", *pair, "-o", tmp_path / "out.tsv", *options, "--format", "json")
            assert len(server.asked) == 6
    found = json.loads(printed.stdout)
    assert {(m["subject_label"], m["object_label"]) for m in found["mappings"]} == {
        ("Dog", "Animal"),
        ("Truck", "Vehicle"),
    }
    assert found["unmatched"] == ["toy:Event"]
    assert not any(b"key-of-mine" in f.read_bytes() for f in tmp_path.rglob("*") if f.is_file())


@pytest.mark.parametrize(
    "options", [{"method": "llm"}, {"beta": 0.5}, {"method": "paper", "concepts": "all"}]
)
def test_options_of_another_method_are_refused(pair, options):
    with pytest.raises(OptionError):
        ontoloupe.place(*pair, **options)


def test_the_example_ends_in_a_coherent_merge(corpus, run, tmp_path):
    sides = EXAMPLES / "itsm.ttl", corpus / "alignment/top-level/dolce-lite.owl"
    placements, merged = EXAMPLES / "itsm-placements.tsv", tmp_path / "merged.ttl"
    options = ["--method", "paper", "--reference", placements, "--report", tmp_path / "r.html"]
    assert run("place", *sides, "-o", tmp_path / "out.tsv", *options).exit_code == 0
    assert "<svg" in (tmp_path / "r.html").read_text("utf-8")
    assert run("merge", *sides, "--mappings", placements, "-o", merged).exit_code == 0
    whole = ontoloupe.open(merged)
    assert (len(whole), len(whole.roots), list(whole.check())) == (80, 1, [])
