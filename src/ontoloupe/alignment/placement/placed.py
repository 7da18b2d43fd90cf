"""Classes whose place under the top level is already known."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from operator import itemgetter

import numpy as np

from ontoloupe.alignment.placement.terms import Term
from ontoloupe.errors import OptionError
from ontoloupe.ontology.content import Content

_MOST_EXAMPLES = 1500


def top_nodes(top: Content) -> dict[str, int]:
    return {e.iri: int(node) for e, node in zip(top.concepts, top.hierarchy.node_of, strict=True)}


def placed_classes(ontology: Content, top: Content) -> dict[int, list[int]]:
    """The nearest nodes of `top` above each concept that has any, shallow concepts first.

    The top level's own classes are left out.
    """
    nodes, hierarchy = top_nodes(top), ontology.hierarchy
    own = {number: nodes[e.iri] for number, e in enumerate(ontology.concepts) if e.iri in nodes}
    reached: dict[int, set[int]] = {}
    for number, node in own.items():
        for below in hierarchy.descendants[hierarchy.node_of[number]].tolist():
            reached.setdefault(below, set()).add(node)
    # A file that only refers to the top level lacks its hierarchy, so `top` says what is nearest.
    above = [set(top.hierarchy.ancestors[n].tolist()) - {n} for n in range(len(top.hierarchy))]
    placed = {}
    for number in np.argsort(hierarchy.depth[hierarchy.node_of], kind="stable").tolist():
        if number not in own and (found := reached.get(int(hierarchy.node_of[number]))):
            placed[number] = sorted(found.difference(*[above[node] for node in found]))
    return placed


def unplaced_roots(domain: Content, top: Content) -> list[int]:
    """One concept of each root that is not a class of the top level."""
    nodes = top_nodes(top)
    groups = [domain.hierarchy.members[root].tolist() for root in domain.hierarchy.roots]
    return sorted(g[0] for g in groups if not any(domain.concepts[n].iri in nodes for n in g))


def known_placements(
    domain: Content,
    top: Content,
    examples: Sequence[Content],
    placed_terms: Sequence[tuple[str, str, str]],
) -> dict[Term, list[int]]:
    """The terms that the user has placed, with their nodes of `top`.

    Of very many, each node keeps an even share, and those nearest to it, which are most like roots.
    """
    nodes = top_nodes(top)
    found: list[tuple[int, Term, list[int]]] = []
    for label, definition, iri in placed_terms:
        if iri not in nodes:
            raise OptionError(f'The example "{label}" is under {iri}, which the top level lacks.')
        found.append((0, Term(label, definition), [nodes[iri]]))
    for count, ontology in enumerate([domain, *examples]):
        placed = placed_classes(ontology, top)
        if count and not placed:
            raise OptionError(
                f"Example ontology {count} has no class under a class of the top level. "
                "Both must use the same IRIs."
            )
        depths = ontology.hierarchy.depth[ontology.hierarchy.node_of]
        found += [(depths[n], Term.of(ontology.concepts[n]), above) for n, above in placed.items()]

    by_node: dict[int, dict[Term, list[int]]] = {}
    for _, term, above in sorted(found, key=itemgetter(0)):
        by_node.setdefault(above[0], {}).setdefault(term, above)
    in_turns = chain.from_iterable(zip_longest(*[terms.items() for terms in by_node.values()]))
    return dict(islice(filter(None, in_turns), _MOST_EXAMPLES))
