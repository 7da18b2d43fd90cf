"""The candidate pairs of one kind of entity, with all that speaks for and against each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ontoloupe import progress
from ontoloupe.alignment.matching.lexical import find_candidates, namesakes, sharing
from ontoloupe.alignment.matching.names import Names
from ontoloupe.alignment.matching.neighbours import Neighbours
from ontoloupe.alignment.matching.thesaurus import Thesaurus
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.ontology.content import numbers_of
from ontoloupe.ontology.entities import Entity
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.text.encoders import TextEncoder

_VOCABULARIES = (v.OBO_IN_OWL, v.OWL, v.RDF, v.RDFS, v.XSD, v.SWRL)


@dataclass(frozen=True)
class Evidence:
    """Entities are numbered through the source and then the target."""

    entities: list[Entity]
    # Equivalent already: accepted by the user, or one entity that both ontologies have.
    anchors: Indices
    # The anchors, and the pairs that share a name.
    sure: Indices
    pairs: Indices
    # Each pair's closest two names.
    texts: list[tuple[str, str]]
    # A value for each pair, under the names that `scoring.WEIGHTS` has.
    measures: dict[str, Vector]


def gather(
    source: list[Entity],
    target: list[Entity],
    neighbours: Neighbours | None,
    encoder: TextEncoder | None,
    decided: Sequence[Mapping],
) -> Evidence:
    """Properties have no `neighbours`."""
    progress.report("Comparing names")
    entities = [*source, *target]
    names = Names.of(source, target, properties=neighbours is None)
    neighbours = neighbours or Neighbours.none(len(entities))
    anchors, barred = _settled(source, target, decided)
    is_free = np.array(
        [not entity.iri.startswith(_VOCABULARIES) for entity in entities], dtype=bool
    )
    is_free[anchors] = False

    def allowed(pairs: Indices) -> Mask:
        return is_free[pairs].all(axis=1) & ~np.isin(_keys(pairs), _keys(barred))

    same = namesakes(names)
    same = same[allowed(names.owners[same])]
    trust = names.trust[same].prod(axis=1)
    named = names.owners[same[trust > 0.75]]
    sure = np.concatenate([anchors, named[one_to_one(named, trust[trust > 0.75])]])
    is_open = is_free.copy()
    is_open[sure] = False
    meaning_of = np.arange(len(entities))
    meaning_of[sure[:, 1]] = sure[:, 0]
    thesaurus = Thesaurus.of(names, meaning_of, is_open, encoder)

    children = neighbours.children_of(sure)
    referred = _cross_references(entities, len(source))
    proposed = np.concatenate([children[is_open[children].all(axis=1)], referred])
    found = find_candidates(names, same, proposed, is_open, thesaurus, neighbours)
    kept = allowed(found.pairs)
    pairs = found.pairs[kept]
    measures = {
        "same": found.same_words[kept] * 1.0,
        "synonym": 1 - found.trust[kept],
        "words": found.words[kept],
        "spelling": found.spelling[kept],
        "contrast": found.contrast[kept],
        "heads": found.heads[kept],
        "reference": np.isin(_keys(pairs), _keys(referred)) * 1.0,
        "overlap": np.full(len(pairs), len(sure) / max(1, min(len(source), len(target)))),
    }
    texts = [(names.texts[a], names.texts[b]) for a, b in found.names[kept].tolist()]
    return Evidence(entities, anchors, sure, pairs, texts, measures)


def one_to_one(pairs: Indices, scores: Vector) -> Indices:
    """The places of the pairs that a greedy choice takes, best first."""
    taken: set[int] = set()
    chosen = []
    order = np.argsort(-scores, kind="stable")
    for place, pair in zip(order.tolist(), pairs[order].tolist(), strict=True):
        if taken.isdisjoint(pair):
            taken.update(pair)
            chosen.append(place)
    return np.array(chosen, dtype=np.int64)


def _keys(pairs: Indices) -> Indices:
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def _settled(
    source: list[Entity], target: list[Entity], decided: Sequence[Mapping]
) -> tuple[Indices, Indices]:
    """The pairs known to be equivalent, and all that the user has ruled on, whichever way round."""
    left, right = numbers_of(source), numbers_of(target)

    def numbered(pairs: list[tuple[str, str]]) -> Indices:
        found = {
            (left[a], len(source) + right[b])
            for pair in pairs
            for a, b in (pair, pair[::-1])
            if a in left and b in right
        }
        return np.array(sorted(found), dtype=np.int64).reshape(-1, 2)

    accepted = [m for m in decided if m.decision == "accepted" and m.meaning == "equivalent"]
    return (
        numbered([(iri, iri) for iri in left] + [(m.subject, m.object) for m in accepted]),
        numbered([(m.subject, m.object) for m in decided if m.decision]),
    )


def _cross_references(entities: list[Entity], source_count: int) -> Indices:
    """The pairs where one cites the other, or both cite something that no third entity does."""
    keys = [
        (key, number)
        for number, entity in enumerate(entities)
        for key in sorted({entity.iri, entity.id, *entity.alt_ids, *entity.xrefs})
    ]
    return sharing(keys, source_count, most=1)
