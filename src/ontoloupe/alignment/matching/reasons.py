"""The evidence for a pair, in words that an editor can check."""

from collections.abc import Iterator, Mapping

from ontoloupe.alignment.matching.evidence import Evidence
from ontoloupe.ontology.mappings import COMPOSITE, LEXICAL, SEMANTIC

_STATED = {
    "cited": "One has a cross-reference to the other.",
    "cocited": "They share a cross-reference.",
    "definition": "They have the same definition.",
}
_NEIGHBOURS = {
    "above": "Matched above them",
    "below": "Matched below them",
    "linked": "Matched through a property",
}
_TELLING = 0.05


class Reasons:
    """`partners` leads from each matched entity of the source to the target's."""

    def __init__(self, evidence: Evidence, partners: Mapping[int, int]) -> None:
        self._evidence, self._partners = evidence, partners
        spellings = list(evidence.names.vocabulary)
        likeness = evidence.thesaurus.likeness.tocoo()
        self._alike = {
            (spellings[a], spellings[b])
            for a, b in zip(*(end[likeness.data >= 0.5] for end in likeness.coords), strict=True)
        }

    def justification(self, place: int) -> str:
        measures = self._evidence.measures
        if measures["same"][place]:
            return LEXICAL
        by_model = "model" in measures and measures["model"][place] > measures["words"][place] / 2
        return SEMANTIC if by_model else COMPOSITE

    def reason(self, place: int) -> str:
        measures = {name: values[place] for name, values in self._evidence.measures.items()}
        return " ".join(
            [
                *self._names(place, measures),
                *(sentence for name, sentence in _STATED.items() if measures[name]),
                *self._neighbours(place, measures),
                *_ends(measures),
            ]
        )

    def _names(self, place: int, measures: dict[str, float]) -> Iterator[str]:
        names, closest = self._evidence.names, self._evidence.closest[place]
        one, other = (
            f"{'the synonym ' if names.trust[name] < 1 else ''}“{names.texts[name]}”"
            for name in closest
        )
        if measures["same"]:
            yield f"Same name: {one} and {other}."
            return
        left, right = (names.words[name] for name in closest)
        alike = [
            f"“{a}” as “{b}”"
            for a in left
            for b in right
            if a not in right and b not in left and (a, b) in self._alike
        ]
        taking = f", taking {' and '.join(alike)}" if alike else ""
        yield f"{'Similar' if measures['words'] >= 0.4 else 'Different'} names: {one} and {other}{taking}."
        if measures["contrast"] > 0.5:
            yield "They differ in a number, or in words that tell other entities apart."
        if measures.get("model", 0) > _TELLING:
            yield "The text model finds them close in meaning."

    def _neighbours(self, place: int, measures: dict[str, float]) -> Iterator[str]:
        """The nearest matched neighbour of each kind."""
        evidence = self._evidence
        for name, around in evidence.neighbours.kinds().items():
            if not measures.get(name):
                continue
            left, right = (slice(*around.indptr[end : end + 2]) for end in evidence.pairs[place])
            others = set(around.indices[right].tolist())
            nearest = around.indices[left][(-around.data[left]).argsort(kind="stable")].tolist()
            found = next((n for n in nearest if self._partners.get(n) in others), None)
            if found is not None:
                one, other = (evidence.entities[n].label() for n in (found, self._partners[found]))
                yield f"{_NEIGHBOURS[name]}: “{one}” and “{other}”."


def _ends(measures: dict[str, float]) -> Iterator[str]:
    for end in ("domain", "range"):
        if value := measures.get(end):
            verdict = "match" if value == 1 else "are compatible" if value > 0 else "differ"
            yield f"Their {end}s {verdict}."
