"""Projected stochastic gradient descent on the squared violations of the inclusions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from ontoloupe.fuzzy.falcon.model import Batch, Model, Reading
from ontoloupe.fuzzy.falcon.schedule import Phase, phase_at
from ontoloupe.fuzzy.falcon.shapes import BOTTOM_SHAPE, Group
from ontoloupe.ontology.arrays import Vector

# A batch fits a processor's cache, or keeps a GPU busy.
_CPU_BATCH_CELLS = 2**17
_GPU_BATCH_CELLS = 2**22
_TOLERANCE = 1e-4


class _Sides(NamedTuple):
    lower: Tensor
    upper: Tensor
    readings: list[Reading]

    def violations(self) -> Tensor:
        return torch.threshold_(self.lower.detach() - self.upper.detach(), _TOLERANCE, 0)


def descend(model: Model, step: int, steps: int, rng: Generator) -> None:
    """One pass over the axioms, of the `steps` that the model gets."""
    phase = phase_at(step / steps)
    model.forget_pairs()
    for group in model.theory.groups:
        if group.is_horn or not phase.horn_only:
            # A range holds of every successor, whoever else relies on it.
            leak = 1 if group.lower.operator == "top" else phase.leak
            for part in _batches(model, group):
                sides = _evaluate(model, group, part, leak)
                _step(model, sides, _upper_rate(group, phase), rng)
    if phase.horn_only and not phase_at((step + 1) / steps).horn_only:
        model.keep_consequences()


@torch.no_grad()
def satisfaction(model: Model) -> Vector:
    """For each axiom, 1 − its worst violation at any element."""
    model.forget_pairs()
    worst = np.zeros(len(model.theory.kinds))
    for group in model.theory.groups:
        for part in _batches(model, group):
            violations = _evaluate(model, group, part).violations().amax(1)
            np.maximum.at(worst, group.axioms[part], violations.cpu().numpy())
    return 1 - worst


def _batches(model: Model, group: Group) -> Iterator[slice]:
    cells = _CPU_BATCH_CELLS if model.table.is_cpu else _GPU_BATCH_CELLS
    rows = max(1, cells // model.domain.size)
    return (slice(start, start + rows) for start in range(0, len(group.axioms), rows))


def _evaluate(model: Model, group: Group, part: slice, leak: float = 0) -> _Sides:
    batch = Batch(model, model.tensor(group.names[part]), leak)
    lower = batch.degrees(group.lower, rising=False)
    if group.degrees[part].min() < 1:
        lower = model.t_norm(lower, model.tensor(group.degrees[part, None]))
    return _Sides(lower, batch.degrees(group.upper, rising=True), batch.readings)


def _upper_rate(group: Group, phase: Phase) -> float:
    """A constant side leaves the whole correction to the other."""
    if group.upper == BOTTOM_SHAPE:
        return 0
    return 1 if group.lower.operator in ("top", "individual") else phase.upper_rate


def _step(model: Model, sides: _Sides, upper_rate: float, rng: Generator) -> None:
    violations = sides.violations()
    if not violations.max():
        return
    rates = (sides.lower, 1 - upper_rate), (sides.upper, -upper_rate)
    moving = [(side, violations * rate) for side, rate in rates if rate and side.requires_grad]
    if moving:
        torch.autograd.backward([side for side, _ in moving], [slope for _, slope in moving])
    for places, values in sides.readings:
        if values.grad is not None:
            # Uneven steps break the tie between the operands of a union or of a clash.
            jitter = model.tensor(rng.uniform(-1, -0.5, values.shape[-1]).astype(np.float32))
            model.move(places, values.grad.mul_(jitter))
