"""Whether an ontology entails or contradicts candidate axioms."""

import typing
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ontoloupe.axioms.candidates import THING, Kind, Pairs
from ontoloupe.axioms.evidence import Population
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.errors import NoAnswerError
from ontoloupe.ontology.arrays import Mask
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.ontology.content import Content, arrange
from ontoloupe.ontology.structure import Structure
from ontoloupe.reasoning.reasoner import Classification, Reasoner
from ontoloupe.reasoning.simplification import is_taxonomy

Verdict = typing.Literal["entailed", "contradicted", "open", "unknown"]

_PROBE = "urn:ontoloupe:probe:"


class Entailments:
    """The stated hierarchy, sharpened by one run of the reasoner for a given set of pairs.

    An axiom is contradicted where it would empty a class, or go against an individual's types.
    """

    def __init__(self, content: Content, own: Population, pairs: Pairs, time_limit: float) -> None:
        self._taxonomy = Taxonomy.of(content)
        self._own = own
        self._disjoint: set[tuple[int, int]] = set()
        # Why an axiom that is neither entailed nor contradicted is "unknown" and not "open".
        self.doubt: str | None = None
        if len(pairs) and not is_taxonomy(content.axioms):
            self._reason(content, pairs, time_limit)

    def verdicts(self, kind: Kind, pairs: Pairs) -> list[Verdict]:
        taxonomy, mirrored = self._taxonomy, pairs[:, ::-1]
        disjoint = self._are_disjoint(pairs)
        if kind == "disjoint":
            entailed = disjoint
            contradicted = taxonomy.overlap(pairs) | (self._own.in_common(pairs) > 0)
            contradicted |= (pairs == THING).any(axis=1)
        else:
            entailed = taxonomy.is_under(pairs)
            contradicted = disjoint | taxonomy.would_clash(pairs)
            if kind == "equivalent":
                entailed &= taxonomy.is_under(mirrored)
                contradicted |= taxonomy.would_clash(mirrored)
        rest: Verdict = "unknown" if self.doubt else "open"
        return [
            "entailed" if yes else "contradicted" if no else rest
            for yes, no in zip(entailed.tolist(), contradicted.tolist(), strict=True)
        ]

    def are_nested(self, pairs: Pairs) -> Mask:
        """Whether one of the two lies under the other."""
        return self._taxonomy.is_under(pairs) | self._taxonomy.is_under(pairs[:, ::-1])

    def _are_disjoint(self, pairs: Pairs) -> Mask:
        probed = [(a, b) in self._disjoint for a, b in np.sort(pairs, axis=1).tolist()]
        disjoint: Mask = self._taxonomy.are_disjoint(pairs) | np.array(probed, dtype=bool)
        return disjoint

    def _reason(self, content: Content, pairs: Pairs, time_limit: float) -> None:
        """A probe lies under both classes of a pair, and is unsatisfiable where they are disjoint."""
        is_open = (pairs >= 0).all(axis=1) & ~self._taxonomy.overlap(pairs)
        asked = np.unique(
            np.sort(pairs[is_open & ~self._taxonomy.are_disjoint(pairs)], axis=1), axis=0
        )
        probes = [
            Axiom("SubClassOf", (f"{_PROBE}{place}", content.concepts[number].iri))
            for place, pair in enumerate(asked.tolist())
            for number in pair
        ]
        found = self._classify(
            [c.iri for c in content.concepts], [*content.axioms, *probes], time_limit
        )
        if found is None:
            return
        empty = [
            int(iri.removeprefix(_PROBE)) for iri in found.unsatisfiable if iri.startswith(_PROBE)
        ]
        self._disjoint = {(a, b) for a, b in asked[empty].tolist()}
        hierarchy, _ = arrange(
            content.concepts, content.roles, Structure.of(content.axioms), found.subclasses
        )
        self._taxonomy = replace(self._taxonomy, hierarchy=hierarchy)

    def _classify(
        self, classes: list[str], axioms: Sequence[Axiom], time_limit: float
    ) -> Classification | None:
        found = None
        try:
            with Reasoner(classes, axioms, time_limit) as reasoner:
                found = reasoner.classify(quick=True)
                with suppress(NoAnswerError):
                    full = reasoner.classify()
                    found = full if full.complete or full.inconsistent else found
                if found.inconsistent:
                    self.doubt = "The ontology is inconsistent. 'ontoloupe check' says why."
                    return None
                if not found.complete:
                    raise reasoner.out_of_time()
        except NoAnswerError as error:
            self.doubt = str(error)
        return found
