"""One fuzzy model in PyTorch, and the degrees that it gives to batches of formulas."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from ontoloupe.fuzzy.falcon.domain import Domain
from ontoloupe.fuzzy.falcon.shapes import Shape
from ontoloupe.fuzzy.falcon.theory import Theory
from ontoloupe.fuzzy.logics import GODEL, LUKASIEWICZ, PRODUCT, Logic

_T_NORMS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    PRODUCT.name: torch.mul,
    LUKASIEWICZ.name: lambda a, b: torch.relu(a + b - 1),
    # The minimum, written so that its gradient reaches the larger operand too.
    GODEL.name: lambda a, b: a * b / torch.maximum(a, b).detach().clamp_min(1e-12),
}
_CLASSES_PER_ANONYMOUS = 2
_CERTAIN = 0.999


class Pairs(NamedTuple):
    """The pairs that a role relates, in the order of their targets."""

    sources: Tensor
    # Where the table holds their degrees.
    cells: Tensor
    # Whether the target is there for this source alone, and so may be changed for its sake.
    private: Tensor
    # For each element, how many pairs end at it.
    counts: Tensor

    def ending_at(self, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Each pair that ends at one of the targets: that target's index, and the pair's."""
        counts = self.counts[targets]
        which = torch.repeat_interleave(counts)
        shifts = self.counts.cumsum(0)[targets] - counts.cumsum(0)
        return which, shifts[which] + torch.arange(len(which), device=which.device)


class Model:
    """The parameters are the degrees themselves: a row for each class, then one for each link."""

    def __init__(self, theory: Theory, domain: Domain, logic: Logic, device: torch.device) -> None:
        self.theory = theory
        self.domain = domain
        self.t_norm = _T_NORMS[logic.name]
        rows = theory.classes + len(theory.link_roles)
        self.table = torch.zeros(rows, domain.size, dtype=torch.float32, device=device)
        # The degrees that are held at 1.
        self.certain = torch.zeros_like(self.table, dtype=torch.bool)
        self.elements = self.tensor(domain.elements)
        self.successors = self.tensor(domain.elements[theory.link_seats])
        self.seated = self.tensor(~np.isin(np.arange(domain.size), domain.anonymous))
        self._pairs: dict[int, Pairs] = {}

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.table.device)

    def sample_anonymous(self, rng: Generator) -> None:
        """Start each anonymous element in a few random classes, to random degrees."""
        if not self.theory.classes:
            return
        columns = self.tensor(self.domain.anonymous)
        for _ in range(_CLASSES_PER_ANONYMOUS):
            rows = self.tensor(rng.integers(self.theory.classes, size=len(columns)))
            self.table[rows, columns] = self.tensor(rng.random(len(columns), dtype=np.float32))

    def assert_witnesses(self) -> None:
        """Put each witness in its class, which rules out the trivial model."""
        rows = torch.arange(self.theory.classes, device=self.table.device)
        self.table[rows, self.elements[rows]] = 1
        self.keep_consequences()

    def keep_consequences(self) -> None:
        """Hold what is now true of the seated elements, so that no later choice undoes it."""
        self.certain |= (self.table > _CERTAIN) & self.seated

    def move(self, places: Tensor, changes: Tensor) -> None:
        """Change whole rows, or single cells, and project them back within their bounds."""
        table, certain = self.table, self.certain
        if changes.dim() == 1:
            table, certain = table.view(-1), certain.view(-1)
        moved = table.index_add_(0, places, changes).index_select(0, places)
        table.index_copy_(
            0, places, moved.masked_fill_(certain.index_select(0, places), 1).clamp_(0, 1)
        )

    def pairs(self, role: int) -> Pairs:
        """Only pairs with a degree above 0 matter to ∃. They are kept until `forget_pairs`."""
        if role not in self._pairs:
            links = self.tensor(np.flatnonzero(self.theory.link_roles == role))
            links = links[self.successors[links].argsort(stable=True)]
            found, sources = self.table[links + self.theory.classes].nonzero(as_tuple=True)
            links, size = links[found], self.domain.size
            self._pairs[role] = Pairs(
                sources,
                cells=(links + self.theory.classes) * size + sources,
                private=self.tensor(self.theory.is_private)[links],
                counts=self.successors[links].bincount(minlength=size),
            )
        return self._pairs[role]

    def forget_pairs(self) -> None:
        self._pairs.clear()


