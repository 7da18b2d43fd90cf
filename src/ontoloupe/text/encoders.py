"""What every way of turning texts into vectors has in common."""

from collections.abc import Callable, Sequence

from ontoloupe.ontology.arrays import Vector

# Gives a row of unit length for each text.
TextEncoder = Callable[[Sequence[str]], Vector]
