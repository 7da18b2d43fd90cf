"""How well a language model places the example under DOLCE-Lite, against model-labelled answers.

python -m benchmarks.judge http://localhost:8000/v1 MODEL [--trials 5] [--cache FILE]
"""

import argparse
import sys
from pathlib import Path

import numpy as np

import ontoloupe
from benchmarks.harness import CORPUS, scratch
from ontoloupe.alignment.judge import judged_scores, place_by_judge
from ontoloupe.errors import OntoloupeError
from ontoloupe.formats.mapping_files import read_mappings
from ontoloupe.ontology.content import numbers_of
from ontoloupe.text.endpoint import Endpoint

EXAMPLES = Path(__file__).parents[1] / "examples"


def measure(endpoint: Endpoint, trials: int) -> None:
    domain = ontoloupe.open(EXAMPLES / "itsm.ttl").index.content()
    top = ontoloupe.open(CORPUS / "alignment/top-level/dolce-lite.owl").index.content()
    answers = {m.subject: m.object for m in read_mappings(EXAMPLES / "itsm-placements.tsv")}
    uppers, hierarchy = numbers_of(top.concepts), top.hierarchy

    selection = place_by_judge(domain, top, endpoint, trials=trials)
    links = [(uppers[answers[m.subject]], uppers[m.object]) for m in selection.mappings]
    exact = sum(right == chosen for right, chosen in links)
    true = sum(hierarchy.is_under(*hierarchy.node_of[list(link)]) for link in links)
    placed = len({mapping.subject for mapping in selection.mappings})
    print(
        f"The paper's filter: {len(links)} links, {exact} to the answer, {true} to it or above it"
    )
    print(f"  classes placed: {placed} of {len(answers)}")
    print(f"  top-level classes with no match: {len(selection.unmatched)} of {len(uppers)}")

    # The replies are cached by now. A tie is broken by lot, so a constant score is worth chance.
    scores = np.nan_to_num(judged_scores(domain, top, endpoint, trials=trials), nan=-1)
    rows = [uppers[answers[concept.iri]] for concept in domain.concepts]
    of_answer = scores[rows, np.arange(len(rows))]
    above, level = (scores > of_answer).sum(axis=0), (scores == of_answer).sum(axis=0)
    for k in (1, 3):
        accuracy = np.clip((k - above) / level, 0, 1).mean()
        print(
            f"Unfiltered, for each class, top-{k}: {accuracy:.2f} (chance: {k / len(uppers):.2f})"
        )
    print(f"Requests sent: {endpoint.requests_sent:,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("model")
    parser.add_argument("--trials", type=int, default=5)
    parser.add_argument("--budget", type=int, default=2000)
    parser.add_argument("--concurrency", type=int, default=4)
    parser.add_argument("--cache", type=Path, help="keep the replies here, to resume a run")
    arguments = parser.parse_args()
    with scratch() as folder:
        try:
            endpoint = Endpoint(
                arguments.url,
                arguments.model,
                cache=arguments.cache or folder / "replies.sqlite",
                budget=arguments.budget,
                concurrency=arguments.concurrency,
            )
            measure(endpoint, arguments.trials)
        except OntoloupeError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
