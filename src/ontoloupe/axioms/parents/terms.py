"""The concepts whose parents are sought, with only what the model is allowed to know of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.axioms.parents.sparse import scaled_rows, without
from ontoloupe.ontology.arrays import Indices, Mask, blocks
from ontoloupe.text.wording import counted

_TERMS_AT_ONCE = 1000


@dataclass(frozen=True)
class Terms:
    """A row for each term. A node may have several, each with another parent hidden."""

    # Marks the term's own node, if it has one, so that it can be left out of its own evidence.
    selves: csr_array
    parents: csr_array
    # Word counts.
    labels: csr_array
    synonyms: csr_array
    definitions: csr_array
    # Marks columns of `Background.restrictions`.
    restrictions: csr_array

    def __len__(self) -> int:
        return int(self.selves.shape[0])

    def hiding(self, parents: Indices) -> Self:
        """Each term without the parent beside it."""
        hidden = counted(np.arange(len(self)), parents, self.parents.shape)
        return replace(self, parents=without(self.parents, hidden))

    def as_new(self, which: Mask) -> Self:
        """Some of the terms with only a label and a definition left."""
        return replace(
            self,
            parents=scaled_rows(self.parents, ~which),
            synonyms=scaled_rows(self.synonyms, ~which),
            restrictions=scaled_rows(self.restrictions, ~which),
        )


def batches(count: int) -> Iterator[slice]:
    """Slices of so many terms, few enough at a time to bound the memory of their evidence."""
    return blocks(np.ones(count), _TERMS_AT_ONCE)
