"""What the default model sees of an axiom: its structure, and the scores of related axioms."""

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.axioms.candidates import THING, Kind, Pairs
from ontoloupe.axioms.similarity import ConceptSimilarity, Lineage, is_symmetric, sides
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.ontology.arrays import Indices, Mask, Vector, blocks
from ontoloupe.ontology.content import Content
from ontoloupe.text.tokens import Tokens
from ontoloupe.text.wording import counted

# How one concept may be related to another: the same, equivalent, above it, below it, near it,
# or anyhow.
_RELATIONS = 6
# The columns that carry over to a class with no scored axiom. The rest mostly tell classes apart.
GENERAL = slice(None, -(_RELATIONS**2 - 1))
# Draws a mean that rests on very little towards the middle of the scale.
_PRIOR_WEIGHT = 0.01
_CELLS_AT_ONCE = 100_000


class Features:
    """Encodes axioms, given those that were scored."""

    def __init__(
        self, content: Content, lineage: Lineage, kind: Kind, pairs: Pairs, scores: Vector
    ) -> None:
        self._content = content
        self._lineage = lineage
        self._taxonomy = Taxonomy.of(content)
        self._is_symmetric = is_symmetric(kind)
        centred = (scores - scores.min()) / (np.ptp(scores) or 1) * 2 - 1
        self._related = RelatedScores(lineage, kind, pairs, centred)
        nested = self._are_nested(pairs)
        self._alike = [
            RelatedScores(lineage, kind, pairs[m], centred[m]) for m in (nested, ~nested)
        ]

    def encode(self, pairs: Pairs, as_if_new: bool = False) -> Vector:
        """With `as_if_new`, as though no axiom about the left concept had been scored."""
        columns = [
            *_structure(self._taxonomy, self._lineage, pairs),
            *_names(self._content, pairs),
            *self._among_alike(pairs, as_if_new),
            self._related.encode(pairs, as_if_new)[0],
        ]
        return np.column_stack(columns).astype(np.float32)

    def _among_alike(self, pairs: Pairs, as_if_new: bool) -> Vector:
        """Axioms with nested sides score unlike the rest, so each is compared with its like."""
        found = np.zeros((2, len(pairs), _RELATIONS**2 - 1))
        nested = self._are_nested(pairs)
        for related, chosen in zip(self._alike, (nested, ~nested), strict=True):
            found[:, chosen] = related.encode(pairs[chosen], as_if_new)
        return found

    def _are_nested(self, pairs: Pairs) -> Mask:
        under = self._taxonomy.is_under(pairs)
        return under | self._taxonomy.is_under(pairs[:, ::-1]) if self._is_symmetric else under


def _structure(taxonomy: Taxonomy, lineage: Lineage, pairs: Pairs) -> list[Vector]:
    meeting = lineage.meet(pairs)
    depths = lineage.depth[lineage.nodes(pairs)]
    hierarchy = taxonomy.hierarchy
    below = np.append(hierarchy.descendant_count[hierarchy.node_of], [0, len(hierarchy.node_of)])
    sizes = np.log1p(below[np.maximum(pairs, THING - 1)])
    columns = [
        taxonomy.is_under(pairs),
        taxonomy.is_under(pairs[:, ::-1]),
        taxonomy.are_disjoint(pairs),
        taxonomy.overlap(pairs),
        pairs < THING,
        meeting.distance(),
        meeting.depth,
        depths,
        depths - meeting.depth[:, None],
        sizes,
        sizes[:, 0] - sizes[:, 1],
    ]
    return [np.asarray(column, dtype=np.float64) for column in columns]


def _names(content: Content, pairs: Pairs) -> list[Vector]:
    """The share of each side's words that the other has too."""
    concepts, places = sides(pairs)
    tokens = Tokens.of([content.concepts[c].label() if c >= 0 else "" for c in concepts.tolist()])
    words = counted(tokens.texts, tokens.words, (len(concepts), len(tokens.vocabulary))).sign()
    shared = (words[places[:, 0]] * words[places[:, 1]]).sum(axis=1)
    return [shared[:, None] / np.maximum(words.sum(axis=1)[places], 1)]


