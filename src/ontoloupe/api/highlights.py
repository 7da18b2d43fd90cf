"""Which concepts a highlight rule marks, and how strongly a query stains each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from ontoloupe.api.concept import Concept
from ontoloupe.api.querying import Engine
from ontoloupe.errors import OptionError
from ontoloupe.library.text_index import searchable_texts
from ontoloupe.ontology.arrays import Mask, Vector
from ontoloupe.text.folding import name_key

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

RuleKind = Literal["label", "text", "under", "depth", "subset", "query"]

_DEPTHS = re.compile(r"(\d{1,6})(?:\s*[-–]\s*(\d{1,6})|(\+))?")
# Besides its exact matches, a query marks this many of its best hits.
_QUERY_HITS = 25


@dataclass(frozen=True)
class Rule:
    """By its kind, `value` is comma-separated words, a concept, a depth, a subset or a query."""

    kind: RuleKind
    value: str
    colour: str = "#2f6fde"
    enabled: bool = True


class Shade(NamedTuple):
    """A value for each of some concepts, and the highest value anywhere below each."""

    own: list[float]
    below: list[float]


class Highlighter:
    def __init__(self, ontology: "Ontology") -> None:
        self._ontology = ontology
        self._hierarchy = ontology.index.hierarchy
        # The views ask again at each step, for other concepts.
        self._mask = lru_cache(64)(self._mask_of)
        self._scores = lru_cache(8)(self._scores_of)

    def matches(self, rule: Rule) -> list[Concept]:
        """Every concept that a rule marks."""
        numbers = np.flatnonzero(self._mask(rule.kind, rule.value)).tolist()
        return [Concept(self._ontology, number) for number in numbers]

    def count(self, rule: Rule) -> int:
        return int(self._mask(rule.kind, rule.value).sum())

    def mark(self, rule: Rule, concepts: Sequence[Concept]) -> Shade:
        """1 where the rule holds, and 0 elsewhere."""
        return self.shade(self._mask(rule.kind, rule.value).astype(np.float32), concepts)

    def stain(
        self,
        query: str,
        concepts: Sequence[Concept],
        embedding: str | None = None,
        logic: str | None = None,
        similarity: str = "cosine",
    ) -> Shade:
        """Each concept's score, as a share of the best hit's."""
        # Part of the cache's key, since an embedding can be built again under its name.
        interpretation = self._ontology.embeddings.interpretation(embedding)[0]
        return self.shade(
            self._scores(query, interpretation, embedding, logic, similarity), concepts
        )

    def shade(self, values: Vector, concepts: Sequence[Concept]) -> Shade:
        """`values` has one for each concept of the ontology."""
        hierarchy = self._hierarchy
        numbers = np.array([concept.number for concept in concepts], dtype=np.intp)
        # Each node once, which bounds the work however often a large one is asked about.
        nodes, places = np.unique(hierarchy.node_of[numbers], return_inverse=True)
        by_node = np.zeros(len(hierarchy), dtype=values.dtype)
        np.maximum.at(by_node, hierarchy.node_of, values)
        positions, lengths = hierarchy.descendants.positions(nodes)
        starts = np.cumsum(lengths) - lengths
        inside = by_node[hierarchy.descendants.indices[positions]]
        # A node is the first of its own descendants.
        inside[starts] = 0
        below = np.maximum.reduceat(inside, starts)[places]
        return Shade(values[numbers].tolist(), below.tolist())

    def _scores_of(
        self, query: str, _: object, embedding: str | None, logic: str | None, similarity: str
    ) -> Vector:
        engine = Engine(self._ontology, embedding, logic, similarity)
        scores = engine.answer(query, 1, keep_operands=False, explain=False)[1].scores
        return scores / (scores.max() or 1)

    def _mask_of(self, kind: RuleKind, value: str) -> Mask:
        hierarchy = self._hierarchy
        if kind == "under":
            return hierarchy.under(self._ontology.resolve(value).node)[hierarchy.node_of]
        if kind == "depth":
            if not (match := _DEPTHS.fullmatch(value.strip())):
                raise OptionError(f"{value!r} is not a depth. Write 3, 2-4 or 5+.")
            deepest = np.inf if match[3] else int(match[2] or match[1])
            depth = hierarchy.depth[hierarchy.node_of]
            return (depth >= int(match[1])) & (depth <= deepest)
        if kind == "query":
            engine = Engine(self._ontology, None, None, "cosine")
            ranking = engine.answer(value, _QUERY_HITS, keep_operands=False, explain=False)[1]
            ranking.exact[ranking.hits] = True
            return ranking.exact
        if kind == "subset":
            return np.array([value in subsets for _, _, subsets in self._texts], dtype=bool)
        words = [word for part in value.split(",") if (word := name_key(part))]
        if not words:
            raise OptionError("Give a word to look for.")
        search = re.compile("|".join(map(re.escape, words))).search
        column = 0 if kind == "label" else 1
        return np.array([bool(search(str(texts[column]))) for texts in self._texts], dtype=bool)

    @cached_property
    def _texts(self) -> list[tuple[str, str, tuple[str, ...]]]:
        """Each concept's label, all of its texts, and its subsets."""
        records, language = self._ontology.index.records, self._ontology.language
        return [
            (
                name_key(entity.label(language)),
                name_key(" , ".join([text for _, text in searchable_texts(entity)])),
                entity.subsets,
            )
            for entity in records.entities(records.concepts)
        ]
