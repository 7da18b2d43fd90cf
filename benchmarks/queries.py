"""Indexing and querying HPO, beside pronto and a dense scan: `python -m benchmarks.queries`."""

import random
import statistics
import subprocess
import sys
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pronto

import ontoloupe
from benchmarks.harness import HPO, compare, cost_of, scratch, seconds, side_by_side

COMMAND = str(Path(sys.executable).with_name("ontoloupe"))
PRONTO = [sys.executable, "-W", "ignore", "-c", f"import pronto; pronto.Ontology({str(HPO)!r})"]
EXAMPLE = '"Slurred speech" and Dysphagia and not "Abnormality of the immune system"'


def indexing() -> None:
    def add() -> None:
        peaks.append(cost_of([COMMAND, "add", str(HPO)]).megabytes)
        ontoloupe.remove("hp", purge=True)

    peaks: list[float] = []
    ours, peer = side_by_side(add, lambda: pronto.Ontology(str(HPO)))
    compare("add, whole process", ours, "pronto's parse alone", peer)
    print(f"add, peak memory: {max(peaks):.0f} MB")


def warm_queries() -> None:
    hpo = ontoloupe.open(HPO)
    names = [concept.id for concept in hpo]
    rng = random.Random(0)
    vectors = np.random.default_rng(0).random((len(hpo), 10_000), dtype=np.float32)

    def scan() -> None:
        np.argpartition(vectors @ vectors[0], -10)[-10:]

    ours, peer = [], []
    for _ in range(20):
        queries = ["{} and {} and not {}".format(*rng.sample(names, 3)) for _ in range(50)]
        ours += [seconds(partial(hpo.query, query)) for query in queries]
        peer += [seconds(scan) for _ in range(3)]
    compare("warm query", statistics.median(ours), "dense scan", statistics.median(peer))
    print(f"warm query, 95th percentile: {np.percentile(ours, 95) * 1e3:.2f} ms")


def batches() -> None:
    hpo, rng = ontoloupe.open(HPO), random.Random(1)
    names = [concept.id for concept in hpo]
    for size in (1000, 10_000):
        queries = ["{} and {} and not {}".format(*rng.sample(names, 3)) for _ in range(size)]
        loop = partial(lambda queries: [hpo.query(query) for query in queries], queries)
        ours, peer = side_by_side(partial(hpo.query_batch, queries), loop, 3)
        compare(f"a batch of {size:,}", ours, "a loop", peer)


def whole_process() -> None:
    run = partial(subprocess.run, check=True, capture_output=True)
    ours, peer = side_by_side(
        lambda: run([COMMAND, "query", str(HPO), EXAMPLE]), lambda: run(PRONTO)
    )
    compare("query, whole process", ours, "a process that loads with pronto", peer)


if __name__ == "__main__":
    warnings.simplefilter("ignore", UnicodeWarning)
    with scratch():
        indexing()
        warm_queries()
        batches()
        whole_process()
