"""The words of each node of a hierarchy, by the kind of text that they are in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.entities import Entity
from ontoloupe.text.mentions import find_mentions
from ontoloupe.text.tokens import Tokens

_LABEL, _SYNONYM, _DEFINITION = range(3)


@dataclass(frozen=True)
class Wording:
    """Word counts are owner by word; mentions are owner by owner, and are 0 or 1."""

    labels: csr_array
    # Labels in other languages count as synonyms.
    synonyms: csr_array
    definitions: csr_array
    mentions: csr_array
    mentions_in_labels: csr_array
    # The words of each label or synonym apart, and whose name it is.
    names: csr_array
    name_owners: Indices
    vocabulary: list[str]

    @classmethod
    def of(cls, entities: Sequence[Entity], owner_of: Indices, owners: int) -> Self:
        """`owner_of` gives each entity's row, which equivalent concepts may share."""
        texts, counts = [], []
        for entity in entities:
            label = entity.label()
            others = {t.text for t in entity.labels} | {s.text for s in entity.synonyms}
            others.discard(label)
            texts += [label, *others, *[text.text for text in entity.definitions]]
            counts += [1, len(others), len(entity.definitions)]
        owner = np.repeat(np.repeat(owner_of, 3), counts)
        kind = np.repeat(np.tile([_LABEL, _SYNONYM, _DEFINITION], len(entities)), counts)
        tokens = Tokens.of(texts)
        mentioning, mentioned = find_mentions(tokens, kind != _DEFINITION)

        def words(wanted: int) -> csr_array:
            kept = kind[tokens.texts] == wanted
            return counted(
                owner[tokens.texts[kept]], tokens.words[kept], (owners, len(tokens.vocabulary))
            )

        by_text = counted(tokens.texts, tokens.words, (len(texts), len(tokens.vocabulary)))
        names = np.flatnonzero(kind != _DEFINITION)
        in_label = kind[mentioning] == _LABEL
        sources, targets = owner[mentioning], owner[mentioned]
        return cls(
            labels=words(_LABEL),
            synonyms=words(_SYNONYM),
            definitions=words(_DEFINITION),
            mentions=counted(sources, targets, (owners, owners)).sign(),
            mentions_in_labels=counted(
                sources[in_label], targets[in_label], (owners, owners)
            ).sign(),
            names=by_text[names],
            name_owners=owner[names],
            vocabulary=tokens.vocabulary,
        )


def counted(rows: Indices, columns: Indices, shape: tuple[int, int]) -> csr_array:
    """How often each pair of a row and a column occurs."""
    return csr_array((np.ones(len(rows)), (rows.astype(np.int32), columns.astype(np.int32))), shape)
