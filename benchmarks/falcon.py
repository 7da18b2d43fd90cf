"""FALCON's training time and quality on PO, IDO and HPO, and what it entails on pizza.

python -m benchmarks.falcon [po] [ido] [hpo] [pizza] [--logic LOGIC] [--seed N] [--models N]
"""

import argparse
import time
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

import ontoloupe
from benchmarks.harness import CORPUS, HPO, scratch
from ontoloupe.fuzzy.alpha import Alpha
from ontoloupe.fuzzy.alpha_building import build_alpha
from ontoloupe.fuzzy.evaluation import Evaluator
from ontoloupe.fuzzy.falcon.interpretation import Falcon
from ontoloupe.fuzzy.falcon.training import train_falcon
from ontoloupe.fuzzy.interpretation import Interpretation, cosine
from ontoloupe.fuzzy.logics import LOGICS

SOURCES = {
    "po": CORPUS / "ontologies/po/po.obo.gz",
    "ido": CORPUS / "ontologies/ido/ido-core-2020.owl.gz",
    "hpo": HPO,
    "pizza": CORPUS / "formats/pizza/pizza.ofn",
}


def train(ontology: ontoloupe.Ontology, options: argparse.Namespace, checkpoint: Path) -> Falcon:
    logic, start = LOGICS[options.logic], time.perf_counter()
    arrays, report = train_falcon(
        ontology.index.hierarchy,
        [concept.iri for concept in ontology],
        [relation.iri for relation in ontology.relations],
        ontology.index.records.axioms(),
        size=options.size,
        logic=logic,
        seed=options.seed,
        models=options.models,
        checkpoint=checkpoint,
    )
    print(f"  {time.perf_counter() - start:.1f} s on {report.device} at size {report.size}")
    for kind, satisfied in report.satisfaction.items():
        print(f"  {kind}: {satisfied.count}, satisfied to {satisfied.degree:.3f}")
    print(f"  outside ALC: {sum(report.outside_alc.values())}")
    return Falcon(arrays, logic)


def scenarios(ontology: ontoloupe.Ontology, falcon: Falcon, seed: int) -> None:
    evaluator = Evaluator(ontology.index.hierarchy, falcon, falcon.logic, cosine)
    for name in ("union", "intersection", "ablation", "subsumption"):
        metrics = getattr(evaluator, name)(np.random.default_rng(seed))
        print(f"  {name}:", ", ".join(f"{key} {value:.4f}" for key, value in metrics.items()))


def subsumptions(ontology: ontoloupe.Ontology, iris: list[str]) -> np.ndarray:
    """Marks [lower, upper] where the ontology's hierarchy puts one at or under the other."""
    hierarchy, nodes = ontology.index.hierarchy, nodes_of(ontology, iris)
    return hierarchy.ancestors.matrix().toarray()[np.ix_(nodes, nodes)] > 0


def nodes_of(ontology: ontoloupe.Ontology, iris: list[str]) -> list[int]:
    node_of = dict(zip((c.iri for c in ontology), ontology.index.hierarchy.node_of, strict=True))
    return [node_of[iri] for iri in iris]


def entailment(ontology: ontoloupe.Ontology, falcon: Falcon, source: Path) -> None:
    """Rank pairs by the share of one concept that lies in the other, against a reasoner."""
    unsatisfiable = {concept.iri for concept in ontology.check().unsatisfiable}
    iris = [concept.iri for concept in ontology if concept.iri not in unsatisfiable]
    nodes, told = nodes_of(ontology, iris), subsumptions(ontology, iris)
    entailed = subsumptions(ontoloupe.add(source, name="reasoned", reason=True), iris)
    scores = np.array([[falcon.degree(falcon.vector(up), low) for up in nodes] for low in nodes])
    new = entailed & ~told
    rivals = {
        "all non-entailed pairs": ~entailed,
        "those with the same superclasses": ~entailed & new.any(axis=0),
    }
    for name, others in rivals.items():
        auc = mannwhitneyu(scores[new], scores[others]).statistic / new.sum() / others.sum()
        print(f"  AUC of {new.sum()} unasserted entailments against {name}: {auc:.3f}")


def disjoint_overlap(ontology: ontoloupe.Ontology, interpretation: Interpretation) -> float:
    """The mean cosine of two classes that are asserted to be disjoint."""
    overlaps = [
        cosine(interpretation, interpretation.vector(one))[other]
        for axiom in ontology.index.records.axioms()
        if axiom.kind == "DisjointClasses"
        for one, other in combinations(nodes_of(ontology, list(axiom.arguments)), 2)
        if interpretation.norms[one] and interpretation.norms[other]
    ]
    return float(np.mean(overlaps))


def disjointness(ontology: ontoloupe.Ontology, falcon: Falcon, seed: int) -> None:
    arrays = build_alpha(ontology.index.hierarchy, 0.25, 10_000, falcon.logic, seed)
    ours, alpha = (disjoint_overlap(ontology, i) for i in (falcon, Alpha(arrays, falcon.logic)))
    print(f"  overlap of disjoint classes: {ours:.4f}; under α = 0.25: {alpha:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontologies", nargs="*", default=list(SOURCES))
    parser.add_argument("--logic", choices=LOGICS, default="product")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--models", type=int, default=1)
    parser.add_argument("--size", type=int)
    options = parser.parse_args()
    for name in options.ontologies:
        with scratch() as folder:
            print(f"{name}, {options.logic}", flush=True)
            ontology = ontoloupe.open(SOURCES[name])
            falcon = train(ontology, options, folder / "checkpoint.pt")
            if name == "pizza":
                entailment(ontology, falcon, SOURCES[name])
                disjointness(ontology, falcon, options.seed)
            else:
                scenarios(ontology, falcon, options.seed)


if __name__ == "__main__":
    main()
