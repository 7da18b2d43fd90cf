"""The three fuzzy logics. Each has its own t-norm and t-conorm, and negates by 1 − x."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ontoloupe.errors import OptionError
from ontoloupe.ontology.arrays import Vector
from ontoloupe.text.folding import fold


@dataclass(frozen=True)
class Logic:
    name: str
    t_norm: Callable[[Vector, Vector], Vector]
    t_conorm: Callable[[Vector, Vector], Vector]


PRODUCT = Logic("product", np.multiply, lambda a, b: a + b * (1 - a))
LUKASIEWICZ = Logic(
    "lukasiewicz",
    # Subtracting from the smaller degree keeps a tiny one exact beside a 1.
    lambda a, b: np.maximum(np.minimum(a, b) - (1 - np.maximum(a, b)), 0),
    lambda a, b: np.minimum(a + b, 1),
)
GODEL = Logic("godel", np.minimum, np.maximum)

LOGICS = {logic.name: logic for logic in (PRODUCT, LUKASIEWICZ, GODEL)}


def logic_named(name: str) -> Logic:
    """The logic of this name, however Łukasiewicz and Gödel are spelt."""
    if logic := LOGICS.get(fold(name).replace("oe", "o")):
        return logic
    raise OptionError(f"There is no logic {name!r}. Choose from {', '.join(LOGICS)}.")
