"""The numbers that describe a term and a possible parent."""

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.axioms.parents.evidence import Evidence
from ontoloupe.axioms.parents.sparse import entries, highest, totals, values_at
from ontoloupe.ontology.arrays import Indices, Mask, Vector
from ontoloupe.text.containment import normalised, paired_products

Features = dict[str, Vector]

# These are also given as their distance from the best candidate's.
_COMPARED = (
    *("text_cosine", "label_cosine", "spelling_cosine", "text_like_children", "closest_child"),
    *("label_like_children", "text_votes", "spelling_votes", "label_in_all", "weight_in_all"),
    *("label_in_names", "label_in_generalised", "common_ancestor", "restrictions_met"),
    *("rest_cosine", "word_leads_there", "words_used_there", "words_used_below"),
)
# The trees see only the magnitude of these counts, up to a limit. A hidden edge lowers them by one,
# so from exact counts they would learn to know it by that.
_COARSE = {
    **dict.fromkeys(("same_edit", "same_drop", "same_addition"), 7.0),
    **dict.fromkeys(("children", "descendants"), np.inf),
}


def describe(evidence: Evidence, rows: Indices, nodes: Indices, candidates: int) -> Features:
    """The first so many pairs are the terms' candidates, with which all pairs are compared."""
    features = {name: values_at(matrix, rows, nodes) for name, matrix in evidence.signals.items()}
    is_stated = values_at(evidence.stated, rows, nodes)
    features |= _likeness(evidence, rows, nodes, is_stated)
    features |= _containment(evidence, rows, nodes)
    features |= _position(evidence, rows, nodes, is_stated)
    features |= _telling_words(evidence, rows, nodes, is_stated)
    features |= _of_terms(evidence, rows)
    edits = evidence.background.edits.counts(evidence.bags["label"], rows, nodes)
    features |= {name: counts - is_stated for name, counts in edits.items()}
    for name in _COMPARED:
        best = highest(rows[:candidates], features[name][:candidates], len(evidence.terms))
        features[f"{name}_behind"] = best[rows] - features[name]
    return features


def chosen(features: Features, which: Indices | Mask | slice) -> Features:
    return {name: values[which] for name, values in features.items()}


def as_matrix(features: Features) -> Vector:
    features = features | {
        name: np.floor(np.log2(1 + features[name].clip(0, most))) for name, most in _COARSE.items()
    }
    # Rounding removes the traces that taking a term out of a sum leaves, which trees would find.
    return np.array(list(features.values())).T.round(5).astype(np.float32, order="C")


def _likeness(evidence: Evidence, rows: Indices, nodes: Indices, is_stated: Vector) -> Features:
    background, features = evidence.background, {}
    for view, ours in evidence.vectors.items():
        features[f"{view}_cosine"] = paired_products(ours, background.vectors[view], rows, nodes)
    stated = np.flatnonzero(is_stated)
    for view, sums in background.child_sums.items():
        ours, own = (
            evidence.vectors[view],
            csr_array(evidence.terms.selves @ background.vectors[view]),
        )
        products = paired_products(ours, sums, rows, nodes)
        products -= is_stated * (ours * own).sum(axis=1)[rows]
        squares = background.child_squares[view][nodes].astype(float)
        squares[stated] += own.power(2).sum(axis=1)[rows[stated]]
        squares[stated] -= 2 * paired_products(own, sums, rows[stated], nodes[stated])
        features[f"{view}_like_children"] = products / np.sqrt(np.maximum(squares, 1))
    labels = background.vectors["label"]
    of_parents = csr_array(normalised(evidence.terms.parents) @ labels).sorted_indices()
    features["like_parents"] = paired_products(of_parents, labels, rows, nodes)
    return features


