"""Mappings against a reference."""

from collections.abc import Iterable

from ontoloupe.ontology.mappings import Mapping


def precision_and_recall(
    found: Iterable[Mapping], reference: Iterable[Mapping]
) -> dict[str, float]:
    ours, theirs = _equivalences(found), _equivalences(reference)
    right = len(ours & theirs)
    return {
        "precision": right / max(len(ours), 1),
        "recall": right / max(len(theirs), 1),
        "f1": 2 * right / max(len(ours) + len(theirs), 1),
    }


def top_accuracy(found: Iterable[Mapping], reference: Iterable[Mapping]) -> dict[str, float]:
    """Over the placed classes that the reference has: is the first, or any, candidate right?"""
    right = {(m.subject, m.object) for m in reference if m.decision != "rejected"}
    known = {subject for subject, _ in right}
    verdicts: dict[str, list[bool]] = {}
    for mapping in sorted(found, key=lambda mapping: -(mapping.confidence or 0)):
        if mapping.subject in known:
            verdicts.setdefault(mapping.subject, []).append(
                (mapping.subject, mapping.object) in right
            )
    return {
        "classes": len(verdicts),
        "first_right": sum(ranked[0] for ranked in verdicts.values()) / max(len(verdicts), 1),
        "any_right": sum(map(any, verdicts.values())) / max(len(verdicts), 1),
    }


def _equivalences(mappings: Iterable[Mapping]) -> set[tuple[str, str]]:
    return {
        (m.subject, m.object)
        for m in mappings
        if m.meaning == "equivalent" and m.decision != "rejected" and m.subject != m.object
    }