class Reading(NamedTuple):
    """A copy of some rows or cells of the table, which gathers their gradient."""

    places: Tensor
    values: Tensor


class Batch:
    """Evaluates formulas of one shape at every element: a row of degrees for each formula."""

    def __init__(self, model: Model, names: Tensor, leak: float) -> None:
        self._leak = leak
        self._model = model
        self._names = names
        self.readings: list[Reading] = []

    def degrees(self, shape: Shape, rising: bool) -> Tensor:
        """`rising` says whether the loss falls as these degrees rise."""
        table = self._model.table
        match shape.operator:
            case "top":
                return table.new_ones(1).expand(len(self._names), table.shape[1])
            case "class":
                return self._read(table, self._names[:, shape.column])
            case "individual":
                elements = self._model.elements[self._names[:, shape.column], None]
                return table.new_zeros(len(elements), table.shape[1]).scatter_(1, elements, 1)
            case "not":
                return 1 - self.degrees(shape.operands[0], not rising)
            case "and":
                operands = [self.degrees(operand, rising) for operand in shape.operands]
                exact = reduce(self._model.t_norm, operands)
                return _raising_all(exact, operands) if rising else exact
            case "some":
                filler = self.degrees(shape.operands[0], rising)
                return (
                    self._through_link(shape, filler)
                    if rising
                    else self._exists(shape.role, filler)
                )

    def _read(self, store: Tensor, places: Tensor) -> Tensor:
        values = store.index_select(0, places).requires_grad_()
        self.readings.append(Reading(places, values))
        return values

    def _exists(self, role: int, filler: Tensor) -> Tensor:
        """A sparse join, since the role and most fillers are 0 nearly everywhere."""
        model, pairs = self._model, self._model.pairs(role)
        rows, targets = filler.detach().nonzero(as_tuple=True)
        which, joined = pairs.ending_at(targets)
        sources, starts = pairs.sources[joined], rows[which] * filler.shape[1]
        filled = filler.flatten().index_select(0, starts + targets[which])
        # An anonymous element is a guess, which must give way and change nothing else.
        leak = torch.where(pairs.private[joined], 1.0, self._leak) * model.seated[sources]
        filled = torch.lerp(filled.detach(), filled, leak)
        reached = model.t_norm(self._read(model.table.view(-1), pairs.cells[joined]), filled)
        best = filler.new_zeros(filler.numel()).scatter_reduce(0, starts + sources, reached, "amax")
        return best.view(filler.shape)

    def _through_link(self, shape: Shape, filler: Tensor) -> Tensor:
        """A maximum of zeros points nowhere, so ∃ rises by way of its own successor."""
        model, links = self._model, self._names[:, shape.column]
        with torch.no_grad():
            exact = self._exists(shape.role, filler)
        related = self._read(model.table, links + model.theory.classes)
        filled = filler.gather(1, model.successors[links, None])
        return _raising_all(torch.maximum(exact, model.t_norm(related, filled)), [related, filled])


def _raising_all(exact: Tensor, operands: list[Tensor]) -> Tensor:
    """The exact degrees, with a gradient that raises each operand by its share of the shortfall.

    Every t-norm is flat where two operands are 0, so its own gradient would never leave there.
    """
    shortfalls = [1 - operand.detach() for operand in operands]
    largest = reduce(torch.maximum, shortfalls).clamp_min(1e-6)
    pulls = (
        (operand - operand.detach()) * (shortfall / largest)
        for operand, shortfall in zip(operands, shortfalls, strict=True)
    )
    return reduce(torch.add, pulls, exact.detach())
