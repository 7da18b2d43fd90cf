"""The results of Ballout et al. (2024), and the error of both methods on the scored DBpedia sets.

python -m benchmarks.axiom_scoring [figure] [tables] [f1] [rmse] [--method METHOD] [--repeats N]
"""

import argparse
import gzip
import re
import statistics
from functools import cache

import numpy as np

import ontoloupe
from benchmarks.harness import CORPUS, scratch, seconds
from ontoloupe.axioms.candidates import THING
from ontoloupe.axioms.equivalents import with_equivalents
from ontoloupe.axioms.models import Options, f1, predict, rmse, split_groups, train
from ontoloupe.axioms.sampling import sample_axioms
from ontoloupe.axioms.similarity import Lineage
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.axioms.vector_space import VectorSpace, select_dimensions
from ontoloupe.ontology.content import numbers_of
from ontoloupe.ontology.identifiers import expand

ONTOLOGIES = {
    "DBpedia": "axioms/dbpedia-2015-04.owl.gz",
    # The release on which the SubClassOf scores were counted.
    "DBpedia 3.9": "axioms/dbpedia-3.9.owl.gz",
    "GO": "ontologies/go/go.obo.gz",
    "CL": "ontologies/cl/cl-simple.obo.gz",
}
SETS = {
    "722": ("subclass", "dbpedia-subclassof-722.csv"),
    "5050": ("subclass", "dbpedia-subclassof-5050-counts.txt.gz"),
    "3868": ("disjoint", "dbpedia-disjoint-3868.csv.gz"),
}
PREFIXES = {
    "dbo": "http://dbpedia.org/ontology/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "gml": "http://www.opengis.net/gml/",
    "schema": "http://schema.org/",
}
# The paper's processing and encoding times, in seconds.
PUBLISHED = {"DBpedia": (3.86, 0.005), "GO": (312.54, 0.034), "CL": (103.7, 0.015)}
ROW = re.compile(r'"?\w+\(<?([^\s>]+)>? <?([^\s>]+)>?\)"?[, ](.*)')
ARI_COLUMN = 6


@cache
def content_of(name):
    return with_equivalents(ontoloupe.open(CORPUS / ONTOLOGIES[name]).index.content())


def scored_set(name, ontology="DBpedia"):
    """The kind, pairs and scores of a DBpedia set."""
    kind, file = SETS[name]
    with (gzip.open if file.endswith(".gz") else open)(CORPUS / "axioms" / file, "rb") as source:
        rows = [ROW.match(line).groups() for line in source.read().decode().splitlines()[1:]]
    numbers = {expand("owl:Thing", {}): THING, **numbers_of(content_of(ontology).concepts)}
    iris = [expand(side, PREFIXES) for row in rows for side in row[:2]]
    lacking = sorted(set(iris) - set(numbers))
    numbers |= {iri: THING - 1 - place for place, iri in enumerate(lacking)}
    scores = [float(row[2].split()[ARI_COLUMN if "counts" in file else 0]) for row in rows]
    return kind, np.array([numbers[iri] for iri in iris]).reshape(-1, 2), np.array(scores)


def held_out(groups, repeats):
    """Marks 30% of the groups, afresh each time."""
    names = np.unique(groups)
    for seed in range(repeats):
        chosen = np.random.default_rng(seed).permutation(names)[: round(0.3 * len(names))]
        yield np.isin(groups, chosen)


def trials(content, axioms, groups, options, repeats):
    """For each split: the held-out scores, their predictions, and the training scores."""
    kind, pairs, scores = axioms
    for held in held_out(groups, repeats):
        trained = train(content, kind, pairs[~held], scores[~held], options)
        yield scores[held], predict(content, trained, pairs[held]), scores[~held]


def errors(name, split, options, arguments):
    ontology = "DBpedia 3.9" if arguments.release == "3.9" else "DBpedia"
    axioms, repeats = scored_set(name, ontology), arguments.repeats
    groups = split_groups(*axioms[:2], split)
    found = list(trials(content_of(ontology), axioms, groups, options, repeats))
    model = [rmse(truth, predicted) for truth, predicted, _ in found]
    baseline = np.mean([rmse(truth, seen.mean()) for truth, _, seen in found])
    return f"RMSE {np.mean(model):.3f} ± {np.std(model):.3f} (the mean: {baseline:.3f})"


