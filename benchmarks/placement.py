"""Placing real ontologies under their top level, with the authors' links to it cut.

    python -m benchmarks.placement [roots] [examples] [classes] [unknown] [feedback] [weights]

`weights` fits the weights of the evidence on other data, and prints them. It runs only if named.
"""

import csv
import sys
import time
import warnings
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, pairwise
from operator import attrgetter
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace as changed
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

import ontoloupe
from benchmarks.harness import CORPUS, scratch
from ontoloupe.alignment.placement.evidence import Evidence
from ontoloupe.alignment.placement.family import Family
from ontoloupe.alignment.placement.placed import placed_classes, top_nodes
from ontoloupe.alignment.placement.placer import Placer
from ontoloupe.alignment.placement.shipped import Shipped, scheme_of
from ontoloupe.alignment.placement.terms import Encoded, Term
from ontoloupe.errors import OntoloupeWarning
from ontoloupe.ontology.content import Content, numbers_of
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.ontology.identifiers import split_iri
from ontoloupe.ontology.mappings import CONFIDENT
from ontoloupe.ontology.vocabulary import OBO
from ontoloupe.text.folding import name_key
from ontoloupe.text.sentences import sentence_model

TOPS = {"bfo": "bfo-2020-core.ttl", "dul": "dul-3.34.owl", "dolce": "dolce-lite.owl"}
GROUPS = {"bfo": ["cco", "iof", "iao", "pmdco"], "dul": ["soma"], "dolce": ["dmop"]}
TARGETS = {"bfo": " (targets 0.78, 0.92)", "dul": " (targets 0.62, 0.80)", "dolce": ""}
# A file, its top level, and what the IRIs of its own classes contain.
DEVELOPMENT = [
    ("formats/owlxml/stato-1.1.owl.gz", "bfo", "/STATO_"),
    ("formats/oeo-import-closure/oeo.omn", "bfo", "/OEO_"),
    ("ontologies/ido/ido.owl.gz", "bfo", "/IDO_"),
    ("axioms/dbpedia-2015-04.owl.gz", "dul", "dbpedia.org/ontology/"),
]
DECISIONS_BETWEEN_RANKINGS = 5
# The shipped examples agree with each other more than real ontologies agree with them.
OWN_EXAMPLES_COUNT = 0.3

_vectors = {}


def encoder(texts):
    if new := [text for text in dict.fromkeys(texts) if text not in _vectors]:
        _vectors.update(zip(new, sentence_model()(new), strict=True))
    return np.array([_vectors[text] for text in texts])


@cache
def content(path):
    return ontoloupe.open(CORPUS / path).index.content()


def top_level(name):
    return content(f"alignment/top-level/{TOPS[name]}")


@dataclass(frozen=True)
class Task:
    name: str
    domain: Content
    top: Content
    # The right classes of the top level, by IRI.
    answers: dict[str, set[str]]
    roots: list[str]

    def placer(self, subjects=None, **options):
        numbers = numbers_of(self.domain.concepts)
        chosen = np.array([numbers[iri] for iri in subjects or self.roots])
        return Placer(self.domain, self.top, encoder, subjects=chosen, **options)

    def labels_alone(self):
        bare = [changed(entity, definitions=()) for entity in self.domain.concepts]
        return replace(self, domain=replace(self.domain, concepts=bare))


