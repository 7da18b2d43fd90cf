"""The paper's rule: each top-level class takes the few domain classes that stand out for it."""

import math
from dataclasses import dataclass

import numpy as np

from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Indices, Vector
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.mappings import SUBCLASS, Mapping

# Most links of this rule are wrong on real ontologies, even the best scored, so no confidence
# passes the ceiling. Half of it goes to a score this many deviations above the mean of all scores.
_CEILING = 0.4
_HALFWAY = 3.0


@dataclass(frozen=True)
class Selection:
    # By top-level class, and for each the best first.
    mappings: list[Mapping]
    # The top-level concepts with "no match".
    unmatched: list[int]


def select(
    domain: Content,
    top: Content,
    scores: Vector,
    *,
    candidates: int = 3,
    beta: float,
    z: float,
    justification: str,
    measure: str,
) -> Selection:
    """Of each row's best `candidates`, keep those that score at least `beta` and whose z-score
    in that row is at least `z`.

    `scores` is top-level concepts by domain concepts, on any scale, with NaN for a pair that was
    not scored. `measure` names the score in each mapping's reason.
    """
    check_rule(candidates, beta, z)
    rows, columns = eligible(domain, top)
    cells = scores[:, columns]
    known = cells[np.isfinite(cells)]
    if not known.size:
        return Selection([], rows.tolist())
    mean, deviation = float(known.mean()), float(known.std()) or 1.0

    mappings, unmatched = [], []
    for upper, row in enumerate(cells):
        scored = np.isfinite(row)
        lowers, values = columns[scored], row[scored].astype(np.float64)
        standard = z_scores(values)
        best = np.argsort(-values, kind="stable")[:candidates]
        kept = best[(values[best] >= beta) & (standard[best] >= z)]
        if not len(kept):
            unmatched.append(upper)
        mappings += [
            Mapping(
                subject=domain.concepts[lowers[place]].iri,
                predicate=SUBCLASS,
                object=top.concepts[upper].iri,
                confidence=_confidence((values[place] - mean) / deviation),
                justification=justification,
                reason=f"{measure} {values[place]:.3f}, z = {standard[place]:.2f}; "
                f"rank {rank} of {len(values):,} for this top-level class",
            )
            for rank, place in enumerate(kept, 1)
        ]
    return Selection(mappings, unmatched)


def check_rule(candidates: int, beta: float, z: float) -> None:
    if candidates < 1:
        raise OptionError("candidates must be at least 1.")
    if math.isnan(beta) or math.isnan(z):
        raise OptionError("beta and z must be numbers.")


def eligible(domain: Content, top: Content) -> tuple[Indices, Indices]:
    """The rows and columns of the scores that the rule reads."""
    return np.arange(len(top.concepts)), own_classes(domain, top)


def own_classes(domain: Content, top: Content) -> Indices:
    """The domain's concepts, less those of the top level, which it may import."""
    shared = {concept.iri for concept in top.concepts}
    return np.flatnonzero([concept.iri not in shared for concept in domain.concepts])


def z_scores(values: Vector) -> Vector:
    """Where all values are alike, none stands out."""
    if not len(values) or np.isclose(values.min(), values.max(), rtol=1e-6, atol=0):
        return np.zeros(len(values))
    standard: Vector = (values - values.mean()) / values.std()
    return standard


def _confidence(deviations: float) -> float:
    """Rises with the score, whatever its scale."""
    return _CEILING * (1 + math.tanh((deviations - _HALFWAY) / 4)) / 2