def figure(arguments):
    print("Figure 1: the 722 axioms, by the share of dimensions kept")
    for tenths in range(1, 11):
        options = Options(method="paper", dimensions=tenths / 10)
        print(f"  {tenths / 10:4.0%}", errors("722", "random", options, arguments))


def tables(_):
    print("Tables 1 to 3")
    costs("DBpedia", *scored_set("722"))
    for name in ("GO", "CL"):
        costs(name, "disjoint", *sample_axioms(content_of(name), "disjoint", 600, "opposite"))


def costs(name, kind, pairs, scores):
    content = content_of(name)

    def matrices():
        return VectorSpace(Lineage.stated(content), kind, pairs).encode(pairs)

    processing = statistics.median(seconds(matrices) for _ in range(5))
    lineage = Lineage.stated(content)
    space = VectorSpace(lineage, kind, pairs[select_dimensions(lineage, kind, pairs, scores, 0.4)])
    candidates = np.random.default_rng(0).integers(len(content.concepts), size=(2, 1000, 2))
    together = seconds(lambda: space.encode(candidates[0])) / len(candidates[0])
    fresh, again = (
        statistics.mean(seconds(lambda c=c: space.encode(c[None])) for c in candidates[1])
        for _ in range(2)
    )
    queried, (their_processing, their_encoding) = len(np.unique(pairs)), PUBLISHED[name]
    print(
        f"  {name}: {len(pairs)} axioms, {queried} of {len(content.concepts):,} concepts queried; "
        f"CSM {queried**2:,} values, ASM {matrices().nbytes / 1e6:.1f} MB\n"
        f"    processing {processing:.3f} s (the paper: {their_processing} s)\n"
        f"    encoding {together * 1e3:.3f} ms each in a batch; alone, {fresh * 1e3:.3f} ms "
        f"at first and {again * 1e3:.3f} ms once its concepts have been met "
        f"(the paper: {their_encoding * 1e3:.0f} ms)"
    )


def source_groups(content, pairs):
    """Inherited disjointness is grouped by the first asserted axiom that it follows from."""
    taxonomy = Taxonomy.of(content)
    groups = -1 - np.arange(len(pairs))
    for number, stated in enumerate(taxonomy.disjoint_pairs):
        for way in (stated, stated[::-1]):
            under = taxonomy.is_under(np.column_stack([pairs.ravel(), np.tile(way, len(pairs))]))
            groups[under.reshape(-1, 2).all(axis=1) & (groups < 0)] = number
    return groups


def classification(arguments):
    print("F1 on 600 disjointness axioms (the paper: 0.86)")
    options = Options(method="paper", task="classification")
    for name in ("GO", "CL"):
        content = content_of(name)
        for negatives in ("random", "opposite"):
            pairs, labels = sample_axioms(content, "disjoint", 600, negatives)
            splits = {"random": np.arange(len(pairs)), "by source": source_groups(content, pairs)}
            for split, groups in splits.items():
                axioms = ("disjoint", pairs, labels)
                found = trials(content, axioms, groups, options, arguments.repeats)
                mean = np.mean([f1(truth > 0.5, predicted > 0.5) for truth, predicted, _ in found])
                print(f"  {name}, {negatives} negatives, split {split}: {mean:.3f}", flush=True)


def error_table(arguments):
    print(f"Error over {arguments.repeats} splits of 70/30")
    for method in arguments.method or ("auto", "paper"):
        for name in arguments.set or SETS:
            for split in ("random", "left-hand class"):
                found = errors(name, split, Options(method=method), arguments)
                print(f"  {method}, {name} axioms, {split}: {found}", flush=True)


PARTS = {"figure": figure, "tables": tables, "f1": classification, "rmse": error_table}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--method", action="append", choices=["auto", "paper"])
    parser.add_argument("--set", action="append", choices=list(SETS))
    parser.add_argument("--release", choices=["2015-04", "3.9"], default="2015-04")
    parser.add_argument("--repeats", type=int, default=10)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    with scratch():
        for part in arguments.parts or PARTS:
            PARTS[part](arguments)


if __name__ == "__main__":
    main()
