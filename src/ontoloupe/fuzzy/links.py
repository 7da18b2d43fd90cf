"""Links between concepts that the hierarchy keeps apart, found in their names and definitions."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ontoloupe import progress
from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.text.mentions import find_mentions
from ontoloupe.text.tfidf import nearest, tfidf
from ontoloupe.text.tokens import Tokens

NEIGHBOURS = 15


def find_links(model: Content) -> csr_array:
    """The chance of each link from a node, given that the walker follows one. Rows sum to ≤ 1."""
    progress.report("Linking concepts")
    texts, owners, is_name = [], [], []
    for node, entity in zip(model.hierarchy.node_of.tolist(), model.concepts, strict=True):
        names = {
            entity.label(),
            *[t.text for t in entity.labels],
            *[s.text for s in entity.synonyms],
        }
        definitions = [text.text for text in entity.definitions]
        texts += [*names, *definitions]
        owners += [node] * (len(names) + len(definitions))
        is_name += [True] * len(names) + [False] * len(definitions)
    tokens = Tokens.of(texts)
    owner = np.array(owners, dtype=np.int32)
    mentioning, mentioned = find_mentions(tokens, np.array(is_name, dtype=bool))
    mentions = _mention_links(model.hierarchy, owner[mentioning], owner[mentioned])
    similar = _similarity_links(tokens, owner, len(model.hierarchy))
    return csr_array(0.5 * _normalised(mentions) + 0.5 * _normalised(similar))


def _mention_links(hierarchy: Hierarchy, sources: Indices, targets: Indices) -> csr_array:
    """Links to the concepts that a node names, but for its ancestors. Rarer mentions weigh more."""
    size = len(hierarchy)
    links = csr_array((np.ones(len(sources)), (sources, targets)), shape=(size, size))
    links = csr_array(links - links * hierarchy.ancestors.matrix())
    links.data = 1 / np.log(2 + np.bincount(links.indices, minlength=size)[links.indices])
    return links


def _similarity_links(tokens: Tokens, owner: Indices, size: int) -> csr_array:
    """Links to the nodes with the most similar words, weighted by the squared cosine."""
    counts = csr_array(
        (np.ones(len(tokens.words)), (owner[tokens.texts], tokens.words)),
        shape=(size, len(tokens.vocabulary)),
    )
    vectors = tfidf(counts)
    cosines = nearest(vectors, vectors, NEIGHBOURS + 1)
    return csr_array(cosines - diags_array(cosines.diagonal())).power(2)


def _normalised(weights: csr_array) -> csr_array:
    totals = weights.sum(axis=1)
    return csr_array(diags_array(1 / np.where(totals > 0, totals, 1)) @ weights)
