"""A language model as the judge of placements, and as a second opinion on uncertain matches."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ontoloupe.alignment.cards import cards_of, class_card
from ontoloupe.alignment.paper.selection import Selection, check_rule, eligible, select
from ontoloupe.alignment.side import Side
from ontoloupe.alignment.verdicts import Question, ask
from ontoloupe.errors import OptionError, warn
from ontoloupe.ontology.arrays import Indices, Vector
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.mappings import CONFIDENT, SEMANTIC, Mapping
from ontoloupe.text.endpoint import Endpoint

# The middle of the scale, and one deviation above the row's mean. Neither is fitted to data.
BETA = 0.5
Z = 1.0
# A mapping is dropped at this mean score or less, if most trials answered and none was in favour.
REFUTED = 0.2
# A small model that is held to the format gives everything one score. This many pairs show it.
TELLING_PAIRS = 10
# These keep a prompt within a context of 4,096 tokens, as a rule.
CLASSES_PER_REQUEST = 25
PAIRS_PER_REQUEST = 10

_PLACING = (
    'Each of the "items" is a class of a domain ontology, and "category" is a class of a top-level '
    "ontology. Score how well the category suits each item as its superclass. 100: every instance "
    "of the item is an instance of the category, and no narrower category would do. 50: it is, but "
    "a narrower category suits it better. 0: it is a different kind of thing. "
    "Being about the same topic counts for nothing."
)
_MATCHING = (
    'Each of the "items" makes a "claim" about two terms, "a" and "b", from different ontologies. '
    "Score how likely the claim is. 100: certainly true. 0: certainly false. "
    "Terms that are only related, or of which one is a part of the other, do not mean the same."
)
_CLAIMS = {
    "equivalent": "a and b mean the same",
    "under": "a is a kind of b",
    "over": "b is a kind of a",
}


def place_by_judge(
    domain: Content,
    top: Content,
    endpoint: Endpoint,
    *,
    trials: int = 5,
    candidates: int = 3,
    beta: float = BETA,
    z: float = Z,
    seed: int = 0,
) -> Selection:
    """The paper's filter on the model's mean scores, which run from 0 to 1."""
    check_rule(candidates, beta, z)
    return select(
        domain,
        top,
        judged_scores(domain, top, endpoint, trials=trials, seed=seed),
        candidates=candidates,
        beta=beta,
        z=z,
        justification=SEMANTIC,
        measure=f"{endpoint.model}'s mean score",
    )


def judged_scores(
    domain: Content, top: Content, endpoint: Endpoint, *, trials: int = 5, seed: int = 0
) -> Vector:
    """Top-level concepts by domain concepts, with NaN for a pair that no trial scored."""
    _check(trials, seed)
    uppers, lowers = eligible(domain, top)
    endpoint.check_budget(trials * len(uppers) * math.ceil(len(lowers) / CLASSES_PER_REQUEST))
    categories = {
        upper: class_card(top, upper, narrower=top.hierarchy.children) for upper in uppers.tolist()
    }
    cards = [class_card(domain, lower) for lower in lowers.tolist()]

    cells, questions = [], []
    for trial, batch in _batches(len(lowers), CLASSES_PER_REQUEST, trials, seed):
        items = [cards[place] for place in batch]
        for upper, category in categories.items():
            cells.append((upper, lowers[batch]))
            questions.append(Question(items, {"category": category}, trial))

    totals, counts = np.zeros((2, len(top.concepts), len(domain.concepts)))
    for cell, scores in zip(cells, ask(endpoint, _PLACING, questions), strict=True):
        totals[cell] += np.nan_to_num(scores)
        counts[cell] += ~np.isnan(scores)
    means: Vector = np.divide(totals, counts, out=np.full_like(totals, np.nan), where=counts > 0)
    if _says_nothing(means.reshape(-1, 1), endpoint.model):
        means[:] = np.nan
    return means


def second_opinion(
    source: Side,
    target: Side,
    mappings: Sequence[Mapping],
    endpoint: Endpoint,
    *,
    trials: int = 3,
    seed: int = 0,
) -> list[Mapping]:
    """The mappings in their order, with the uncertain ones rescored or, if refuted, left out."""
    _check(trials, seed)
    doubts = {
        place: mapping
        for place, mapping in enumerate(mappings)
        if not mapping.decision
        and (mapping.confidence or 0) < CONFIDENT
        and mapping.meaning in _CLAIMS
    }
    subjects = cards_of(source, {mapping.subject for mapping in doubts.values()})
    objects = cards_of(target, {mapping.object for mapping in doubts.values()})
    claims = {
        place: {"a": subjects[m.subject], "b": objects[m.object], "claim": _CLAIMS[m.meaning]}
        for place, m in doubts.items()
        if m.subject in subjects and m.object in objects
    }
    places = np.array(list(claims), dtype=int)
    endpoint.check_budget(trials * math.ceil(len(places) / PAIRS_PER_REQUEST))
    batches = [(t, places[b]) for t, b in _batches(len(places), PAIRS_PER_REQUEST, trials, seed)]
    questions = [Question([claims[place] for place in batch], {}, t) for t, batch in batches]

    scores = np.full((len(mappings), trials), np.nan)
    for (trial, batch), given in zip(batches, ask(endpoint, _MATCHING, questions), strict=True):
        scores[batch, trial] = given
    if _says_nothing(scores, endpoint.model):
        return list(mappings)
    revised = (_revised(m, row, endpoint.model) for m, row in zip(mappings, scores, strict=True))
    return [mapping for mapping in revised if mapping]


def _revised(mapping: Mapping, trials: Vector, model: str) -> Mapping | None:
    given = trials[~np.isnan(trials)]
    if not len(given):
        return mapping
    verdict = float(given.mean())
    if verdict <= REFUTED and given.max() < 0.5 and 2 * len(given) > len(trials):
        return None
    before = 0.5 if mapping.confidence is None else mapping.confidence
    # The model has half of the say, less its share of the trials that gave no score.
    weight = len(given) / len(trials) / 2
    note = f"{model} scores it {verdict:.2f} in {len(given)} trial{'s' * (len(given) > 1)}"
    return replace(
        mapping,
        # The blend is not calibrated, so it never earns a merge without review.
        confidence=min(before + weight * (verdict - before), CONFIDENT - 0.01),
        reason=f"{mapping.reason}; {note}" if mapping.reason else note,
    )


def _says_nothing(scores: Vector, model: str) -> bool:
    """Whether, with a warning, all scores are alike. There is a row for each pair."""
    known = ~np.isnan(scores)
    if known.any(axis=1).sum() < TELLING_PAIRS or np.ptp(scores[known]) > 1e-9:
        return False
    message = f"{model} gave every pair the same score, so it is not heeded. Try a larger model."
    warn(message)
    return True


def _check(trials: int, seed: int) -> None:
    if trials < 1:
        raise OptionError("trials must be at least 1.")
    if seed < 0:
        raise OptionError("The seed cannot be negative.")


def _batches(count: int, size: int, trials: int, seed: int) -> Iterator[tuple[int, Indices]]:
    """Each trial deals the items anew, since a model's scores depend on order and company.

    The deal does not depend on the number of trials, so adding trials reuses the cached ones.
    """
    for trial in range(trials if count else 0):
        order = np.random.default_rng([seed, trial]).permutation(count)
        for batch in np.array_split(order, math.ceil(count / size)):
            yield trial, batch
