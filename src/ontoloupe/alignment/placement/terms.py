"""What placement knows of a class: its label and definition, as words and as vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ontoloupe.alignment.placement.phrases import genus, head_noun, words
from ontoloupe.ontology.arrays import Indices, Mask, Vector, blocks
from ontoloupe.ontology.entities import Entity, in_language
from ontoloupe.text.encoders import TextEncoder

# A definition says early on what kind of thing it defines, and the rest is slow to encode.
_DEFINITION_WORDS = 30
_CELLS_AT_ONCE = 4e6

NAME, HEAD, GENUS, GENUS_HEAD, TEXT = range(5)


class Term(NamedTuple):
    label: str
    definition: str = ""

    @classmethod
    def of(cls, entity: Entity) -> Self:
        return cls(entity.label(), in_language(entity.definitions, "en") or "")

    def views(self) -> tuple[str, ...]:
        """The texts to encode. Without a definition, the name stands in for it."""
        name = " ".join(words(self.label))
        kind = genus(*self) or name
        opening = " ".join(self.definition.split()[:_DEFINITION_WORDS])
        text = f"{name}: {opening}" if opening else name
        return name, head_noun(self.label), kind, head_noun(kind), text


@dataclass(frozen=True)
class Encoded:
    """`vectors` is term by view by dimension."""

    terms: list[Term]
    vectors: Vector

    @classmethod
    def of(cls, terms: Sequence[Term], encoder: TextEncoder) -> Self:
        """`terms` must not be empty."""
        vectors = encoder([text for term in terms for text in term.views()])
        return cls(list(terms), np.asarray(vectors, np.float32).reshape(len(terms), TEXT + 1, -1))

    def __len__(self) -> int:
        return len(self.terms)

    def __add__(self, other: "Encoded") -> "Encoded":
        return Encoded(self.terms + other.terms, np.vstack([self.vectors, other.vectors]))

    def take(self, rows: Indices) -> "Encoded":
        return Encoded([self.terms[row] for row in rows], self.vectors[rows])

    def view(self, *views: int) -> Vector:
        """The given views side by side, as rows of unit length."""
        chosen = self.vectors[:, views].reshape(len(self), len(views) * self.vectors.shape[2])
        return chosen / np.float32(len(views) ** 0.5)

    @cached_property
    def whole(self) -> Vector:
        return self.view(NAME, HEAD, GENUS, GENUS_HEAD, TEXT)

    @cached_property
    def defined(self) -> Mask:
        """A column that marks the terms with a definition."""
        return np.array([bool(term.definition) for term in self.terms], dtype=bool)[:, None]


def cosines(left: Vector, right: Vector) -> Iterator[tuple[slice, Vector]]:
    """The product of unit rows, a block of `left` at a time."""
    for block in blocks(np.full(len(left), len(right)), _CELLS_AT_ONCE):
        yield block, left[block] @ right.T
