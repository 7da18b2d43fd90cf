"""Large inputs, and how cost grows with size: `python -m benchmarks.scale [real] [growth] [million]`.

Each figure is of a process of its own: seconds, CPU seconds and peak memory.
"""

import gzip
import random
import statistics
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import ontoloupe
from benchmarks.harness import CORPUS, Cost, cost_of, scratch, seconds
from benchmarks.synthetic import generate

COMMAND = [sys.executable, "-m", "ontoloupe"]
REAL = [
    "schemaorg/schemaorg-current-https.ttl.gz",
    "skos/UAT.rdf.gz",
    "go/go.obo.gz",
    "large/chebi-2013.obo.gz",
    "large/chebi-isa.derived.obo.gz",
    "large/gno.obo.gz",
]


def shaped(path: Path, parents: Iterable[int]) -> Path:
    """An ontology in which term n + 1 has the nth of these parents."""
    stanzas = [
        f"[Term]\nid: T:{n}\nname: term {n}\nis_a: T:{up}\n" for n, up in enumerate(parents, 1)
    ]
    path.write_text("\n".join(["[Term]\nid: T:0\nname: top\n", *stanzas]))
    return path


def warm(path: Path) -> dict[str, float]:
    """Median milliseconds. The operands of an `or` are classes that have children."""
    ontology, rng = ontoloupe.open(path), random.Random(0)
    ontology.warm_up()

    def some(count: int, among: int = len(ontology.index.hierarchy)) -> list[ontoloupe.Concept]:
        return [ontology.concept_at(rng.randrange(among)) for _ in range(count)]

    inner = ontology.index.hierarchy.inner_count
    works = {
        "query": lambda: partial(
            ontology.query, "<{}> and <{}> and not <{}>".format(*(c.iri for c in some(3)))
        ),
        "or": lambda: partial(
            ontology.query, "<{}> or <{}>".format(*(c.iri for c in some(2, inner)))
        ),
        "search": lambda: partial(ontology.search, some(1)[0].label[: rng.randint(4, 25)]),
    }
    return {
        name: 1e3 * statistics.median(seconds(work()) for _ in range(40))
        for name, work in works.items()
    }


def add_and_ask(path: Path) -> tuple[Cost, dict[str, float]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        size = file.seek(0, 2) / 1e6
    cost, times = cost_of([*COMMAND, "add", str(path)]), warm(path)
    asked = ", ".join(f"{name} {time:.1f} ms" for name, time in times.items())
    print(
        f"{path.name}, {size:.0f} MB, {len(ontoloupe.open(path)):,} classes: add {cost}; {asked}",
        flush=True,
    )
    return cost, times


def real(folder: Path) -> None:
    for name in REAL:
        add_and_ask(CORPUS / "ontologies" / name)
    add_and_ask(shaped(folder / "fan.obo", [0] * 100_000))
    add_and_ask(shaped(folder / "chain.obo", range(1500)))


def growth(folder: Path) -> None:
    for size in (10_000, 100_000):
        path = generate(folder / f"g{size}.obo", size)
        other = generate(folder / f"h{size}.obo", size, "H", reworded=0.3)
        add_and_ask(path)
        ontoloupe.open(other)
        for name, arguments in {
            "query": ["query", path, "G:5 and G:50"],
            "search": ["search", path, "entity"],
            "suggest, with training": ["axioms", "suggest", path],
            "align --no-model": ["align", path, other, "--no-model", "-o", folder / f"{size}.tsv"],
        }.items():
            print(f"  {name}: {cost_of([*COMMAND, *map(str, arguments)])}", flush=True)


def million(folder: Path) -> None:
    path = generate(folder / "million.obo", 1_000_000)
    add_and_ask(path)
    print(f"  query: {cost_of([*COMMAND, 'query', str(path), 'G:5 and G:50'])}")
    other = generate(folder / "reworded.obo", 1_000_000, "H", reworded=0.3)
    cost_of([*COMMAND, "add", str(other)])
    aligning = ["align", str(path), str(other), "--no-model", "-o", str(folder / "million.tsv")]
    print(f"  align --no-model: {cost_of([*COMMAND, *aligning])}")


if __name__ == "__main__":
    with scratch() as scratch_folder:
        for part in (real, growth, million):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(scratch_folder)
