"""What a language model is told of a class or a property. Nothing else of an ontology is sent."""

from collections import defaultdict

from ontoloupe.alignment.side import Side
from ontoloupe.ontology.arrays import Adjacency
from ontoloupe.ontology.content import Content, numbers_of
from ontoloupe.ontology.entities import Entity, in_language
from ontoloupe.ontology.identifiers import name_from_iri

Card = dict[str, object]

_TEXT_LENGTH = 300
_LIST_LENGTH = 5
_ENDS = {
    "ObjectPropertyDomain": "domain",
    "DataPropertyDomain": "domain",
    "ObjectPropertyRange": "range",
    "DataPropertyRange": "range",
}


def cards_of(side: Side, iris: set[str]) -> dict[str, Card]:
    """A card for each of `iris` that is a class or property of the side."""
    numbers = numbers_of(side.concepts)
    ends: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for axiom in side.axioms:
        match axiom.arguments:
            case (str(role), str(end)) if role in iris and axiom.kind in _ENDS:
                name = side.concepts[numbers[end]].label() if end in numbers else name_from_iri(end)
                ends[role].setdefault(_ENDS[axiom.kind], []).append(name)
    properties = [role for role in (*side.roles, *side.data_properties) if role.iri in iris]
    return {
        **{role.iri: {"type": "property"} | _card(role, **ends[role.iri]) for role in properties},
        **{iri: class_card(side, numbers[iri]) for iri in iris & numbers.keys()},
    }


def class_card(content: Content, concept: int, **relatives: Adjacency) -> Card:
    hierarchy = content.hierarchy
    node = int(hierarchy.node_of[concept])
    names = {
        name: [content.concepts[c].label() for c in hierarchy.concepts_of(nodes[node])]
        for name, nodes in {"broader": hierarchy.parents, **relatives}.items()
    }
    return _card(content.concepts[concept], **names)


def _card(entity: Entity, **lists: list[str]) -> Card:
    definition = in_language(entity.definitions or entity.comments, "en") or ""
    synonyms = [synonym.text for synonym in entity.synonyms if synonym.scope != "broad"]
    card: Card = {"name": _clipped(entity.label()), "definition": _clipped(definition)}
    for name, texts in {"synonyms": synonyms, **lists}.items():
        card[name] = [_clipped(text) for text in texts[:_LIST_LENGTH]]
    return {name: value for name, value in card.items() if value}


def _clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _TEXT_LENGTH else f"{text[:_TEXT_LENGTH]}…"
