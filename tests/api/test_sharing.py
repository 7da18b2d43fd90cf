import os
import random
import time

import pytest

from ontoloupe.api import sharing


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(sharing, "_WORTH_SECONDS", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


class Waiting:
    """The first process waits, after its first chunk, until a helper has taken one."""

    def __init__(self, flag, helper_dies):
        self.flag, self.helper_dies, self.parent = flag, helper_dies, os.getpid()

    def __call__(self, ontology):
        def work(number):
            if os.getpid() != self.parent:
                self.flag.touch()
                if self.helper_dies:
                    os._exit(1)
            deadline = time.monotonic() + 60
            while number >= 20 and not self.flag.exists() and time.monotonic() < deadline:
                time.sleep(0.01)
            return os.getpid(), ontology.query(ontology.concept_at(number % 5), explain=True)

        return work


@pytest.mark.parametrize("helper_dies", [False, True])
def test_results_are_whole_and_in_order(garden, tmp_path, monkeypatch, helper_dies, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    found = sharing.share(garden, Waiting(tmp_path / "flag", helper_dies), range(100), "Working")
    assert (tmp_path / "flag").exists()
    assert len({process for process, _ in found}) == (1 if helper_dies else 2)
    for number, (_, result) in enumerate(found):
        assert result.record() == garden.query(garden.concept_at(number % 5), explain=True).record()
        assert all(hit.concept.ontology is garden for hit in result)


def test_a_long_batch_equals_single_queries(hpo):
    rng, names = random.Random(0), [concept.id for concept in hpo]
    queries = ["{} or {}".format(*rng.sample(names, 2)) for _ in range(600)]
    queries[10::50] = ["Disphagia"] * 12
    for query, answer in zip(queries, hpo.query_batch(queries), strict=True):
        if query == "Disphagia":
            assert answer.error.candidates[0][1] == "Dysphagia"
        else:
            assert answer.result.records() == hpo.query(query).records()