def tested(name, top):
    folder = CORPUS / "alignment/placement" / name
    with (folder / "gold.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["top_level_classes"]]
    return Task(
        name,
        content(next(folder.glob("cut.ttl*"))),
        top_level(top),
        {row["class"]: set(row["top_level_classes"].split("|")) for row in rows},
        [row["class"] for row in rows if row["is_root"] == "1"],
    )


def only(ontology, kept):
    """The kept concepts, with the links between them."""
    hierarchy, place = ontology.hierarchy, {n: i for i, n in enumerate(kept)}
    links = [
        (place[n], place[parent])
        for n in kept
        for parent in hierarchy.concepts_of(hierarchy.parents[hierarchy.node_of[n]])
        if parent in place
    ]
    cut = Hierarchy.from_edges(len(kept), *np.array(links, dtype=np.int32).reshape(-1, 2).T)
    return replace(
        ontology, concepts=[ontology.concepts[n] for n in kept], hierarchy=cut, axioms=[]
    )


def development():
    """Each ontology cut from its top level, and then cut once more, below its roots."""
    for path, name, own in DEVELOPMENT:
        whole, top = content(path), top_level(name)
        iris = {node: iri for iri, node in top_nodes(top).items()}
        answers = {
            whole.concepts[n].iri: {iris[node] for node in nodes}
            for n, nodes in placed_classes(whole, top).items()
            if own in whole.concepts[n].iri and top.hierarchy.depth[nodes].any()
        }
        domain = only(whole, [n for n, e in enumerate(whole.concepts) if e.iri in answers])
        for _ in range(2):
            is_root = domain.hierarchy.depth[domain.hierarchy.node_of] == 0
            roots = [domain.concepts[n].iri for n in np.flatnonzero(is_root)]
            yield Task(own.strip("/_"), domain, top, answers, roots)
            domain = only(domain, np.flatnonzero(~is_root).tolist())


def by_subject(mappings):
    return {iri: list(group) for iri, group in groupby(mappings, attrgetter("subject"))}


def outcomes(task, **options):
    """For each subject: whether the first is right, whether one of three is, and the confidence."""
    return [
        (three[0].object in right, any(m.object in right for m in three), three[0].confidence)
        for iri, three in by_subject(task.placer(**options).rank()).items()
        for right in [task.answers[iri]]
    ]


def summarise(what, rows, targets=""):
    first, among, confidence = np.array(rows).T
    half = np.argsort(-confidence, kind="stable")[: len(rows) // 2]
    sure = confidence >= CONFIDENT
    print(
        f"{what}, {len(rows)}: top-1 {first.mean():.3f}, top-3 {among.mean():.3f}{targets}; "
        f"confident half {first[half].mean():.3f}; "
        f"at {CONFIDENT} or more {first[sure].sum():.0f} of {sure.sum()} right; "
        f"mean confidence {confidence.mean():.2f}",
        flush=True,
    )


def each_group(what, run, tops=TOPS, targets=False):
    """Pools the ontologies of each top level."""
    pooled = {}
    for top in tops:
        pooled[top] = [row for name in GROUPS[top] for row in run(tested(name, top))]
        summarise(f"{what}, {'+'.join(GROUPS[top])}", pooled[top], TARGETS[top] * targets)
    return pooled


def roots():
    pooled = each_group("Roots", outcomes, targets=True)
    for name in GROUPS["bfo"]:
        summarise(f"  {name}", outcomes(tested(name, "bfo")))
    summarise("Roots under BFO and DUL", pooled["bfo"] + pooled["dul"])
    first, _, confidence = np.array(pooled["bfo"] + pooled["dul"]).T
    for low, high in pairwise([0, 0.3, 0.5, 0.7, CONFIDENT, 1.01]):
        inside = (confidence >= low) & (confidence < high)
        print(
            f"  confidence from {low}: {inside.sum()} roots, mean {confidence[inside].mean():.2f}, "
            f"{first[inside].mean():.2f} right"
        )
    each_group("Labels alone", lambda task: outcomes(task.labels_alone()))


def namespace(entity):
    return entity.iri.partition("_")[0] if entity.iri.startswith(OBO) else split_iri(entity.iri)[0]


def other_ontologies(task):
    """The other originals, less what has the IRI, namespace or label of a tested class."""
    spaces = {namespace(entity) for entity in task.domain.concepts}
    labels = {name_key(entity.label()) for entity in task.domain.concepts}
    tops = top_nodes(task.top)
    for name in GROUPS["bfo"]:
        if name == task.name:
            continue
        for path in sorted((CORPUS / "alignment/placement" / name / "original").iterdir()):
            other = content(path)
            iris = {node: iri for iri, node in tops.items()}
            for number, nodes in placed_classes(other, task.top).items():
                entity = other.concepts[number]
                own = entity.iri in task.answers or namespace(entity) in spaces
                if not own and name_key(entity.label()) not in labels:
                    yield (
                        other.hierarchy.depth[other.hierarchy.node_of[number]],
                        (*Term.of(entity), iris[nodes[0]]),
                    )


def with_examples(task):
    return outcomes(task, placed_terms=[row for _, row in sorted(other_ontologies(task))])


def examples():
    each_group("With the other three as examples", with_examples, ["bfo"])
    each_group("The same, labels alone", lambda task: with_examples(task.labels_alone()), ["bfo"])


def classes():
    each_group("All classes", lambda task: outcomes(task, subjects=list(task.answers)))


def unknown():
    """As for a top level that has no shipped examples."""

    def run(task):
        with (
            patch("ontoloupe.alignment.placement.placer.scheme_of", return_value=None),
            patch.object(Shipped, "read", return_value=without_column(Shipped.read(), task.top)),
        ):
            return outcomes(task)

    each_group("Without examples for this top level", run)


def decisions_needed(task, every=None):
    """The reference reviews each root's proposals in turn, with a new ranking `every` so often."""
    placer, everything = task.placer(), len(task.top.concepts)
    queue, decided, slowest = by_subject(placer.rank(everything)), [], 0.0
    while queue:
        iri = next(iter(queue))
        proposal = queue[iri].pop(0)
        right = proposal.object in task.answers[iri]
        decided.append(replace(proposal, decision="accepted" if right else "rejected"))
        if right:
            del queue[iri]
        if every and len(decided) % every == 0:
            start = time.process_time()
            queue = by_subject(placer.rank(every + 1, decided))
            slowest = max(slowest, time.process_time() - start)
    return len(decided), slowest


def feedback():
    for top, names in GROUPS.items():
        for task in (tested(name, top) for name in names):
            needed, slowest = decisions_needed(task, DECISIONS_BETWEEN_RANKINGS)
            print(
                f"Decisions to place {len(task.roots)} roots of {task.name}: {needed} with "
                f"re-ranking (at most {slowest:.2f} CPU s each), {decisions_needed(task)[0]} without",
                flush=True,
            )


def development_cases(known):
    """Terms with their right answers and how much they count, from data that nothing above tests on.

    That is the development ontologies, and three fifths of the shipped examples, each against the rest.
    """
    shipped = Shipped.read()
    evidences = {}
    for task in development():
        if (scheme := scheme_of(task.top)) not in evidences:
            evidences[scheme] = evidence_for(task.top, shipped, known)
        numbers, nodes = numbers_of(task.domain.concepts), top_nodes(task.top)
        family = Family.of(task.domain.hierarchy, [numbers[iri] for iri in task.roots])
        right = np.zeros((len(task.roots), len(task.top.hierarchy)), dtype=bool)
        for row, iri in enumerate(task.roots):
            right[row, [nodes[answer] for answer in task.answers[iri]]] = True
        terms = [Term.of(task.domain.concepts[n]) for n in family.concepts]
        yield evidences[scheme], terms, family.below, right, 1.0
    fifth = len(shipped.rows) // 5
    for part, name in enumerate(["dul", "dolce", "dul"]):
        top, start = top_level(name), part * fifth
        held = Shipped([row for row in shipped.rows[start : start + fifth] if row[name]])
        rest = Shipped(shipped.rows[:start] + shipped.rows[start + fifth :])
        right = held.answers(scheme_of(top), top)
        yield evidence_for(top, rest, known), held.terms(), None, right, OWN_EXAMPLES_COUNT


def evidence_for(top, shipped, known):
    return Evidence(
        top,
        encoder,
        shipped if known else without_column(shipped, top),
        scheme_of(top) if known else None,
    )


def without_column(shipped, top):
    """The examples as they would be if `top` were a top level that they know nothing of."""
    return Shipped([row | {scheme_of(top).column: ""} for row in shipped.rows])


def fitted(cases, defined):
    """The weights, none negative, under which the right answers are likeliest."""
    data = []
    for evidence, terms, below, right, count in cases:
        encoded = Encoded.of([t if defined else Term(t.label) for t in terms], encoder)
        rows = np.flatnonzero(encoded.defined[: len(right), 0] == defined)
        features = dict(evidence.features(encoded, below))
        if len(rows):
            values = np.stack(np.broadcast_arrays(*features.values()), -1)
            # A large ontology counts for more than a small one, but not in proportion.
            data.append((values[rows], right[rows], count * len(rows) ** 0.5))
    total = sum(count for *_, count in data)

    def loss(weights):
        value, slope = 1e-4 * weights @ weights, 2e-4 * weights
        for values, right, count in data:
            free = values @ weights
            bound, share = np.where(right, free, -np.inf), count / (len(right) * total)
            value += share * (logsumexp(free, 1) - logsumexp(bound, 1)).sum()
            slope += share * np.tensordot(softmax(free, 1) - softmax(bound, 1), values)
        return value, slope

    best = minimize(loss, np.zeros(len(features)), jac=True, bounds=[(0, None)] * len(features))
    return dict(zip(features, best.x.round(2).tolist(), strict=True))


def weights():
    both = [list(development_cases(known)) for known in (True, False)]
    columns = [fitted(cases, defined) for cases in both for defined in (True, False)]
    print("WEIGHTS = {")
    for name in columns[0]:
        print(f'    "{name}": {tuple(column.get(name, 0.0) for column in columns)},')
    print("}")


if __name__ == "__main__":
    warnings.simplefilter("ignore", OntoloupeWarning)
    parts = {part.__name__: part for part in (roots, examples, classes, unknown, feedback, weights)}
    with scratch():
        for name in sys.argv[1:] or list(parts)[:-1]:
            parts[name]()
