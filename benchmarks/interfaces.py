"""Every feature through each interface, on a small, a usual and a large input.

`python -m benchmarks.interfaces [small] [usual] [large]`. Python and HTTP are timed warm, and the
command line as a whole process. `benchmarks.explorer` and `benchmarks.review` time the page.
"""

import json
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import ontoloupe
from benchmarks.explorer import serving
from benchmarks.harness import CORPUS, cost_of, scratch, seconds

BFO = CORPUS / "alignment/top-level/bfo-2020-core.ttl"
# Each with another ontology to match it with.
INPUTS = {
    "small": ("ontologies/schemaorg/schemaorg-current-https.ttl.gz", "axioms/dbpedia-3.9.owl.gz"),
    "usual": ("ontologies/large/chebi-2013.obo.gz", "ontologies/cl/cl-simple.obo.gz"),
    "large": ("ontologies/large/gno.obo.gz", "ontologies/cl/cl-simple.obo.gz"),
}


class Feature(NamedTuple):
    command: list[object]
    python: Callable[[], object]
    # A path under the ontology's, and any body.
    http: tuple[str, object] | None = None


def ask(url: str, body: object = None) -> object:
    """A job is followed to its end."""
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json"})) as response:
        answer = json.load(response)
        while response.status == 202 and answer["status"] == "running":
            time.sleep(0.05)
            answer = ask(f"{url.partition('/api/')[0]}/api/jobs/{answer['id']}")
    assert not (isinstance(answer, dict) and answer.get("error")), answer
    return answer


def typical(work: Callable[[], object]) -> str:
    """Slow work is timed once."""
    first = seconds(work)
    taken = (
        first
        if first > 3
        else statistics.median(seconds(work) for _ in range(3 if first > 0.2 else 15))
    )
    return f"{taken:.1f} s" if taken > 1 else f"{taken * 1e3:.1f} ms"


def features(
    one: ontoloupe.Ontology, other: ontoloupe.Ontology, folder: Path
) -> dict[str, Feature]:
    inner = one.index.hierarchy.inner_count
    a, b, c = (one.concept_at(inner * share // 5) for share in (1, 2, 3))
    query, axiom = f"<{a.iri}> and <{b.iri}> and not <{c.iri}>", f"SubClassOf(<{c.iri}> <{a.iri}>)"
    (folder / "axiom.txt").write_text(axiom, "utf-8")
    name, mappings, placed = one.name, folder / f"{one.name}.tsv", folder / f"{one.name}-placed.tsv"
    word, merged = a.label[:6], folder / "merged.ttl"
    return {
        "search": Feature(
            ["search", name, word],
            lambda: one.search(word),
            (f"search?{urlencode({'text': word})}", None),
        ),
        "show": Feature(
            ["show", name, a.id],
            lambda: one[a.id].axioms,
            (f"details?{urlencode({'concept': a.id})}", None),
        ),
        "query": Feature(
            ["query", name, query], lambda: one.query(query), ("query", {"text": query})
        ),
        "embed": Feature(
            ["embed", name, "--method", "alpha", "--size", 500],
            lambda: one.embeddings.build("alpha", size=500),
            ("embeddings", {"method": "alpha", "size": 500}),
        ),
        "check": Feature(["check", name, "--time-limit", 20], lambda: one.check(20)),
        "score": Feature(
            ["axioms", "score", name, folder / "axiom.txt", "--time-limit", 3],
            lambda: one.axioms.score([axiom], time_limit=3),
            ("curation/score", {"text": axiom}),
        ),
        "suggest": Feature(
            ["axioms", "suggest", name, "--concept", c.id, "--time-limit", 3],
            lambda: one.axioms.suggest(c, time_limit=3),
            (f"curation/parents?{urlencode({'concept': c.id})}", None),
        ),
        "align": Feature(
            ["align", name, other.name, "--no-model", "-o", mappings],
            lambda: ontoloupe.align(one, other, model=False),
            ("alignments", {"task": "match", "target": other.name, "model": False}),
        ),
        "place": Feature(
            ["place", name, BFO, "-o", placed],
            lambda: ontoloupe.place(one, BFO),
            ("alignments", {"task": "place", "target": ontoloupe.open(BFO).name}),
        ),
        "merge": Feature(
            ["merge", name, BFO, "--mappings", placed, "-o", merged, "--time-limit", 20],
            lambda: ontoloupe.merge(one, BFO, placed, merged, time_limit=20),
        ),
    }


def measure(size: str, folder: Path, address: str) -> None:
    path, other = (CORPUS / name for name in INPUTS[size])
    command = [sys.executable, "-m", "ontoloupe"]
    print(f"{path.name}\n  add: {cost_of([*command, 'add', str(path)])}", flush=True)
    one = ontoloupe.open(path)
    print(f"  training the parent model: {seconds(one.axioms.prepare):.1f} s", flush=True)
    for name, feature in features(one, ontoloupe.open(other), folder).items():
        cost = cost_of([*command, *map(str, feature.command)])
        line = f"  {name}: command {cost}; Python {typical(feature.python)}"
        if feature.http:
            url, body = f"{address}api/ontologies/{one.name}/{feature.http[0]}", feature.http[1]
            line += f"; HTTP {typical(lambda url=url, body=body: ask(url, body))}"
        print(line, flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with scratch() as scratch_folder, serving() as served:
        for chosen in sys.argv[1:] or INPUTS:
            measure(chosen, scratch_folder, served)
