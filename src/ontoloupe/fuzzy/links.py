"""Links between concepts that the hierarchy keeps apart, from their texts and their relations."""

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from ontoloupe import progress
from ontoloupe.ontology.content import Content
from ontoloupe.text.containment import likely_contained, normalised, paired_products, word_shares
from ontoloupe.text.tfidf import nearest, tfidf
from ontoloupe.text.wording import Wording, counted

# The shares of a node's link weight.
SIMILAR, CONTAINED, MENTIONED = 0.45, 0.4, 0.15
_NEIGHBOURS = 12
_CANDIDATE_NAMES = 20
# A link with less of a node's weight costs every query as much as a strong one, and changes little.
_WEAKEST = 0.012


def find_links(content: Content) -> csr_array:
    """The chance of each link from a node, given that the walker follows one. Rows sum to ≤ 1."""
    progress.report("Linking concepts")
    hierarchy, relations = content.hierarchy, content.relations
    size = len(hierarchy)
    wording = Wording.of(content.concepts, hierarchy.node_of, size)
    parents, ancestors = hierarchy.parents.matrix(), hierarchy.ancestors.matrix()
    related = counted(relations.subjects, relations.objects, (size, size))

    def elsewhere(links: csr_array) -> csr_array:
        """A link to an ancestor adds nothing to the hierarchy."""
        return csr_array(links - links * ancestors)

    referred = elsewhere(csr_array(related + wording.mentions_in_labels))
    bags = _bags(wording, csr_array(referred @ parents))
    shares = csr_array(
        diags_array(1.0 * (hierarchy.children.lengths() > 0)) @ word_shares(wording.labels)
    )
    candidates = elsewhere(likely_contained(bags, shares, _CANDIDATE_NAMES))
    links = csr_array(
        SIMILAR * _similar(wording, csr_array(related + 0.5 * related @ parents))
        + CONTAINED * _contained(bags, shares, candidates)
        + MENTIONED * _mentioned(elsewhere(csr_array(wording.mentions + related)))
    )
    links.data[links.data < _WEAKEST] = 0
    links.eliminate_zeros()
    return links


def _similar(wording: Wording, fillers: csr_array) -> csr_array:
    """Links to the nodes with the most similar words, and the same or sibling relations."""
    words = wording.labels + wording.synonyms + wording.definitions
    vectors = tfidf(csr_array(hstack([words, fillers])))
    cosines = nearest(vectors, vectors, _NEIGHBOURS + 1)
    return normalised(csr_array(cosines - diags_array(cosines.diagonal())).power(4), 0.1)


def _bags(wording: Wording, generalised: csr_array) -> csr_array:
    """The words that speak for a node, by degree.

    They include the names of the parents of what it refers to: where X is a Y, "regulation of X"
    then holds all of "regulation of Y".
    """
    named = (wording.labels + wording.synonyms).sign()
    implied = 0.9 * (generalised @ wording.labels).sign()
    return csr_array(named.maximum(implied).maximum(0.6 * wording.definitions.sign()))


def _contained(bags: csr_array, shares: csr_array, candidates: csr_array) -> csr_array:
    """Links to the inner nodes whose whole names a node's words cover. Longer names say more."""
    rows, columns = candidates.nonzero()
    length = np.diff(shares.indptr)[columns]
    covered = paired_products(bags, shares, rows, columns) * np.minimum((1 + length) / 5, 10) ** 0.1
    return normalised(csr_array((covered**6, (rows, columns)), candidates.shape), 1)


def _mentioned(mentions: csr_array) -> csr_array:
    """Links to what a node names or is related to. Rarer targets weigh more."""
    times = np.bincount(mentions.indices, minlength=mentions.shape[1])
    mentions.data = 1 / np.log(2 + times[mentions.indices])
    return normalised(mentions, 1)
