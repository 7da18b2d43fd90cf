"""Suggesting missing parents, duplicates and disjointness."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ontoloupe.api.curation.context import Context
from ontoloupe.api.curation.suggestions import Suggestion, Suggestions
from ontoloupe.axioms.candidates import Kind, Pairs, as_pairs
from ontoloupe.axioms.disjointness import Siblings
from ontoloupe.axioms.entailment import Entailments
from ontoloupe.errors import OptionError, warn
from ontoloupe.ontology.arrays import Indices, Mask, Vector

# The reasoner may strike out some, so more than are wanted are put to it.
_SPARE = 3
_PARENTS_IN_A_SCAN = 3
_WEAKEST_DUPLICATE = 0.3


class _Candidates(NamedTuple):
    """The pairs of one kind, and a way to the reasons for those at some places."""

    pairs: Pairs
    scores: Vector
    reasons: Callable[[list[int]], list[list[str]]]


def parents_for_new_term(context: Context, label: str, definition: str, k: int) -> Suggestions:
    if not label.strip():
        raise OptionError("A new term needs a label.")
    found = [
        Suggestion("subclass", None, label, *context.id_and_label(parent), score, reasons)
        for parent, score, reasons in context.parent_finder.place(label, definition, k)
    ]
    return Suggestions(context.ontology, found)


def suggest_axioms(
    context: Context,
    kinds: Sequence[Kind],
    chosen: list[int],
    k: int,
    imported: bool,
    time_limit: float,
) -> Suggestions:
    """k counts for each chosen concept or, where none is chosen, in all."""
    subjects = np.unique(chosen) if chosen else np.flatnonzero(_own(context) | imported)
    if not len(subjects):
        return Suggestions(context.ontology, [])
    shortlisted = _SPARE * k + 5
    finders = {"subclass": _parents, "equivalent": _duplicates, "disjoint": _disjoint}
    found = {kind: finders[kind](context, subjects, shortlisted if chosen else 0) for kind in kinds}

    # The stated hierarchy strikes out most, and the reasoner, in one run, the rest.
    stated = Entailments(context.theory, context.own_population, as_pairs([]), time_limit)
    places: dict[Kind, Indices] = {kind: np.arange(len(found[kind].pairs)) for kind in kinds}
    places = _best(context, found, places, stated, shortlisted, each=bool(chosen))
    pairs = as_pairs(pair for kind in kinds for pair in found[kind].pairs[places[kind]])
    reasoned = Entailments(context.theory, context.own_population, pairs, time_limit)
    if reasoned.doubt:
        warn(f"{reasoned.doubt} A suggestion may be entailed in a way that was not found.")
    places = _best(context, found, places, reasoned, k, each=bool(chosen))
    rows = [row for kind in found for row in _rows(context, kind, found[kind], places[kind])]
    return Suggestions(context.ontology, rows)


def _best(
    context: Context,
    found: dict[Kind, _Candidates],
    among: dict[Kind, Indices],
    entailments: Entailments,
    most: int,
    *,
    each: bool,
) -> dict[Kind, Indices]:
    """The places of the best open candidates, for `each` subject or in all.

    None joins two classes that a better one joins, since together they might close a loop.
    """
    ranked = []
    for kind, (pairs, scores, _) in found.items():
        places = among[kind]
        is_open = np.isin(entailments.verdicts(kind, pairs[places]), ["open", "unknown"])
        if kind != "disjoint":
            is_open &= ~entailments.are_nested(pairs[places])
        ranked += [(-scores[place], kind, place) for place in places[is_open].tolist()]
    taken: Counter[int] = Counter()
    joined = set()
    best: dict[Kind, list[int]] = {kind: [] for kind in found}
    for _, kind, place in sorted(ranked):
        pair = found[kind].pairs[place]
        owner = pair[0] if each else 0
        ends = frozenset(context.content.hierarchy.node_of[pair].tolist())
        if taken[owner] < most and ends not in joined:
            taken[owner] += 1
            joined.add(ends)
            best[kind].append(place)
    return {kind: np.array(kept, dtype=np.intp) for kind, kept in best.items()}


def _rows(context: Context, kind: Kind, found: _Candidates, places: Indices) -> list[Suggestion]:
    named = context.id_and_label
    pairs, scores = found.pairs[places].tolist(), found.scores[places].tolist()
    reasons = found.reasons(places.tolist()) if len(places) else []
    return [
        Suggestion(kind, *named(subject), *named(other), score, why)
        for (subject, other), score, why in zip(pairs, scores, reasons, strict=True)
    ]


def _own(context: Context) -> Mask:
    """Leaves out what is imported, undeclared, or merged in under another OBO ontology's prefix."""
    concepts = context.content.concepts
    own = np.array([concept.declared and not concept.imported for concept in concepts], dtype=bool)
    prefixes = np.array([concept.id.partition(":")[0].lower() for concept in concepts])
    iri = context.ontology.info.iri or ""
    name = iri.partition("/obo/")[2].replace("/", ".").partition(".")[0].lower()
    return own & (prefixes == name) if name and (prefixes == name).any() else own


def _parents(context: Context, subjects: Indices, each: int) -> _Candidates:
    pairs, scores = context.parent_finder.suggest(subjects, each or _PARENTS_IN_A_SCAN)
    return _Candidates(pairs, scores, lambda places: context.parent_finder.reasons(pairs[places]))


def _duplicates(context: Context, subjects: Indices, _: int) -> _Candidates:
    duplicates = context.duplicates
    likely = [pair for pair, (score, _) in duplicates.items() if score >= _WEAKEST_DUPLICATE]
    pairs, places = _facing(as_pairs(likely), subjects)
    found = [duplicates[likely[place]] for place in places]
    scores = np.array([score for score, _ in found])
    return _Candidates(pairs, scores, lambda wanted: [found[n][1] for n in wanted])


def _disjoint(context: Context, subjects: Indices, _: int) -> _Candidates:
    siblings = Siblings(context.content, context.taxonomy, context.own_population, subjects)
    pairs, places = _facing(siblings.pairs, subjects)
    scores = siblings.chances()[places]
    return _Candidates(pairs, scores, lambda wanted: [siblings.reasons(places[n]) for n in wanted])


def _facing(pairs: Pairs, subjects: Indices) -> tuple[Pairs, Indices]:
    """The symmetric pairs that hold a subject, with it on the left, and their former places."""
    is_subject = np.isin(pairs, subjects)
    places = np.flatnonzero(is_subject.any(axis=1))
    return np.where(is_subject[places, :1], pairs[places], pairs[places, ::-1]), places
