"""The two figures of a placement, as markup: the projected classes and the merged hierarchy."""

import html
from collections.abc import Sequence

import numpy as np

from ontoloupe.alignment.paper.accuracy import Link
from ontoloupe.alignment.paper.method import PaperRun
from ontoloupe.alignment.paper.selection import own_classes
from ontoloupe.alignment.paper.statistics import pca
from ontoloupe.formats.tables import cell
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.entities import Entity

STYLE = """
.top { color: #1a5fa8; fill: #1a5fa8 } .domain { color: #586174; fill: #98a0ae }
.placed { color: #8a2bb8; fill: #8a2bb8; font-weight: 600 }
.pca { border: 1px solid #dde1e9 } .pca text { font-size: 11px; font-weight: 400 }
.pca text { paint-order: stroke; stroke: white; stroke-width: 2.5px }
.pca .domain[dx] { fill: #586174 } .pca line { stroke: #8a2bb8; opacity: .2 }
.tree details > :not(summary) { margin-left: 1.4em } .tree div { padding-left: 1.1em }
.tree summary { cursor: pointer } .tree small { color: #586174; margin-left: .6em }
"""
KEY = (
    '<p><span class="top">■ top-level class</span> &emsp; <span class="placed">◆ placed class</span>'
    ' &emsp; <span class="domain">● other domain class</span></p>'
)
MOST_POINTS = 3000

_MARKS = {"top": "■", "placed": "◆", "domain": "●"}
_WIDTH, _HEIGHT, _MARGIN = 1090, 640, 20
_LETTER, _LINE, _LONGEST_LABEL = 6.2, 12, 32
# Browsers stop nesting elements at about 500 levels.
_DEEPEST = 200
_MOST_UNFOLDED = 200


def scatter(domain: Content, top: Content, run: PaperRun, placed: dict[int, Link]) -> str:
    """Every point has its name as a tooltip, and beside it where there is room."""
    own = own_classes(domain, top).tolist()
    entities = [*top.concepts, *(domain.concepts[number] for number in own)]
    kinds = ["top"] * len(top.concepts) + ["placed" if n in placed else "domain" for n in own]
    points = pca(np.vstack([run.top_vectors, run.domain_vectors[own]]))
    spread = np.ptp(points, axis=0).clip(min=1e-9)
    points = _MARGIN + (points - points.min(axis=0)) / spread * (
        _WIDTH - 2 * _MARGIN,
        _HEIGHT - 2 * _MARGIN,
    )
    points = points.round(1)

    parts = []
    for row, number in enumerate(own, len(top.concepts)):
        if link := placed.get(number):
            (x1, y1), (x2, y2) = points[row], points[link.upper]
            parts.append(f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>')
    shuffled = np.random.default_rng(0).permutation(len(entities)).tolist()
    shown = sorted(shuffled, key=lambda row: list(_MARKS).index(kinds[row]))[:MOST_POINTS]
    for row in reversed(shown):
        x, y = points[row]
        parts.append(
            f'<text class="{kinds[row]}" x="{x}" y="{y}" dy="4" text-anchor="middle">'
            f"{_MARKS[kinds[row]]}<title>{_escaped(entities[row].label())}</title></text>"
        )
    taken: list[tuple[float, float, float]] = []
    for row in shown:
        if kinds[row] == "domain" and len(shown) > _MOST_UNFOLDED:
            break
        (x, y), label = points[row], entities[row].label()
        label = label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
        width = _LETTER * len(label)
        flipped = x + 7 + width > _WIDTH
        left = x - 7 - width if flipped else x + 7
        if all(abs(y - at) > _LINE or left > b or left + width < a for a, b, at in taken):
            taken.append((left - 10, left + width + 10, y))
            side = 'dx="-7" text-anchor="end"' if flipped else 'dx="7"'
            parts.append(
                f'<text class="{kinds[row]}" x="{x}" y="{y}" dy="4" {side}>{_escaped(label)}</text>'
            )
    return (
        f'<svg class="pca" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="The classes on the first two principal components">{"".join(parts)}</svg>'
    )


def merged_tree(domain: Content, top: Content, placed: dict[int, Link]) -> str:
    """Each class once: under its best mapping, or else its first parent, or else owl:Thing."""
    lines = {v.THING: "owl:Thing"}
    children: dict[str, list[Entity]] = {}
    for number, concept in enumerate(top.concepts):
        lines[concept.iri] = _line(concept, "top")
        parents = _parents(top, number)
        children.setdefault(parents[0].iri if parents else v.THING, []).append(concept)
    unfolded = set(lines)
    for number in own_classes(domain, top).tolist():
        concept, parents = domain.concepts[number], _parents(domain, number)
        if link := placed.get(number):
            parent = top.concepts[link.upper].iri
            lines[concept.iri] = _line(concept, "placed", _note(link, parents))
        else:
            parent = parents[0].iri if parents else v.THING
            lines[concept.iri] = _line(concept, "domain")
        children.setdefault(parent, []).append(concept)

    parts = []
    # None closes a branch.
    waiting: list[tuple[str, int] | None] = [(v.THING, 0)]
    while waiting:
        if (item := waiting.pop()) is None:
            parts.append("</details>")
            continue
        iri, depth = item
        # A top-level class's own domain classes come first, next to it. Unplaced roots come last.
        below = sorted(
            children.get(iri, ()),
            key=lambda e: ((e.iri in unfolded) == (iri != v.THING), e.label().lower()),
        )
        if below and depth < _DEEPEST:
            state = " open" if iri in unfolded or len(lines) <= _MOST_UNFOLDED else ""
            parts.append(f"<details{state}><summary>{lines[iri]}</summary>")
            waiting.append(None)
        else:
            parts.append(f"<div>{lines[iri]}</div>")
        waiting += [(entity.iri, depth + 1) for entity in reversed(below)]
    return f'<section class="tree">{"".join(parts)}</section>'


def _parents(content: Content, number: int) -> list[Entity]:
    hierarchy = content.hierarchy
    nodes = hierarchy.parents[hierarchy.node_of[number]]
    return [content.concepts[parent] for parent in hierarchy.concepts_of(nodes)]


def _note(link: Link, parents: Sequence[Entity]) -> str:
    mapping, notes = link.mapping, []
    if mapping.decision == "accepted":
        notes.append("confirmed")
    elif mapping.confidence is not None:
        notes.append(f"confidence {mapping.confidence:.2f}")
    if parents:
        notes.append("also under " + ", ".join(parent.label() for parent in parents))
    return "; ".join(notes)


def _line(entity: Entity, kind: str, note: str = "") -> str:
    name = f"{_MARKS[kind]} {_escaped(entity.label())}"
    remark = f"<small>{_escaped(note)}</small>" if note else ""
    return f'<span class="{kind}" title="{_escaped(entity.id)}">{name}</span>{remark}'


def _escaped(text: str) -> str:
    return html.escape(cell(text))
