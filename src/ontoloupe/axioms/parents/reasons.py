"""A pair's features as sentences that an editor can check against the ontology."""

from collections.abc import Callable, Iterator

import numpy as np

from ontoloupe.axioms.parents.evidence import WHOLE, Evidence
from ontoloupe.axioms.parents.features import Features

Namer = Callable[[int], str]

_ALIKE = 0.3
_MOST = 4


def reasons_for(
    evidence: Evidence, row: int, node: int, pair: dict[str, float], name: Namer
) -> list[str]:
    found = [*_from_words(pair, name(node)), *_from_family(evidence, row, node, pair, name)]
    return found[:_MOST] or [f"little in its words or its place points to {name(node)}"]


def reasons_against(pair: dict[str, float], parent: str) -> list[str]:
    found = []
    if pair["label_in_text"] == 0:
        found.append(f"its names and definition have no word of {parent}")
    elif pair["label_in_text"] < WHOLE:
        found.append(f"its names and definition have only part of the name {parent}")
    if others := int(pair["children"]):
        if pair["text_like_children"] < _ALIKE:
            whom = "the other child" if others == 1 else f"the {others} other children"
            found.append(f"its wording is unlike that of {whom} of {parent}")
    else:
        found.append(f"it is the only child of {parent}")
    if pair["text_votes_below"] == 0:
        found.append(f"none of the concepts that it most resembles is under {parent}")
    return found


def features_at(features: Features, place: int) -> dict[str, float]:
    return {name: float(values[place]) for name, values in features.items()}


def _from_words(pair: dict[str, float], parent: str) -> Iterator[str]:
    if pair["label_in_label"] > WHOLE:
        yield f"its name holds the words of {parent}"
    elif pair["name_in_names"] > WHOLE:
        yield f"its names and synonyms hold the words of a name of {parent}"
    elif pair["label_in_text"] > WHOLE:
        yield f"its names and definition hold the words of {parent}"
    elif pair["label_in_generalised"] > WHOLE:
        yield f"its name, with what it refers to made more general, holds the words of {parent}"
    elif max(pair["text_cosine"], pair["spelling_cosine"]) > _ALIKE:
        yield f"its wording resembles that of {parent}"
    if pair["restrictions_met"] > WHOLE:
        yield f"it has every relation that is stated of {parent}, or a narrower one"


def _from_family(
    evidence: Evidence, row: int, node: int, pair: dict[str, float], name: Namer
) -> Iterator[str]:
    background = evidence.background
    children = background.hierarchy.children[node]
    children = children[evidence.below[[row]][:, children].toarray()[0] == 0]
    if not len(children):
        return
    siblings = children[
        (background.parents[children] @ evidence.terms.parents[[row]].toarray()[0]) > 0
    ]
    if len(siblings) == 1:
        yield f"its sibling {name(siblings[0])} is already there"
    elif len(siblings):
        yield f"{len(siblings)} of its siblings are already there, such as {name(siblings[0])}"
    cosines = background.vectors["text"][children] @ evidence.vectors["text"][[row]].toarray()[0]
    if cosines.max() > _ALIKE:
        yield f"it resembles {name(children[np.argmax(cosines)])}, a child of {name(node)}"
    if pair["children_there"]:
        yield f"it shares a child with {name(node)}"
    if pair["same_edit"] > 1:
        yield f"{pair['same_edit']:.0f} other children differ from a parent by the same words"
