"""The candidate pairs of one kind of entity, with all that speaks for and against each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.alignment.matching.lexical import find_candidates, namesakes, sharing
from ontoloupe.alignment.matching.names import Names
from ontoloupe.alignment.matching.neighbours import Neighbours
from ontoloupe.alignment.matching.search import keys_of, nearest_vectors, one_to_one
from ontoloupe.alignment.matching.thesaurus import Thesaurus
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.ontology.content import numbers_of
from ontoloupe.ontology.entities import Entity
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.text.encoders import TextEncoder
from ontoloupe.text.folding import name_key

# Up to this many entities, the text model reads every unmatched name.
FEW_ENTITIES = 1000
_CLOSE_IN_MEANING = 3
# Two labels or synonyms, neither of them stated to be broader or narrower.
_SURE_TRUST = 0.75
_VOCABULARIES = (v.OBO_IN_OWL, v.OWL, v.RDF, v.RDFS, v.XSD, v.SWRL)


@dataclass(frozen=True)
class Evidence:
    """Entities are numbered through the source and then the target."""

    entities: list[Entity]
    names: Names
    thesaurus: Thesaurus
    neighbours: Neighbours
    # Equivalent already: accepted by the user, or one entity that both ontologies have.
    anchors: Indices
    # The anchors, and the pairs that share a name.
    sure: Indices
    pairs: Indices
    # Each pair's closest two names.
    closest: Indices
    # A value for each pair, as in `scoring.WEIGHTS`. Later steps add theirs.
    measures: dict[str, Vector]


def gather(
    entities: list[Entity],
    names: Names,
    neighbours: Neighbours,
    implied: csr_array,
    encoder: TextEncoder | None,
    decided: Sequence[Mapping],
) -> Evidence:
    """`implied` has the words that go without saying for each entity."""
    source, target = entities[: names.source_count], entities[names.source_count :]
    anchors, barred = _settled(source, target, decided)
    is_free = np.array(_mappable(source) + _mappable(target), dtype=bool)
    is_free[anchors] = False

    def allowed(pairs: Indices) -> Mask:
        return is_free[pairs].all(axis=1) & ~np.isin(keys_of(pairs), keys_of(barred))

    same = namesakes(names)
    same = same[allowed(names.owners[same])]
    trust = names.trust[same].prod(axis=1)
    is_sure = trust > _SURE_TRUST
    sure = np.concatenate([anchors, one_to_one(names.owners[same[is_sure]], trust[is_sure])])
    is_open = is_free.copy()
    is_open[sure] = False
    meaning_of = np.arange(len(entities))
    meaning_of[sure[:, 1]] = sure[:, 0]
    thesaurus = Thesaurus.of(names, meaning_of, is_open, encoder)

    children = neighbours.children_of(sure)
    stated = _stated(entities, len(source))
    proposed = [children[is_open[children].all(axis=1)], *stated.values()]
    if encoder and len(entities) <= FEW_ENTITIES:
        proposed.append(_close_in_meaning(names, is_open, encoder))
    found = find_candidates(names, same, np.concatenate(proposed), is_open, thesaurus, implied)

    kept = allowed(found.pairs)
    pairs = found.pairs[kept]
    measures = {name: values[kept] for name, values in found.measures.items()}
    measures |= {name: np.isin(keys_of(pairs), keys_of(p)) * 1.0 for name, p in stated.items()}
    # A few matches between two tiny ontologies say little.
    measures["overlap"] = np.full(len(pairs), min(1, len(sure) / (len(entities) / 2 + 10)))
    return Evidence(
        entities, names, thesaurus, neighbours, anchors, sure, pairs, found.names[kept], measures
    )


def _mappable(entities: list[Entity]) -> list[bool]:
    """Where classes are declared as a rule, an undeclared one belongs to some other ontology."""
    declares = sum(entity.declared for entity in entities) > 0.9 * len(entities)
    return [
        not entity.iri.startswith(_VOCABULARIES)
        and (entity.declared or bool(entity.labels) or not declares)
        for entity in entities
    ]


def _close_in_meaning(names: Names, is_open: Mask, encoder: TextEncoder) -> Indices:
    labels = names.labels[is_open]
    in_source = names.in_source[labels]
    if in_source.all() or not in_source.any():
        return np.empty((0, 2), dtype=np.int64)
    vectors = encoder([names.phrase(label) for label in labels])
    rows, columns, _ = nearest_vectors(vectors[in_source], vectors[~in_source], _CLOSE_IN_MEANING)
    return np.column_stack(
        [names.owners[labels[in_source][rows]], names.owners[labels[~in_source][columns]]]
    )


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


def _stated(entities: list[Entity], source_count: int) -> dict[str, Indices]:
    """The pairs where one cites the other, or that alone share a cross-reference or definition."""
    left, right = (
        {key: n for n in side for key in (entities[n].iri, entities[n].id)}
        for side in (range(source_count), range(source_count, len(entities)))
    )
    xrefs = [(xref, n) for n, entity in enumerate(entities) for xref in entity.xrefs]
    cited = [(n, right[xref]) for xref, n in xrefs if n < source_count and xref in right]
    cited += [(left[xref], n) for xref, n in xrefs if n >= source_count and xref in left]
    definitions = {(name_key(d.text), n): 0 for n, e in enumerate(entities) for d in e.definitions}
    return {
        "cited": np.array(cited, dtype=np.int64).reshape(-1, 2),
        "cocited": sharing(xrefs, source_count, 1),
        "definition": sharing(definitions, source_count, 1),
    }
