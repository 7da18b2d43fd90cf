"""Classes whose place under the top level is already known."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from operator import itemgetter

from ontoloupe.alignment.placement.terms import Term
from ontoloupe.errors import OptionError
from ontoloupe.ontology.content import Content, numbers_of
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.ontology.structure import Structure

_MOST_EXAMPLES = 1500


def top_nodes(top: Content) -> dict[str, int]:
    return {e.iri: int(node) for e, node in zip(top.concepts, top.hierarchy.node_of, strict=True)}


def placed_classes(ontology: Content, top: Content) -> dict[int, list[int]]:
    """The nearest nodes of `top` at or above each concept that has any, but for its own classes."""
    nodes, hierarchy, numbers = top_nodes(top), ontology.hierarchy, numbers_of(ontology.concepts)
    # A class that a file names only in an equivalence is none of its concepts.
    same = Structure.of(a for a in ontology.axioms if a.kind == "EquivalentClasses").equivalents
    reached: dict[int, set[int]] = {}
    for lower, upper in [*zip(nodes, nodes, strict=True), *same]:
        if lower in numbers and upper in nodes:
            for below in hierarchy.descendants[hierarchy.node_of[numbers[lower]]].tolist():
                reached.setdefault(below, set()).add(nodes[upper])
    # A file that only refers to the top level lacks its hierarchy, so `top` says what is nearest.
    above = [set(top.hierarchy.ancestors[n].tolist()) - {n} for n in range(len(top.hierarchy))]
    return {
        number: sorted(found.difference(*[above[node] for node in found]))
        for number, node in enumerate(hierarchy.node_of.tolist())
        if (found := reached.get(node)) and ontology.concepts[number].iri not in nodes
    }


def unplaced_roots(domain: Content, top: Content) -> list[int]:
    """One concept of each root that is neither a class of the top level nor equivalent to one."""
    nodes, placed = top_nodes(top), placed_classes(domain, top)
    firsts = sorted(int(domain.hierarchy.members[root][0]) for root in domain.hierarchy.roots)
    return [n for n in firsts if n not in placed and domain.concepts[n].iri not in nodes]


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


def decided_placements(
    decided: Sequence[Mapping], nodes: dict[str, int]
) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """The accepted and the rejected nodes of each subject. Other mappings say nothing of its place."""
    accepted: dict[str, list[int]] = {}
    rejected: dict[str, list[int]] = {}
    for mapping in decided:
        if (node := nodes.get(mapping.object)) is None:
            continue
        if mapping.decision == "accepted" and mapping.meaning in ("under", "equivalent"):
            accepted.setdefault(mapping.subject, []).append(node)
        elif mapping.decision == "rejected" and mapping.meaning == "under":
            rejected.setdefault(mapping.subject, []).append(node)
    return accepted, rejected
