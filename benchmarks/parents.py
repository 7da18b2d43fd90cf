"""The self-trained parent model: `python -m benchmarks.parents [hpo] [go] [cl] [--seed N]`.

Each ontology is damaged first, and the model is trained on what is left. The `scan` task is
the `hidden` task, followed by a scan of all concepts.
"""

import argparse
import time
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.metrics import roc_auc_score

import ontoloupe
from benchmarks.harness import CORPUS, HPO, scratch
from ontoloupe.axioms.parents.finder import ParentFinder, train_parent_model
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.hiding import without_edges
from ontoloupe.text.tfidf import nearest, tfidf
from ontoloupe.text.wording import Wording

ONTOLOGIES = {
    "hpo": HPO,
    "go": CORPUS / "ontologies/go/go.obo.gz",
    "cl": CORPUS / "ontologies/cl/cl-simple.obo.gz",
}
CASES = 400
# So that a small ontology keeps most of its pattern.
MOST_HIDDEN = 0.25
MOVED = 0.01
# A parent that is ranked lower, or not at all, is a miss.
K = 20


def concept(content: Content, node: int) -> int:
    return int(content.hierarchy.members[node][0])


def some(nodes: np.ndarray, rng) -> np.ndarray:
    return rng.choice(nodes, min(CASES, int(MOST_HIDDEN * len(nodes))), replace=False)


def axioms_without(content: Content, edges) -> list[Axiom]:
    hidden: dict[str, set[str]] = {}
    for child, parent in edges:
        hidden.setdefault(content.concepts[child].iri, set()).add(content.concepts[parent].iri)
    return list(without_edges(content.axioms, hidden))


def trained(content: Content, seed: int) -> ParentFinder:
    start = time.perf_counter()
    model = train_parent_model(content, seed)
    print(f"  training: {time.perf_counter() - start:.1f} s", flush=True)
    return ParentFinder(content, model)


def report_ranks(what: str, rankings, answers) -> None:
    """The rank of the first right parent in each list."""
    ranks = np.array(
        [
            next((place for place, found in enumerate(ranking, 1) if found in right), np.inf)
            for ranking, right in zip(rankings, answers, strict=True)
        ]
    )
    print(
        f"  {what} ({len(ranks)}): MRR {np.mean(1 / ranks):.3f}, Hits@1 {np.mean(ranks == 1):.3f}, "
        f"Hits@10 {np.mean(ranks <= 10):.3f}, Hits@{K} {np.isfinite(ranks).mean():.3f}",
        flush=True,
    )


def rankings(finder: ParentFinder, children: list[int]) -> list[list[int]]:
    pairs, _ = finder.suggest(np.array(children), K)
    return [pairs[pairs[:, 0] == child, 1].tolist() for child in children]


def thinned(content: Content, seed: int) -> tuple[ParentFinder, list[tuple[int, int]]]:
    """One parent is taken from some of the concepts that have several."""
    rng, parents = np.random.default_rng(seed), content.hierarchy.parents
    edges = [
        (concept(content, node), concept(content, rng.choice(parents[node])))
        for node in some(np.flatnonzero(parents.lengths() > 1), rng)
    ]
    return trained(content.with_axioms(axioms_without(content, edges)), seed), edges


def hidden_parents(content: Content, seed: int, scan: bool = False) -> None:
    finder, edges = thinned(content, seed)
    found = rankings(finder, [child for child, _ in edges])
    report_ranks("hidden parent", found, [{parent} for _, parent in edges])
    if scan:
        scan_all(content, finder, edges)


def scan_all(content: Content, finder: ParentFinder, edges: list[tuple[int, int]]) -> None:
    start = time.perf_counter()
    pairs, chances = finder.suggest(np.flatnonzero([not c.obsolete for c in content.concepts]), 3)
    print(f"  scan: {time.perf_counter() - start:.1f} s")
    hidden = set(edges)
    is_hidden = np.array([tuple(pair) in hidden for pair in pairs.tolist()])
    for low, high in ((0.1, 0.3), (0.3, 0.5), (0.5, 0.8), (0.8, 1)):
        if (within := (chances > low) & (chances <= high)).any():
            share = is_hidden[within].mean()
            print(f"    scored {low} to {high}: {within.sum()}, of which {share:.2f} were hidden")


