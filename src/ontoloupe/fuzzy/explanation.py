"""Why a concept is a hit: its degree in each operand, and the route behind that degree."""

import typing
from dataclasses import dataclass

from ontoloupe.fuzzy.composition import Composer
from ontoloupe.fuzzy.expressions import Named, Query, Some, literals, normal_form
from ontoloupe.fuzzy.verdicts import TRUE, Judge

Route = typing.Literal["under", "above", "link", "shared ancestor", "relation", "none"]


@dataclass(frozen=True)
class Trace:
    operand: Named | Some
    negated: bool
    degree: float
    route: Route
    # The node that the route passes through: the shared ancestor, or the link's far end.
    via: int | None


def trace(composer: Composer, judge: Judge, query: Query, nodes: list[int]) -> list[list[Trace]]:
    """For each node, a trace to each operand of the query."""
    traces: list[list[Trace]] = [[] for _ in nodes]
    for atom, negated in dict.fromkeys(literals(normal_form(query))):
        vector, verdicts = composer.embed(atom), judge.verdicts(atom)
        for node, found in zip(nodes, traces, strict=True):
            route: Route
            if isinstance(atom, Named):
                route, via = _route(composer, node, composer.node(atom))
            else:
                route, via = "relation" if verdicts[node] == TRUE else "none", None
            degree = composer.interpretation.degree(vector, node)
            found.append(Trace(atom, negated, degree, route, via))
    return traces


def _route(composer: Composer, node: int, operand: int) -> tuple[Route, int | None]:
    hierarchy, interpretation = composer.hierarchy, composer.interpretation
    if hierarchy.is_under(node, operand):
        return "under", None
    if hierarchy.is_under(operand, node):
        return "above", None
    if (target := interpretation.link(node, operand)) is not None:
        return "link", target
    if interpretation.link(operand, node) is not None:
        return "link", operand
    shared = set(hierarchy.ancestors[node].tolist()) & set(hierarchy.ancestors[operand].tolist())
    if not shared:
        return "none", None
    return "shared ancestor", min(sorted(shared), key=hierarchy.descendant_count.item)