def _containment(evidence: Evidence, rows: Indices, nodes: Indices) -> Features:
    background, bags = evidence.background, evidence.bags
    shares = background.label_shares[nodes]
    pairs, words = entries(shares)
    features: Features = {}
    for name, bag in bags.items():
        found = bag.astype(np.float32).toarray()[rows[pairs], words]
        features[f"label_in_{name}"] = totals(pairs, found * shares.data, len(rows))
        if name in ("names", "all"):
            rarities = background.word_rarities[words]
            features[f"weight_in_{name}"] = totals(pairs, found * rarities, len(rows))
            features[f"weight_not_in_{name}"] = totals(pairs, (1 - found) * rarities, len(rows))
    features["definition_in_text"] = paired_products(
        bags["text"], background.definition_shares, rows, nodes
    )
    met = csr_array(evidence.terms.restrictions @ background.implied_restrictions).sign()
    features["restrictions_met"] = paired_products(met, background.restriction_shares, rows, nodes)
    features["parent_restrictions"] = 1.0 * np.diff(background.restrictions.indptr)[nodes]
    features["parent_words"] = 1.0 * np.diff(shares.indptr)
    features["fewer_words"] = np.diff(bags["label"].indptr)[rows] - features["parent_words"]
    return features


def _telling_words(
    evidence: Evidence, rows: Indices, nodes: Indices, is_stated: Vector
) -> Features:
    """Where the other concepts are that use each word of a term's label."""
    background, selves = evidence.background, evidence.terms.selves
    shares = normalised(evidence.vectors["label"])[rows]
    pairs, words = entries(shares)
    rows, nodes, size = rows[pairs], nodes[pairs], len(rows)
    own = values_at(csr_array(selves @ background.name_words), rows, words)
    uses = background.word_uses[words] - own + 1
    there = values_at(background.uses_by_children, nodes, words) - own * is_stated[pairs]
    # What lies below a term cannot be taken out of these sums cheaply, so only leaves use them.
    is_leaf = (selves @ background.hierarchy.children.lengths() == 0)[rows]
    below = values_at(background.uses_below, nodes, words)
    below = is_leaf * (below - own * values_at(evidence.stated_above, rows, nodes))
    in_parent = values_at(background.name_words, nodes, words)
    is_new = values_at(evidence.vectors["rest"], rows, words) > 0
    family = background.hierarchy.children.lengths()[nodes] - is_stated[pairs] + 1

    def mean(values: Vector | Mask) -> Vector:
        return totals(pairs, shares.data * values, size)

    return {
        "word_leads_there": highest(pairs, there / uses, size),
        "word_leads_below": highest(pairs, below / uses, size),
        "new_word_leads_there": highest(pairs, is_new * there / uses, size),
        "new_word_leads_below": highest(pairs, is_new * below / uses, size),
        "words_used_there": mean(there + in_parent > 0),
        "words_used_below": mean(below > 0),
        "words_usual_there": mean((there + in_parent) / family),
        "words_in_parent": mean(in_parent),
        "new_words_in_parent": mean(is_new * in_parent),
        "words_left_over": mean(is_new * (1 - in_parent)),
    }


def _position(evidence: Evidence, rows: Indices, nodes: Indices, is_stated: Vector) -> Features:
    background, terms = evidence.background, evidence.terms
    hierarchy = background.hierarchy
    sizes = hierarchy.descendants.lengths()
    children = hierarchy.children.lengths()[nodes] - is_stated
    own = values_at(evidence.stated_above, rows, nodes) * (terms.selves @ sizes)[rows]
    common = csr_array(evidence.above[rows] * background.ancestors[nodes])
    pairs, shared = entries(common)
    return {
        "children": children,
        "descendants": np.maximum(sizes[nodes] - 1 - own, children) * (children > 0),
        "depth": 1.0 * hierarchy.depth[nodes],
        "parents": 1.0 * hierarchy.parents.lengths()[nodes],
        "common_ancestor": highest(pairs, np.log(background.size / sizes)[shared], len(rows)),
        "new_ancestors": 1.0 * hierarchy.ancestors.lengths()[nodes] - np.diff(common.indptr),
        "parents_above": paired_products(evidence.above, background.parent_shares, rows, nodes),
        "under_parent": paired_products(terms.parents, background.ancestors, rows, nodes),
        "like_its_parents": paired_products(
            evidence.signals["text_votes_below"], background.parent_shares, rows, nodes
        ),
    }


def _of_terms(evidence: Evidence, rows: Indices) -> Features:
    terms, hierarchy = evidence.terms, evidence.background.hierarchy
    return {
        "known_parents": terms.parents.sum(axis=1)[rows],
        "own_children": (terms.selves @ hierarchy.children.lengths())[rows],
        "own_definition": terms.definitions.sum(axis=1)[rows],
    }
