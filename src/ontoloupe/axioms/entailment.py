"""Whether an ontology entails or contradicts candidate axioms."""

import typing
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from ontoloupe.axioms.candidates import THING, Kind, Pairs
from ontoloupe.axioms.evidence import Population
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.errors import NoAnswerError
from ontoloupe.ontology.arrays import Mask
from ontoloupe.ontology.axioms import Axiom, signature
from ontoloupe.ontology.content import Content, arrange, numbered, numbers_of
from ontoloupe.ontology.structure import Structure
from ontoloupe.reasoning.modules import Modules
from ontoloupe.reasoning.reasoner import Classification, Reasoner
from ontoloupe.reasoning.simplification import is_taxonomy, logical_core

Verdict = typing.Literal["entailed", "contradicted", "open", "unknown"]

_PROBE = "urn:ontoloupe:probe:"
# Below a larger class, only the conflicts that the stated hierarchy shows are found.
_MOST_SUBCLASSES = 1000


class Theory:
    """What all questions to one ontology share."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.taxonomy = Taxonomy.of(content)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return numbers_of(self.content.concepts)

    @cached_property
    def _modules(self) -> tuple[list[Axiom], Modules] | None:
        core = logical_core(self.content.axioms)
        return None if is_taxonomy(core) else (core, Modules(core))

    def bearing_on(self, pairs: Pairs) -> list[Axiom]:
        """The axioms that these classes and their subclasses depend on, if those need a reasoner."""
        if self._modules is None:
            return []
        (core, modules), hierarchy = self._modules, self.content.hierarchy
        nodes = np.unique(hierarchy.node_of[pairs[pairs >= 0]])
        small = nodes[hierarchy.descendant_count[nodes] <= _MOST_SUBCLASSES]
        numbers = hierarchy.concepts_of(np.union1d(nodes, hierarchy.descendants.gather(small)))
        names = [self.content.concepts[number].iri for number in numbers]
        module = [core[place] for place in modules.of(names, range(len(core)))]
        return [] if is_taxonomy(module) else module


class Entailments:
    """The stated hierarchy, sharpened by one run of the reasoner for a given set of pairs.

    An axiom is contradicted where it would empty a class, or go against an individual's types.
    """

    def __init__(self, theory: Theory, own: Population, pairs: Pairs, time_limit: float) -> None:
        self._taxonomy = theory.taxonomy
        self._own = own
        self._disjoint: set[tuple[int, int]] = set()
        # Why an axiom that is neither entailed nor contradicted is "unknown" and not "open".
        self.doubt: str | None = None
        if len(pairs) and (module := theory.bearing_on(pairs)):
            self._reason(theory, module, pairs, time_limit)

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

    def _reason(self, theory: Theory, module: list[Axiom], pairs: Pairs, time_limit: float) -> None:
        """A probe lies under both classes of a pair, and is unsatisfiable where they are disjoint."""
        content, numbers = theory.content, theory.numbers
        is_open = (pairs >= 0).all(axis=1) & ~self._taxonomy.overlap(pairs)
        asked = np.unique(
            np.sort(pairs[is_open & ~self._taxonomy.are_disjoint(pairs)], axis=1), axis=0
        )
        probes = [
            Axiom("SubClassOf", (f"{_PROBE}{place}", content.concepts[number].iri))
            for place, pair in enumerate(asked.tolist())
            for number in pair
        ]
        named = {name for axiom in module for name in signature(axiom.arguments) if name in numbers}
        named |= {content.concepts[number].iri for number in pairs[pairs >= 0]}
        found = self._classify(sorted(named), [*module, *probes], time_limit)
        if found is None:
            return
        empty = [
            int(iri.removeprefix(_PROBE)) for iri in found.unsatisfiable if iri.startswith(_PROBE)
        ]
        self._disjoint = {(a, b) for a, b in asked[empty].tolist()}
        if not self._taxonomy.is_under(numbered(found.subclasses, numbers).T).all():
            structure = Structure.of(content.axioms)
            hierarchy, _ = arrange(content.concepts, content.roles, structure, found.subclasses)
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
