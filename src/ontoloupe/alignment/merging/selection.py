"""Which mappings a merge takes, before any reasoning."""

import re
from collections.abc import Iterable
from collections.abc import Mapping as Lookup

from ontoloupe.alignment.merging.links import AXIOMS, Link, axiom_for
from ontoloupe.ontology.axioms import EntityKind
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.ontology.rendering import Namer


def select(
    mappings: Iterable[Mapping],
    entities: Lookup[EntityKind, set[str]],
    min_confidence: float,
    name: Namer,
) -> list[Link]:
    """A link for each mapping, in their order."""
    links = [Link(mapping) for mapping in mappings]
    rejected = {_claim(link.mapping) for link in links if link.mapping.decision == "rejected"}
    for link in links:
        mapping = link.mapping
        if mapping.decision == "rejected":
            link.settle("rejected", "A reviewer rejected it.")
        elif _claim(mapping) in rejected and not mapping.decision:
            link.settle("rejected", "A reviewer rejected it in another row.")
        elif _claim(mapping) in rejected:
            link.settle("for review", "It is accepted here, and rejected in another row.")
        else:
            _translate(link, entities, name)
            if link.status in ("added", "annotated") and not mapping.decision:
                _weigh(link, min_confidence)
    _keep_one_parent([link for link in links if link.status == "added"], name)
    return links


def _claim(mapping: Mapping) -> tuple[str, ...]:
    """What a mapping says, whichever way round and in whichever vocabulary."""
    pair = mapping.subject, mapping.object
    match mapping.meaning:
        case "equivalent":
            return "equivalent", *sorted(pair)
        case "other":
            return mapping.predicate, *pair
    return "under", *(pair if mapping.meaning == "under" else pair[::-1])


def _translate(link: Link, entities: Lookup[EntityKind, set[str]], name: Namer) -> None:
    mapping = link.mapping
    ends = mapping.subject, mapping.object
    first, second = ([kind for kind in AXIOMS if iri in entities.get(kind, ())] for iri in ends)
    shared = [kind for kind in first if kind in second]
    if not first or not second:
        unknown = [iri for iri, kinds in zip(ends, (first, second), strict=True) if not kinds]
        link.settle("unknown entity", f"Neither ontology has {' or '.join(unknown)}.")
    elif mapping.meaning == "other":
        link.settle("annotated", f"{mapping.predicate} has no logical meaning here.")
    elif not shared:
        link.settle(
            "left out",
            f"The kinds differ: '{name(ends[0])}' is {_a(first[0])}, "
            f"and '{name(ends[1])}' is {_a(second[0])}.",
        )
    elif axiom := axiom_for(mapping, shared):
        link.axiom = axiom
    else:
        link.settle("annotated", f"OWL has no such axiom for {_a(shared[0])}.")


def _weigh(link: Link, min_confidence: float) -> None:
    confidence = link.mapping.confidence
    if confidence is None:
        link.settle("for review", "It is unreviewed, and has no confidence.")
    elif not confidence >= min_confidence:
        link.settle("for review", f"It is unreviewed, and less confident than {min_confidence:g}.")


def _keep_one_parent(links: list[Link], name: Namer) -> None:
    """A placement's rows for one class are rival candidates, not several parents."""
    parents: dict[str, str] = {}
    for link in sorted(links, key=lambda link: link.rank):
        if link.axiom and link.axiom.kind == "SubClassOf":
            lower, upper = map(str, link.axiom.arguments)
            if parents.setdefault(lower, upper) != upper and not link.mapping.decision:
                rival = f"'{name(parents[lower])}' is a more trusted parent for '{name(lower)}'."
                link.settle("for review", rival)


def _a(kind: EntityKind) -> str:
    words = re.sub(r"(?<=.)([A-Z])", r" \1", kind.removeprefix("Named")).lower()
    return f"an {words}" if words[0] in "aeiou" else f"a {words}"