def new_leaves(content: Content, seed: int) -> None:
    """Leaves are taken out whole, and placed by their label and definition alone."""
    rng, hierarchy = np.random.default_rng(seed), content.hierarchy
    is_leaf = (hierarchy.children.lengths() == 0) & (hierarchy.parents.lengths() > 0)
    nodes = some(np.flatnonzero(is_leaf & (hierarchy.members.lengths() == 1)), rng)
    leaves = [content.concepts[concept(content, node)] for node in nodes]
    gone = {leaf.iri for leaf in leaves}
    rest = [entity for entity in content.concepts if entity.iri not in gone]
    finder = trained(replace(content, concepts=rest).with_axioms(content.axioms), seed)
    found = []
    for leaf in leaves:
        placed = finder.place(leaf.label(), " ".join(text.text for text in leaf.definitions), K)
        found.append([rest[parent].iri for parent, _, _ in placed])
    answers = [
        {content.concepts[n].iri for n in hierarchy.concepts_of(hierarchy.parents[node])}
        for node in nodes
    ]
    report_ranks("new leaf, the first of its parents", found, answers)


def wrong_parents(content: Content, rng) -> list[tuple[int, int, int, bool]]:
    """Nodes: a child, its parent, the wrong one, and whether that is an uncle or a look-alike."""
    hierarchy = content.hierarchy
    labels = tfidf(Wording.of(content.concepts, hierarchy.node_of, len(hierarchy)).labels)
    children, parents = hierarchy.parents.rows(), hierarchy.parents.indices
    order = rng.permutation(len(children))[: int(5 * MOVED * len(children))]
    alike = nearest(labels[children[order]], labels, 10)
    moves: dict[int, tuple[int, int, int, bool]] = {}
    for row, (child, parent) in enumerate(zip(children[order], parents[order], strict=True)):
        is_uncle = len(moves) % 2 == 0
        uncles = hierarchy.children.gather(hierarchy.parents[parent])
        options = [
            node
            for node in (uncles if is_uncle else alike[[row]].indices)
            if not hierarchy.is_under(child, node) and not hierarchy.is_under(node, child)
            if not hierarchy.is_under(node, parent) and len(hierarchy.parents[node])
        ]
        if options and len(moves) < MOVED * len(children):
            moves[child] = (child, parent, rng.choice(options), is_uncle)
    return list(moves.values())


def moved_edges(content: Content, seed: int) -> None:
    moves = wrong_parents(content, np.random.default_rng(seed))
    numbers = [[concept(content, node) for node in move[:3]] for move in moves]
    axioms = axioms_without(content, [(child, parent) for child, parent, _ in numbers])
    iris = [entity.iri for entity in content.concepts]
    axioms += [Axiom("SubClassOf", (iris[child], iris[wrong])) for child, _, wrong in numbers]
    finder = trained(content.with_axioms(axioms), seed)
    start = time.perf_counter()
    edges, oddness = finder.oddness()
    print(f"  audit: {time.perf_counter() - start:.1f} s")
    kind_of = {(n[0], n[2]): 1 if move[3] else 2 for n, move in zip(numbers, moves, strict=True)}
    kinds = np.array([kind_of.get(tuple(edge), 0) for edge in edges.tolist()])
    for what, left_out in (("moved edges", -1), ("to an uncle", 2), ("to a look-alike", 1)):
        kept = kinds != left_out
        auc = roc_auc_score(kinds[kept] > 0, oddness[kept])
        print(f"  {what} ({np.count_nonzero(kinds[kept])}): AUC {auc:.3f}", flush=True)


TASKS = {
    "scan": partial(hidden_parents, scan=True),
    "hidden": hidden_parents,
    "new": new_leaves,
    "moved": moved_edges,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontologies", nargs="*", metavar="|".join(ONTOLOGIES))
    parser.add_argument("--task", choices=TASKS, action="append")
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    with scratch():
        for name in arguments.ontologies or ONTOLOGIES:
            print(name, flush=True)
            content = ontoloupe.open(ONTOLOGIES[name]).index.content()
            for task in arguments.task or ("scan", "new", "moved"):
                TASKS[task](content, arguments.seed)


if __name__ == "__main__":
    main()
