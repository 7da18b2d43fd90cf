"""A query's vector, composed element by element from those of its concepts."""

from functools import lru_cache

from ontoloupe.fuzzy.expressions import And, Named, Not, Query, Some, in_labels
from ontoloupe.fuzzy.interpretation import Interpretation
from ontoloupe.fuzzy.logics import LUKASIEWICZ, Logic
from ontoloupe.ontology.arrays import Vector
from ontoloupe.ontology.hierarchy import Hierarchy


class Composer:
    def __init__(self, hierarchy: Hierarchy, interpretation: Interpretation, logic: Logic) -> None:
        self.hierarchy = hierarchy
        self.interpretation = interpretation
        self.logic = logic
        # Explanations and the alternatives of an `or` ask for the same vectors again.
        self._vector = lru_cache(16)(interpretation.vector)

    def node(self, concept: Named) -> int:
        return int(self.hierarchy.node_of[concept.number])

    def embed(self, query: Query) -> Vector:
        """Algorithm 1 of the FuzzyVis paper, with `some` added."""
        match query:
            case Named():
                return self._vector(self.node(query))
            case Not(operand):
                return 1 - self.embed(operand)
            case Some(role, filler):
                return self.interpretation.exists(role.number, self.embed(filler), self.logic)
        combine = self.logic.t_norm if isinstance(query, And) else self.logic.t_conorm
        vector = self.embed(query.parts[0])
        for operand in query.parts[1:]:
            vector = combine(vector, self.embed(operand))
        return vector

    def why_empty(self, query: Query) -> str:
        """The cause of a zero vector, traced to the innermost part that is already zero."""
        if not isinstance(query, Not):
            for part in query.parts:
                if not self.embed(part).any():
                    return self.why_empty(part)
        match query:
            case Not(operand):
                return f"Everything lies under {in_labels(operand)}, so its negation is empty."
            case Some(role, filler):
                return f"No concept has the relation {in_labels(role)} to {in_labels(filler)}."
            case Named():
                return f"{in_labels(query)} has no members in this embedding."
        if self.logic is LUKASIEWICZ:
            return (
                f"Under Łukasiewicz logic {in_labels(query)} is empty: nothing belongs strongly "
                "to all of its parts. Product logic keeps weak overlaps."
            )
        return (
            f"{in_labels(query)} is empty: its parts have nothing in common, "
            "as when they lie under different roots and no link joins them."
        )
