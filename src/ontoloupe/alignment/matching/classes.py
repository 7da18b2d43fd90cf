"""The evidence for pairs of classes: their names, and the classes around them."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ontoloupe import progress
from ontoloupe.alignment.matching.evidence import Evidence, gather
from ontoloupe.alignment.matching.names import Names
from ontoloupe.alignment.matching.neighbours import Neighbours, agreement
from ontoloupe.alignment.matching.scoring import LIKELY, ask_model, confidences
from ontoloupe.alignment.matching.search import one_to_one, row_products
from ontoloupe.alignment.matching.signatures import Signatures
from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.mappings import Mapping
from ontoloupe.text.encoders import TextEncoder
from ontoloupe.text.tfidf import tfidf


def class_evidence(
    source: Signatures, target: Signatures, encoder: TextEncoder | None, decided: Sequence[Mapping]
) -> Evidence:
    progress.report("Comparing names")
    left, right = source.side.concepts, target.side.concepts
    names, neighbours = Names.of(left, right), Neighbours.of(source, target)
    labels = names.bags[names.labels]
    implied = csr_array((neighbours.above + neighbours.linked) @ labels)
    evidence = gather([*left, *right], names, neighbours, implied, encoder, decided)

    progress.report("Comparing neighbours")
    pairs = evidence.pairs
    around = neighbours.parents + neighbours.parents.T + neighbours.linked
    context = tfidf(csr_array(around @ labels)).sorted_indices()
    evidence.measures["context"] = row_products(context, pairs[:, 0], context, pairs[:, 1])
    _compare_neighbours(evidence, evidence.sure)
    if encoder:
        evidence.measures["model"] = ask_model(evidence, encoder)
    # The likely matches now support their own neighbours.
    chances = confidences(evidence)
    likely = one_to_one(pairs[chances >= LIKELY], chances[chances >= LIKELY])
    _compare_neighbours(evidence, np.concatenate([evidence.anchors, likely]))
    return evidence


def _compare_neighbours(evidence: Evidence, matched: Indices) -> None:
    for name, around in evidence.neighbours.kinds().items():
        evidence.measures[name], evidence.measures[f"{name}_known"] = agreement(
            around, evidence.pairs, matched
        )
