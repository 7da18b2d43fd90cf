"""Why a class was proposed, in words."""

import numpy as np

from ontoloupe.alignment.placement.evidence import Evidence
from ontoloupe.alignment.placement.phrases import genus, head_phrase
from ontoloupe.alignment.placement.terms import Encoded, Term, cosines
from ontoloupe.ontology.arrays import Mask

_LEAST_LIKENESS = 0.35


class Likeness:
    """For each term and top-level node, the most similar example that lies there."""

    def __init__(self, wording: str, terms: Encoded, examples: Encoded, answers: Mask) -> None:
        self._wording = wording
        self._examples = examples.terms
        self._nearest = np.full((len(terms), answers.shape[1]), -1, dtype=np.int32)
        for block, near in cosines(terms.whole, examples.whole):
            for node in np.flatnonzero(answers.any(axis=0)):
                there = np.flatnonzero(answers[:, node])
                close = near[:, there].max(axis=1) >= _LEAST_LIKENESS
                best = there[near[:, there].argmax(axis=1)]
                self._nearest[block, node] = np.where(close, best, -1)

    def remark(self, row: int, node: int) -> str:
        example = self._nearest[row, node]
        return self._wording.format(self._examples[example].label) if example >= 0 else ""


def wording_remarks(term: Term, evidence: Evidence) -> dict[int, list[str]]:
    """What a term's own words say for each node."""
    remarks: dict[int, list[str]] = {}
    sources = {"definition calls it": genus(*term), "label ends in": head_phrase(term.label)}
    for source, phrase in sources.items():
        if named := evidence.named_by(phrase):
            name = evidence.classes.terms[named[0]].label
            said = phrase if source.startswith("definition") else name
            remarks.setdefault(named[0], []).append(f'its {source} "{said}"')
            for node in evidence.hierarchy.descendants[named[0]][1:].tolist():
                remarks.setdefault(node, []).append(f'its {source} "{said}", a broader class')
    return remarks


def sentence(remarks: list[str]) -> str:
    text = "; ".join(filter(None, remarks)) or "only the overall wording points to this class"
    return f"{text[0].upper()}{text[1:]}."
