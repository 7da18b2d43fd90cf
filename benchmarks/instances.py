"""Evidence from DBpedia's individuals, beside plain SPARQL: `python -m benchmarks.instances`."""

import warnings
from itertools import permutations

import numpy as np
from sklearn.metrics import average_precision_score

import ontoloupe
from benchmarks.harness import CORPUS, compare, scratch, seconds
from ontoloupe.api.curation.class_names import ClassNames
from ontoloupe.api.curation.context import Context
from ontoloupe.axioms.evidence import Population
from ontoloupe.formats.instances import read_types
from tests.axioms.sparql import counts_by_sparql, store_of

DATA = CORPUS / "axioms"
SAMPLED = 10


def counting(dbpedia: ontoloupe.Ontology, assertions: list[tuple[str, int]]) -> None:
    population = Population(dbpedia.index.hierarchy, assertions)
    populated = population.shared.diagonal()[dbpedia.index.hierarchy.node_of] > 0
    pairs = np.array(list(permutations(np.flatnonzero(populated), 2)))
    population = Population(dbpedia.index.hierarchy, assertions)
    ours = seconds(lambda: population.count("subclass", pairs))
    print(f"all {len(pairs):,} pairs over {len(population):,} individuals: {ours:.3f} s")

    edges = [(c.number, other.number) for c in dbpedia for other in c.parents + c.equivalents]
    numbers: dict[str, int] = {}
    store = store_of(edges, [(numbers.setdefault(one, len(numbers)), c) for one, c in assertions])
    sample, found = np.random.default_rng(0).choice(pairs, SAMPLED), []
    peer = seconds(lambda: found.extend(counts_by_sparql(store, "subclass", *p) for p in sample))
    agree = np.array_equal(found, np.column_stack(population.count("subclass", sample)))
    compare(
        "all pairs",
        ours,
        f"SPARQL, {SAMPLED} pairs ({'the same' if agree else 'OTHER'} counts)",
        peer,
    )


def auditing(
    dbpedia: ontoloupe.Ontology, names: ClassNames, assertions: list[tuple[str, int]]
) -> None:
    audit = dbpedia.axioms.audit(instances=DATA / "db100k-types.tsv.gz", k=10**6)
    found = [finding for finding in audit if finding.type == "instance"]
    rank = {(f.subject, names[f.object]): len(found) - place for place, f in enumerate(found)}
    removed = {(one, names[c]) for one, c in read_types(DATA / "db100k-types-removed.tsv", {})}
    precision = average_precision_score(
        [a in removed for a in assertions], [rank.get(a, 0) for a in assertions]
    )
    print(f"average precision on the removed types: {precision:.3f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with scratch():
        dbpedia = ontoloupe.open(DATA / "dbpedia-2015-04.owl.gz")
        names = ClassNames(Context(dbpedia))
        assertions = [(one, names[c]) for one, c in read_types(DATA / "db100k-types.tsv.gz", {})]
        counting(dbpedia, assertions)
        auditing(dbpedia, names, assertions)
