"""The evidence for pairs of properties: their names, domains and ranges."""

from collections.abc import Sequence

import numpy as np

from ontoloupe import progress
from ontoloupe.alignment.matching.evidence import Evidence, gather
from ontoloupe.alignment.matching.names import Names
from ontoloupe.alignment.matching.neighbours import Neighbours
from ontoloupe.alignment.matching.scoring import ask_model
from ontoloupe.alignment.matching.signatures import Signatures, fit
from ontoloupe.ontology.entities import Entity
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.text.encoders import TextEncoder


def property_evidence(
    properties: tuple[list[Entity], list[Entity]],
    signatures: tuple[Signatures, Signatures],
    classes: dict[str, str],
    encoder: TextEncoder | None,
    decided: Sequence[Mapping],
) -> Evidence:
    """`classes` leads from each matched class of the source to the target's."""
    progress.report("Comparing properties")
    entities = [*properties[0], *properties[1]]
    names = Names.of(*properties, properties=True)
    # "submit paper" and "submit" are one name if the range of both is a paper.
    implied = names.bags_of(
        [
            " ".join(side.labels(entity.iri, 0) + side.labels(entity.iri, 1))
            for side, own in zip(signatures, properties, strict=True)
            for entity in own
        ]
    )
    evidence = gather(entities, names, Neighbours.none(len(entities)), implied, encoder, decided)
    iris = [(entities[a].iri, entities[b].iri) for a, b in evidence.pairs]
    for end, name in enumerate(("domain", "range")):
        evidence.measures[name] = np.array([fit(*signatures, *pair, end, classes) for pair in iris])
    evidence.measures["property"] = np.ones(len(iris))
    if encoder:
        evidence.measures["model"] = ask_model(evidence, encoder)
    return evidence
