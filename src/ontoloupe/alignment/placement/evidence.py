"""The kinds of evidence that a term belongs under a top-level class, and how much each counts."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.alignment.placement.kinds import Kinds
from ontoloupe.alignment.placement.phrases import genus, head_phrase, singular, words
from ontoloupe.alignment.placement.terms import GENUS, GENUS_HEAD, HEAD, NAME, TEXT, Encoded, Term
from ontoloupe.ontology.arrays import Vector
from ontoloupe.ontology.content import Content
from ontoloupe.text.encoders import TextEncoder

# Log-odds for each unit of evidence, with the shipped examples and without.
WEIGHTS = {
    "kind": (0.6, 0.0),
    "genus is": (3.0, 3.0),
    "label ends": (1.5, 1.5),
    "text cosine": (4.0, 8.0),
    "head cosine": (1.0, 3.0),
}
# No single classifier may rule a class out.
_FLOOR = 0.002


class Evidence:
    """Scores terms against the nodes of a top level."""

    def __init__(self, top: Content, encoder: TextEncoder, kinds: Kinds | None) -> None:
        self.hierarchy = hierarchy = top.hierarchy
        self.entities = [top.concepts[hierarchy.members[n][0]] for n in range(len(hierarchy))]
        self.classes = Encoded.of([Term.of(entity) for entity in self.entities], encoder)
        self.kinds = kinds
        self._nodes = {
            singular(" ".join(words(name))): int(node)
            for entity, node in zip(top.concepts, hierarchy.node_of, strict=True)
            for name in [*[s.text for s in entity.synonyms if s.scope == "exact"], entity.label()]
        }

    def named_by(self, phrase: str) -> tuple[int, bool] | None:
        """The node whose name is the longest ending of a phrase, and whether it is all of it."""
        found = singular(phrase).split()
        for start in range(len(found)):
            if (node := self._nodes.get(" ".join(found[start:]))) is not None:
                return node, start == 0
        return None

    def scores(self, terms: Encoded, below: csr_array) -> Vector:
        total = np.zeros((len(terms), len(self.classes)))
        for name, values in self.features(terms, below):
            total += WEIGHTS.get(name, (0, 0))[self.kinds is None] * values
        return total

    def features(self, terms: Encoded, below: csr_array) -> Iterator[tuple[str, Vector]]:
        """Each is term by node. A row of `below` averages over the term's descendants, if any."""
        defined = terms.defined()[:, None]
        above = self.hierarchy.ancestors.matrix()
        label_is, label_ends = self._naming([head_phrase(term.label) for term in terms.terms])
        genus_is, genus_ends = self._naming([genus(*term) for term in terms.terms])
        yield "label ends", label_is + label_ends
        yield "label is", label_is
        yield "genus is", genus_is
        yield "genus ends", genus_ends
        yield "under the label", (label_is + label_ends) @ above.T
        yield "under the genus", (genus_is + genus_ends) @ above.T
        yield "label below", below @ (label_is + label_ends)

        names = self.classes.view(NAME).T
        text = terms.view(TEXT) @ self.classes.view(TEXT).T
        head = terms.view(HEAD) @ names
        yield "text cosine", text
        yield "name cosine", terms.view(NAME) @ names
        yield "head cosine", head
        yield "genus cosine", defined * (terms.view(GENUS) @ names)
        yield "cosine below", below @ (text + head)
        yield "root", (self.hierarchy.depth == 0)[None, :] * np.ones_like(text)
        yield "leaf", (self.hierarchy.descendant_count == 0)[None, :] * np.ones_like(text)
        yield "size", np.log1p(self.hierarchy.descendant_count)[None, :] * np.ones_like(text)

        if self.kinds:
            kind = self.kinds(terms)
            by_name = self.kinds.of_name(terms.view(NAME, HEAD))
            by_genus = self.kinds.of_name(terms.view(GENUS, GENUS_HEAD))
            yield "kind", np.log(kind + _FLOOR)
            yield "kind of name", np.log(by_name + _FLOOR)
            yield "kind of genus", defined * np.log(by_genus + _FLOOR)
            yield "kind below", np.log(below @ kind + _FLOOR)
            yield "kind within", np.log(kind @ above + _FLOOR)

    def _naming(self, phrases: list[str]) -> tuple[Vector, Vector]:
        """Marks the node that each phrase names, and the one whose name it only ends with."""
        whole, ending = np.zeros((2, len(phrases), len(self.classes)), dtype=np.float32)
        for row, phrase in enumerate(phrases):
            if named := self.named_by(phrase):
                (whole if named[1] else ending)[row, named[0]] = 1
        return whole, ending
