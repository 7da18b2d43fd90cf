"""The paper's Table 3: how far placements agree with a reference."""

import typing
from collections.abc import Sequence
from dataclasses import dataclass

from ontoloupe.alignment.paper.selection import own_classes
from ontoloupe.ontology.content import Content, numbers_of
from ontoloupe.ontology.mappings import Mapping

Unit = typing.Literal["top", "domain"]


class Link(typing.NamedTuple):
    """A domain concept under a top-level concept."""

    lower: int
    upper: int
    mapping: Mapping


@dataclass(frozen=True)
class Accuracy:
    """A share is None where it has no denominator."""

    # Of the classes with a link that the reference can judge: the best is right; one of three is.
    top_1: float | None
    top_3: float | None
    # The paper's "matched classes" can pass the number of classes, so it counts links.
    matched: int
    # The share of the classes that have a link, which the two accuracies say nothing about.
    coverage: float | None
    # The links that the reference can judge, and the share of them that are right.
    judged: int
    precision: float | None


def table_3(
    domain: Content,
    top: Content,
    mappings: Sequence[Mapping],
    reference: Sequence[Mapping],
    *,
    by: Unit = "top",
    exact: bool = True,
) -> Accuracy:
    """The paper counts `by` top-level class.

    A link is right if it names the most specific top-level class that the reference puts the
    domain class or an ancestor of it under. Without `exact`, any class above that is right too.
    """
    found = links(domain, top, mappings)
    found.sort(key=lambda link: -(link.mapping.confidence or 0))
    stated: dict[int, set[int]] = {}
    for lower, upper, _ in links(domain, top, reference):
        nodes = stated.setdefault(int(domain.hierarchy.node_of[lower]), set())
        nodes.add(int(top.hierarchy.node_of[upper]))

    verdicts: dict[int, list[bool]] = {}
    for lower, upper, _ in found:
        row = verdicts.setdefault(upper if by == "top" else lower, [])
        if answers := _answers(domain, top, lower, stated, exact=exact):
            row.append(int(top.hierarchy.node_of[upper]) in answers)
    rows = [row for row in verdicts.values() if row]
    judged = sum(map(len, rows))
    classes = len(top.concepts) if by == "top" else len(own_classes(domain, top))
    return Accuracy(
        top_1=_share(sum(row[0] for row in rows), len(rows)),
        top_3=_share(sum(any(row[:3]) for row in rows), len(rows)),
        matched=len(found),
        coverage=_share(len(verdicts), classes),
        judged=judged,
        precision=_share(sum(map(sum, rows)), judged),
    )


def links(domain: Content, top: Content, mappings: Sequence[Mapping]) -> list[Link]:
    """The mappings that place a class, whichever way round they are written. Each pair once."""
    uppers = numbers_of(top.concepts)
    lowers = {iri: n for iri, n in numbers_of(domain.concepts).items() if iri not in uppers}
    found: dict[tuple[int, int], Mapping] = {}
    for mapping in mappings:
        pair = mapping.subject, mapping.object
        ways = {"under": [pair], "over": [pair[::-1]], "equivalent": [pair, pair[::-1]]}
        for lower, upper in ways.get(mapping.meaning, ()):
            if lower in lowers and upper in uppers and mapping.decision != "rejected":
                found.setdefault((lowers[lower], uppers[upper]), mapping)
    return [Link(*pair, mapping) for pair, mapping in found.items()]


def _answers(
    domain: Content, top: Content, lower: int, stated: dict[int, set[int]], *, exact: bool
) -> set[int]:
    """The top-level nodes that are right for a domain concept."""
    lineage = domain.hierarchy.ancestors[domain.hierarchy.node_of[lower]].tolist()
    named = {upper for node in lineage for upper in stated.get(node, ())}
    above = {a for node in named for a in top.hierarchy.ancestors[node].tolist() if a != node}
    return named - above if exact else named | above


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
