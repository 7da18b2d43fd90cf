"""Suggesting missing parents, duplicates and disjointness."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from ontoloupe.api.curation.context import Context, warn
from ontoloupe.api.curation.suggestions import Suggestion, Suggestions
from ontoloupe.axioms.candidates import Kind, Pairs
from ontoloupe.axioms.disjointness import Siblings
from ontoloupe.axioms.entailment import Entailments
from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Indices, Mask, Vector

# The pairs of one kind, their scores, and the reasons for those at some places.
Candidates = tuple[Pairs, Vector, Callable[[list[int]], list[list[str]]]]

# The reasoner may strike out some, so more than are wanted are put to it.
_SPARE = 3
_PARENTS_IN_A_SCAN = 3
_WEAKEST_DUPLICATE = 0.3


def parents_for_new_term(context: Context, label: str, definition: str, k: int) -> Suggestions:
    if not label.strip():
        raise OptionError("A new term needs a label.")
    found = [
        Suggestion(
            "subclass",
            None,
            label,
            context.content.concepts[n].id,
            context.label(n),
            score,
            reasons,
        )
        for n, score, reasons in context.parent_finder.place(label, definition, k)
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
    content = context.content
    subjects = (
        np.array(sorted(set(chosen)), dtype=np.intp)
        if chosen
        else np.flatnonzero(_own(context) | imported)
    )
    if not len(subjects):
        return Suggestions(context.ontology, [])
    finders = {"subclass": _parents, "equivalent": _duplicates, "disjoint": _disjoint}
    found = {
        kind: finders[kind](context, subjects, _SPARE * k + 5 if chosen else 0) for kind in kinds
    }

    # The stated hierarchy strikes out most, and the reasoner, in one run, the rest.
    stated = Entailments(
        content, context.own_population, np.empty((0, 2), dtype=np.intp), time_limit
    )
    owner = (lambda pair: pair[0]) if chosen else (lambda pair: 0)
    shortlist = _best(context, found, stated, None, owner, _SPARE * k + 5)
    pairs = np.array([found[kind][0][place] for kind, place in shortlist], dtype=np.intp).reshape(
        -1, 2
    )
    reasoned = Entailments(content, context.own_population, pairs, time_limit)
    if reasoned.doubt:
        warn(f"{reasoned.doubt} A suggestion may be entailed in a way that was not found.")
    final = _best(context, found, reasoned, shortlist, owner, k)

    suggestions = []
    for kind, (of_this_kind, scores, reasons) in found.items():
        places = [place for of_kind, place in final if of_kind == kind]
        for place, why in zip(places, reasons(places) if places else [], strict=True):
            a, b = of_this_kind[place].tolist()
            ends = (
                content.concepts[a].id,
                context.label(a),
                content.concepts[b].id,
                context.label(b),
            )
            suggestions.append(Suggestion(kind, *ends, float(scores[place]), why))
    return Suggestions(context.ontology, suggestions)


def _best(
    context: Context,
    found: dict[Kind, Candidates],
    entailments: Entailments,
    among: list[tuple[Kind, int]] | None,
    owner: Callable[[Indices], int],
    most: int,
) -> list[tuple[Kind, int]]:
    """The best open candidates of each owner, with none that would close a loop with a better one."""
    ranked = []
    for kind, (pairs, scores, _) in found.items():
        places = (
            np.arange(len(pairs))
            if among is None
            else np.array([p for of, p in among if of == kind], dtype=np.intp)
        )
        is_open = np.isin(entailments.verdicts(kind, pairs[places]), ["open", "unknown"])
        if kind != "disjoint":
            is_open &= ~entailments.are_nested(pairs[places])
        ranked += [(-scores[place], kind, place) for place in places[is_open].tolist()]
    taken: Counter[int] = Counter()
    joined, best = set(), []
    for _, kind, place in sorted(ranked):
        pair = found[kind][0][place]
        ends = frozenset(context.content.hierarchy.node_of[pair].tolist())
        if taken[owner(pair)] < most and ends not in joined:
            taken[owner(pair)] += 1
            joined.add(ends)
            best.append((kind, place))
    return best


def _own(context: Context) -> Mask:
    """Leaves out what is imported, undeclared, or merged in under another OBO ontology's prefix."""
    concepts = context.content.concepts
    own = np.array([concept.declared and not concept.imported for concept in concepts], dtype=bool)
    prefixes = np.array([concept.id.partition(":")[0].lower() for concept in concepts])
    iri = context.ontology.info.iri or ""
    name = iri.partition("/obo/")[2].replace("/", ".").partition(".")[0].lower()
    return own & (prefixes == name) if name and (prefixes == name).any() else own


def _parents(context: Context, subjects: Indices, each: int) -> Candidates:
    pairs, scores = context.parent_finder.suggest(subjects, each or _PARENTS_IN_A_SCAN)
    return pairs, scores, lambda places: context.parent_finder.reasons(pairs[places])


def _duplicates(context: Context, subjects: Indices, _: int) -> Candidates:
    likely = {
        pair: found for pair, found in context.duplicates.items() if found[0] >= _WEAKEST_DUPLICATE
    }
    found = list(likely.values())
    pairs, places = _facing(np.array(list(likely), dtype=np.intp).reshape(-1, 2), subjects)
    scores = np.array([found[place][0] for place in places])
    return pairs, scores, lambda wanted: [found[places[n]][1] for n in wanted]


def _disjoint(context: Context, subjects: Indices, _: int) -> Candidates:
    siblings = Siblings(context.content, context.taxonomy, context.own_population, subjects)
    pairs, places = _facing(siblings.pairs, subjects)
    return (
        pairs,
        siblings.chances()[places],
        lambda wanted: [siblings.reasons(places[n]) for n in wanted],
    )


def _facing(pairs: Pairs, subjects: Indices) -> tuple[Pairs, Indices]:
    """The symmetric pairs that hold a subject, with it on the left, and their former places."""
    is_subject = np.isin(pairs, subjects)
    places = np.flatnonzero(is_subject.any(axis=1))
    return np.where(is_subject[places, :1], pairs[places], pairs[places, ::-1]), places
