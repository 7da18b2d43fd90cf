"""The phases of training, and how each shares a correction between an inclusion's two sides.

Consequences are drawn by raising the right-hand side, and what leads to a clash is withdrawn by
lowering the left. With equal rates throughout, both would take time quadratic in the depth.
"""

from typing import NamedTuple


class Phase(NamedTuple):
    # The share of the training that is over when it ends.
    until: float
    horn_only: bool
    # The right-hand side's learning rate. The left-hand side's makes it up to 1.
    upper_rate: float
    # How much of a ∀'s gradient reaches a successor that other elements rely on too.
    leak: float


PHASES = (
    # What must hold comes first, so that no choice is made in ignorance of it.
    Phase(0.1, horn_only=True, upper_rate=1, leak=0),
    Phase(0.3, horn_only=True, upper_rate=1, leak=1),
    Phase(0.7, horn_only=False, upper_rate=0.5, leak=0.01),
    Phase(1.0, horn_only=False, upper_rate=0.2, leak=0.01),
)


def phase_at(done: float) -> Phase:
    return next((phase for phase in PHASES if done < phase.until), PHASES[-1])
