"""Which siblings are likely to be disjoint."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ontoloupe import progress
from ontoloupe.axioms.evidence import Population
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.ontology.arrays import Indices, Vector
from ontoloupe.ontology.content import Content
from ontoloupe.text.folding import name_key

# Of a larger family, the largest siblings are compared.
_MOST_SIBLINGS = 40


class Siblings:
    """Every pair of siblings that has no subclass or individual in common and is not disjoint yet.

    The weights of the evidence are set by judgement: few ontologies state enough to learn them.
    """

    def __init__(
        self, content: Content, taxonomy: Taxonomy, population: Population, chosen: Indices
    ) -> None:
        progress.report("Comparing siblings")
        self._content = content
        triples = np.array(list(self._triples(chosen)), dtype=np.int64).reshape(-1, 3)
        parents, pairs = triples[:, 0], triples[:, 1:]
        stated = taxonomy.are_disjoint(pairs)
        overlapping = taxonomy.overlap(pairs) | (population.in_common(pairs) > 0)
        fresh = ~stated & ~overlapping
        self.pairs, self._parents = pairs[fresh], parents[fresh]

        def in_family(marks: Vector) -> Vector:
            return np.bincount(parents, marks, len(content.hierarchy))[self._parents].astype(float)

        self._family, self._stated, self._overlapping = map(
            in_family, (np.ones(len(pairs)), 1.0 * stated, 1.0 * overlapping)
        )
        self._individuals = population.shared.diagonal()[population.columns(self.pairs)]
        self._subclasses = content.hierarchy.descendant_count[content.hierarchy.node_of[self.pairs]]
        self._contrast = np.array(
            [bool(self._contrasting(a, b)) for a, b in self.pairs.tolist()], dtype=bool
        )

    def chances(self) -> Vector:
        odds = (
            -1.5
            + 4 * np.sqrt(self._stated / self._family)
            - 4 * np.sqrt(self._overlapping / self._family)
            + 0.6 * np.log1p(self._individuals.min(axis=1))
            + 0.4 * np.log1p(self._subclasses.min(axis=1))
            + 1.0 * self._contrast
        )
        chances: Vector = 1 / (1 + np.exp(-odds))
        return chances

    def reasons(self, place: int) -> list[str]:
        content = self._content
        parent = content.concepts[content.hierarchy.members[self._parents[place]][0]].label()
        below, members = self._subclasses[place], self._individuals[place]
        reasons = [f"Both are children of {parent}."]
        if self._stated[place]:
            reasons.append(f"{self._stated[place]:.0f} pairs of its children are disjoint already.")
        if members.min():
            reasons.append(
                f"They have {members[0]:,.0f} and {members[1]:,.0f} individuals, none in common."
            )
        if below.min():
            reasons.append(f"They have {below[0]:,} and {below[1]:,} subclasses, none in common.")
        if contrast := self._contrasting(*self.pairs[place]):
            reasons.append('Their names differ only in "{}" and "{}".'.format(*contrast[0]))
        if self._overlapping[place]:
            reasons.append(
                f"But {self._overlapping[place]:.0f} other pairs of its children overlap."
            )
        return reasons

    def _triples(self, chosen: Indices) -> Iterator[tuple[int, int, int]]:
        hierarchy, wanted = self._content.hierarchy, set(chosen.tolist())
        for parent in np.unique(hierarchy.parents.gather(hierarchy.node_of[chosen])).tolist():
            children = hierarchy.children[parent]
            by_size = children[np.argsort(-hierarchy.descendant_count[children], kind="stable")]
            heads = hierarchy.members.indices[hierarchy.members.indptr[by_size]].tolist()
            compared = sorted(heads, key=lambda number: number not in wanted)[:_MOST_SIBLINGS]
            yield from ((parent, one, other) for one, other in combinations(sorted(compared), 2))

    def _contrasting(self, one: int, other: int) -> list[tuple[str, str]]:
        """The one word in which two labels of several words differ."""
        left, right = (name_key(self._content.concepts[n].label()).split() for n in (one, other))
        differing = [(a, b) for a, b in zip(left, right, strict=False) if a != b]
        return differing if len(left) == len(right) > 1 == len(differing) else []
