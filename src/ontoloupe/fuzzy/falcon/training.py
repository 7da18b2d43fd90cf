"""Trains FALCON models of an ontology, on a GPU where there is one."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ontoloupe import progress
from ontoloupe.errors import CancelledError, MissingExtraError, OptionError

try:
    import torch
except ImportError as error:
    raise MissingExtraError("FALCON", "learn") from error

from ontoloupe.fuzzy.dense import Vectors
from ontoloupe.fuzzy.falcon.checkpoints import Checkpoint
from ontoloupe.fuzzy.falcon.descent import descend, satisfaction
from ontoloupe.fuzzy.falcon.domain import choose_domain, default_size
from ontoloupe.fuzzy.falcon.interpretation import FalconArrays, FalconReport, Satisfaction
from ontoloupe.fuzzy.falcon.model import Model
from ontoloupe.fuzzy.falcon.theory import Theory, compile_theory
from ontoloupe.fuzzy.logics import Logic
from ontoloupe.ontology.arrays import Vector
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.ontology.hierarchy import Hierarchy

# Passes over the axioms, for each model.
STEPS = 200
# Finer differences are what the descent has left over, and not part of the model.
_DECIMALS = 3
_TORCH_BYTES = 400 * 2**20


def falcon_bytes(nodes: int, size: int | None, models: int) -> int:
    """An estimate of peak memory, allowing a link and a successor for each node."""
    cells = nodes * (size or default_size(nodes, 2 * nodes))
    # A model takes 5 bytes a cell for classes and for links, and 4 in the result. The rest is for
    # a checkpoint that is being read, and for temporaries.
    return _TORCH_BYTES + cells * (14 * models + 12)


def train_falcon(
    hierarchy: Hierarchy,
    concepts: list[str],
    roles: list[str],
    axioms: Iterable[Axiom],
    *,
    size: int | None,
    logic: Logic,
    seed: int,
    models: int = 1,
    steps: int | None = None,
    checkpoint: Path,
) -> tuple[FalconArrays, FalconReport]:
    """`models` models of `size` elements each, side by side. The caller removes the checkpoint."""
    steps = STEPS if steps is None else steps
    if min(models, steps) < 1:
        raise OptionError("FALCON needs at least one model and one step.")
    progress.report("Reading the axioms")
    theory = compile_theory(hierarchy, concepts, roles, axioms)
    if size is None:
        size = default_size(theory.classes, theory.seats, theory.individuals)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    saved = Checkpoint(checkpoint, theory, (size, logic.name, seed, models, steps))
    run = _Run(saved, seed, models, steps)
    degrees = np.zeros(len(theory.kinds))
    for number in range(models):
        rng = np.random.default_rng([seed, number])
        model = Model(theory, choose_domain(theory, hierarchy, size, rng), logic, device)
        model.sample_anonymous(rng)
        model.assert_witnesses()
        run.train(model)
        degrees += satisfaction(model) / models
        # Only one model at a time stays on the GPU.
        model.table, model.certain = model.table.cpu(), model.certain.cpu()
    arrays = _side_by_side(run.models, len(hierarchy), len(roles))
    kinds = _by_kind(theory, degrees)
    return arrays, FalconReport(kinds, theory.outside_alc, size, models, steps, device.type)


class _Run:
    """Takes the models through their steps in turn, going on from a checkpoint that matches."""

    def __init__(self, checkpoint: Checkpoint, seed: int, models: int, steps: int) -> None:
        self.models: list[Model] = []
        self._checkpoint = checkpoint
        self._restored, self._done = checkpoint.load()
        self._seed = seed
        self._steps = steps
        self._total = models * steps

    @torch.enable_grad()
    def train(self, model: Model) -> None:
        first = len(self.models) * self._steps
        self.models.append(model)
        if self._restored:
            model.table.copy_(self._restored.pop(0))
            model.certain.copy_(self._restored.pop(0))
        while self._done < first + self._steps:
            self._pause()
            # Seeded by the step, so that a resumed run is the same as an unbroken one.
            rng = np.random.default_rng([self._seed, self._done, 1])
            descend(model, self._done - first, self._steps, rng)
            self._done += 1
        model.table.round_(decimals=_DECIMALS)

    def _pause(self) -> None:
        """Between steps the tables are whole, so this is where to save and to be cancelled."""
        try:
            progress.report("Training FALCON", self._done / self._total)
        except (CancelledError, KeyboardInterrupt):
            self._save()
            raise
        if self._checkpoint.is_due:
            self._save()

    def _save(self) -> None:
        tables = [table for model in self.models for table in (model.table, model.certain)]
        self._checkpoint.save(tables, self._done)


def _side_by_side(models: list[Model], nodes: int, roles: int) -> FalconArrays:
    """The disjoint union of the models, which is a model too."""
    pairs = []
    for number, model in enumerate(models):
        theory, offset = model.theory, number * model.domain.size
        degrees = model.table[theory.classes :].numpy()
        links, sources = np.nonzero((degrees > 0) & (theory.link_roles < roles)[:, None])
        targets = model.domain.elements[theory.link_seats[links]]
        pairs.append(
            (theory.link_roles[links], sources + offset, targets + offset, degrees[links, sources])
        )
    memberships = np.hstack([model.table[:nodes].numpy() for model in models])
    return FalconArrays(Vectors.of(memberships), *map(np.concatenate, zip(*pairs, strict=True)))


def _by_kind(theory: Theory, degrees: Vector) -> dict[str, Satisfaction]:
    kinds, which, counts = np.unique(theory.kinds, return_inverse=True, return_counts=True)
    return {
        str(kind): Satisfaction(int(count), float(total / count))
        for kind, count, total in zip(kinds, counts, np.bincount(which, degrees), strict=True)
    }
