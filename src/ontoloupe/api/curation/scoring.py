"""Scoring candidate axioms by logic, by instances and by a model, in that order of trust."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ontoloupe.api.curation.class_names import ClassNames, is_iri
from ontoloupe.api.curation.context import Context, kind_named, listed, warn_of_rows
from ontoloupe.api.curation.models import AxiomModel
from ontoloupe.api.table import Record, Table
from ontoloupe.axioms.candidates import FUNCTIONAL, THING, Kind, Pairs, as_pairs
from ontoloupe.axioms.disjointness import Siblings
from ontoloupe.axioms.entailment import Entailments, Verdict
from ontoloupe.axioms.evidence import Population
from ontoloupe.axioms.possibility import acceptance, necessity, possibility
from ontoloupe.errors import warn
from ontoloupe.formats import File
from ontoloupe.formats.axiom_lists import Listed
from ontoloupe.ontology.arrays import Vector

_NAMED_COUNTEREXAMPLES = 3
_MOST_EXPLAINED = 1000
# How likely two classes are to be disjoint where nothing at all joins them.
_STRANGERS_ARE_DISJOINT = 0.75


@dataclass
class ScoredAxiom:
    """`score` runs from −1 to 1, and `basis` says what it rests on. What is not available is None."""

    row: int
    axiom: str
    type: str
    subject: str
    object: str
    logic: Verdict = "unknown"
    ari: float | None = None
    predicted: float | None = None
    score: float | None = None
    basis: str | None = None
    possibility: float | None = None
    necessity: float | None = None
    support: int | None = None
    confirmations: int | None = None
    counterexamples: int | None = None
    examples: list[str] = field(default_factory=list)
    note: str | None = None

    @property
    def reasons(self) -> list[str]:
        """What the score rests on, in words."""
        reasons = self.note.split(" | ") if self.note else []
        if self.basis == "logic":
            reasons.append(f"It is {self.logic} by the ontology.")
        elif self.basis not in (None, "instances"):
            reasons.append(
                f"Logic and instances do not settle it. The score is the {self.basis}'s."
            )
        if self.support:
            reasons.append(
                f"Of {self.support:,} individuals, {self.confirmations:,} confirm it and "
                f"{self.counterexamples:,} speak against it."
            )
        if self.examples:
            reasons.append(f"Counterexamples: {', '.join(self.examples)}.")
        return reasons

    def rest_on(self, basis: str, score: float) -> None:
        """Take this score, unless there is a better-founded one."""
        if self.score is None:
            self.basis, self.score = basis, score


class Scores(Table[ScoredAxiom]):
    """The candidates in their order. `problems` gives the cause for each row that is no axiom."""

    columns = tuple(ScoredAxiom.__annotations__)

    def __init__(self, axioms: list[ScoredAxiom], problems: dict[int, str]) -> None:
        super().__init__(axioms)
        self.problems = problems

    def record(self) -> Record:
        problems = [{"row": row, "message": cause} for row, cause in self.problems.items()]
        return {"axioms": self.records(), "problems": problems}


def score_axioms(
    context: Context,
    candidates: File | Iterable[str],
    model: AxiomModel | None,
    instances: File | None,
    time_limit: float,
) -> Scores:
    found, names = listed(candidates), ClassNames(context)
    pairs = as_pairs((names[axiom.left], names[axiom.right]) for axiom in found.axioms)
    results = [_unscored(context, names, axiom) for axiom in found.axioms]
    warn_of_rows(found.problems | {result.row: result.note for result in results if result.note})
    for notice in names.notices:
        warn(notice)
    population = context.population(instances)
    is_known = np.asarray((pairs >= THING).all(axis=1))
    entailments = Entailments(context.theory, context.own_population, pairs[is_known], time_limit)
    if entailments.doubt:
        warn(entailments.doubt)

    kinds = np.array([axiom.kind for axiom in found.axioms])
    for kind in map(kind_named, set(kinds.tolist())):
        places = np.flatnonzero((kinds == kind) & is_known)
        chosen = [results[place] for place in places]
        _by_logic(chosen, entailments.verdicts(kind, pairs[places]))
        if len(population) and chosen:
            _by_instances(chosen, population, kind, pairs[places])
        if model is not None and model.type == kind:
            _by_model(context, model, names, list(zip(found.axioms, results, strict=True)))
        elif waiting := [p for p in places if results[p].score is None]:
            _by_guess(context, [results[place] for place in waiting], kind, pairs[waiting])
    _explain_guesses(context, results, pairs)
    if model is not None and (kinds != model.type).any():
        warn(f"The model is for {model.type} axioms, and was not used on the others.")
    return Scores(results, found.problems)


def _unscored(context: Context, names: ClassNames, axiom: Listed) -> ScoredAxiom:
    sides = axiom.left, axiom.right
    iris = [names.iri(name) for name in sides]
    written = [f"<{iri}>" if is_iri(iri) else f'"{iri}"' for iri in iris]
    subject, target = map(context.ontology.index.prefixes.compress, iris)
    note = " ".join(names.problems[name] for name in dict.fromkeys(sides) if name in names.problems)
    text = f"{FUNCTIONAL[axiom.kind]}({' '.join(written)})"
    return ScoredAxiom(axiom.row, text, axiom.kind, subject, target, note=note or None)


def _by_logic(results: list[ScoredAxiom], verdicts: list[Verdict]) -> None:
    for result, verdict in zip(results, verdicts, strict=True):
        result.logic = verdict
        if verdict in ("entailed", "contradicted"):
            result.rest_on("logic", 1.0 if verdict == "entailed" else -1.0)


def _by_instances(
    results: list[ScoredAxiom], population: Population, kind: Kind, pairs: Pairs
) -> None:
    counts = population.count(kind, pairs)
    figures = np.column_stack([acceptance(counts), possibility(counts), necessity(counts)]).tolist()
    examples = population.counterexamples(kind, pairs, _NAMED_COUNTEREXAMPLES)
    tallies = np.column_stack(counts).astype(int).tolist()
    for result, figure, tally, named in zip(results, figures, tallies, examples, strict=True):
        result.ari, result.possibility, result.necessity = figure
        result.support, result.confirmations, result.counterexamples = tally
        result.examples = named
        if result.support:
            result.rest_on("instances", figure[0])


def _by_model(
    context: Context, model: AxiomModel, names: ClassNames, rows: list[tuple[Listed, ScoredAxiom]]
) -> None:
    # A misspelt name is a slip, but a full IRI is a class, if not one of this ontology.
    meant = [
        (result, (names.distinct(axiom.left), names.distinct(axiom.right)))
        for axiom, result in rows
        if axiom.kind == model.type
        and all(names[name] >= THING or is_iri(name) for name in (axiom.left, axiom.right))
    ]
    if not meant:
        return
    predicted = model.predict(context, names, np.array([pair for _, pair in meant]))
    scores = model.as_score(predicted).tolist()
    for (result, pair), value, score in zip(meant, predicted.tolist(), scores, strict=True):
        result.predicted = value
        if min(pair) >= THING:
            result.rest_on("model", score)


def _by_guess(context: Context, results: list[ScoredAxiom], kind: Kind, pairs: Pairs) -> None:
    basis = "self-trained model" if kind == "subclass" else "heuristic"
    for result, chance in zip(results, _chances(context, kind, pairs).tolist(), strict=True):
        result.predicted = chance
        result.rest_on(basis, 2 * chance - 1)


def _explain_guesses(context: Context, results: list[ScoredAxiom], pairs: Pairs) -> None:
    is_guess = np.array([row.basis == "self-trained model" for row in results], dtype=bool)
    places = np.flatnonzero(is_guess & (pairs >= 0).all(axis=1))[:_MOST_EXPLAINED]
    explained = context.parent_finder.reasons(pairs[places]) if len(places) else []
    for place, reasons in zip(places, explained, strict=True):
        results[place].note = " | ".join(reasons) or None


def _chances(context: Context, kind: Kind, pairs: Pairs) -> Vector:
    """From 0 to 1, by the ontology alone."""
    chances = np.zeros(len(pairs))
    named = np.flatnonzero((pairs >= 0).all(axis=1))
    pairs = pairs[named]
    keys = [(a, b) for a, b in np.sort(pairs, axis=1).tolist()]
    if kind == "equivalent":
        chances[named] = [context.duplicates.get(key, (0.0, []))[0] for key in keys]
        return chances
    under = context.parent_finder.probabilities(pairs)
    if kind == "subclass":
        # A class under its own subclass would make a loop.
        chances[named] = under * ~context.taxonomy.is_under(pairs[:, ::-1])
        return chances
    siblings = Siblings(context.content, context.taxonomy, context.own_population, np.unique(pairs))
    sibling_pairs = map(tuple, siblings.pairs.tolist())
    by_pair = dict(zip(sibling_pairs, siblings.chances().tolist(), strict=True))
    apart = 1 - np.maximum(under, context.parent_finder.probabilities(pairs[:, ::-1]))
    chances[named] = apart * np.array([by_pair.get(key, _STRANGERS_ARE_DISJOINT) for key in keys])
    return chances