class RelatedScores:
    """The mean score and the number of the axioms whose sides are related to an axiom's.

    There is one of each for every relation on the left with every relation on the right. The
    axiom itself never counts, however often and whichever way round it was scored.
    """

    def __init__(self, lineage: Lineage, kind: Kind, pairs: Pairs, scores: Vector) -> None:
        self._is_symmetric = is_symmetric(kind)
        if self._is_symmetric:
            pairs, scores = np.vstack([pairs, pairs[:, ::-1]]), np.tile(scores, 2)
        concepts, places = sides(pairs)
        self._concepts = ConceptSimilarity(lineage, concepts)
        axioms, axiom_of = np.unique(places, axis=0, return_inverse=True)
        means = np.bincount(axiom_of, scores) / np.bincount(axiom_of)
        # The last row and column are empty, and stand for the concepts that were never scored.
        shape = (len(concepts) + 1,) * 2
        self._tables = [csr_array((v, tuple(axioms.T)), shape) for v in (means, means * 0 + 1)]

    def encode(self, pairs: Pairs, as_if_new: bool = False) -> Vector:
        found = np.zeros((2, len(pairs), _RELATIONS, _RELATIONS))
        # Axioms with the same left side share most of the work.
        order = np.argsort(pairs[:, 0], kind="stable")
        for block in blocks(np.full(len(pairs), len(self._concepts.columns)), _CELLS_AT_ONCE):
            found[:, order[block]] = self._sums(pairs[order[block]], as_if_new)
        # Taking an axiom out of a sum leaves a rounding error, which must not betray its score.
        # So would the last column, the mean of all other axioms.
        sums, counts = found.reshape(2, len(pairs), _RELATIONS**2)[:, :, :-1].round(9)
        return np.stack([sums / (counts + _PRIOR_WEIGHT), np.log1p(counts)])

    def _sums(self, pairs: Pairs, as_if_new: bool) -> list[Vector]:
        lefts, left_of = np.unique(pairs[:, 0], return_inverse=True)
        rights, right_of = np.unique(pairs[:, 1], return_inverse=True)
        left, right = self._relations(lefts), self._relations(rights)[right_of]
        rows, (one, other) = np.arange(len(pairs)), self._places(pairs).T
        if as_if_new:
            left[np.arange(len(lefts)), :, self._places(lefts)] = 0
            if self._is_symmetric:
                right[rows, :, one] = 0
        own = left[left_of, :, one][:, :, None] * right[rows, :, other][:, None]
        if self._is_symmetric:
            mirrored = left[left_of, :, other][:, :, None] * right[rows, :, one][:, None]
            own += mirrored * (one != other)[:, None, None]
        sums = []
        for table in self._tables:
            reached = (left.reshape(-1, left.shape[2]) @ table).reshape(left.shape)
            total = np.ascontiguousarray(reached)[left_of] @ right.transpose(0, 2, 1)
            sums.append(total - own * table[one, other][:, None, None])
        return sums

    def _places(self, concepts: Indices) -> Indices:
        known = self._concepts.columns
        return np.where(np.isin(concepts, known), np.searchsorted(known, concepts), len(known))

    def _relations(self, concepts: Indices) -> Vector:
        """How strongly each concept has each relation to each scored concept."""
        lineage, columns = self._concepts.lineage, self._concepts.columns
        met = self._concepts.meet(concepts).depth
        up = lineage.depth[lineage.nodes(concepts)][:, None] - met
        down = lineage.depth[lineage.nodes(columns)] - met
        weights = np.zeros((len(concepts), _RELATIONS, len(columns) + 1))
        weights[:, 0, :-1] = concepts[:, None] == columns
        weights[:, 1, :-1] = (up == 0) & (down == 0)
        weights[:, 2, :-1] = np.ldexp(1.0, 1 - up) * ((up > 0) & (down == 0))
        weights[:, 3, :-1] = (up == 0) & (down > 0)
        weights[:, 4, :-1] = np.ldexp(1.0, -2 * up - down) * (met > 1)
        weights[:, 5, :-1] = 1
        return weights
