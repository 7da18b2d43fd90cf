"""What the hierarchy alone says of a query at each node: true, false or undecided."""

import numpy as np
from numpy.typing import NDArray

from ontoloupe.fuzzy.expressions import And, Named, Not, Query, Some, literals, normal_form
from ontoloupe.ontology.arrays import Indices, Mask
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.ontology.relations import Relations

FALSE, UNDECIDED, TRUE = 0, 1, 2


class Judge:
    """Its methods take queries in normal form."""

    def __init__(self, hierarchy: Hierarchy, relations: Relations) -> None:
        self._hierarchy = hierarchy
        self._relations = relations

    def verdicts(self, query: Query) -> NDArray[np.int8]:
        match query:
            case Named() | Some():
                verdicts = np.full(len(self._hierarchy), UNDECIDED, dtype=np.int8)
                verdicts[self._under(query)] = TRUE
            case Not(Named() | Some() as atom):
                verdicts = np.full(len(self._hierarchy), TRUE, dtype=np.int8)
                verdicts[self._above(atom)] = UNDECIDED
                verdicts[self._under(atom)] = FALSE
            case _:
                combine = np.minimum if isinstance(query, And) else np.maximum
                verdicts = self.verdicts(query.parts[0])
                for part in query.parts[1:]:
                    combine(verdicts, self.verdicts(part), out=verdicts)
        return verdicts

    def containers(self, query: Query) -> Mask:
        """Marks the nodes above what the query negates, or above what has one of its relations."""
        mask = np.zeros(len(self._hierarchy), dtype=bool)
        for atom, negated in literals(query):
            if negated or isinstance(atom, Some):
                mask[self._above(atom)] = True
        return mask

    def _under(self, atom: Named | Some) -> Indices:
        if isinstance(atom, Named):
            return self._hierarchy.descendants[self._hierarchy.node_of[atom.number]]
        filler = (self.verdicts(normal_form(atom.filler)) == TRUE).astype(np.float64)
        return np.flatnonzero(self._relations.exists(self._hierarchy, atom.role.number, filler))

    def _above(self, atom: Named | Some) -> Indices:
        if isinstance(atom, Named):
            return self._hierarchy.ancestors[self._hierarchy.node_of[atom.number]]
        return self._hierarchy.ancestors.gather(self._under(atom))
