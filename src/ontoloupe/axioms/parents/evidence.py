"""What points from some terms to possible parents, found without trying all pairs."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.axioms.parents.background import Background
from ontoloupe.axioms.parents.sparse import (
    entries,
    highest,
    of_highest,
    scaled_rows,
    strongest,
    with_values,
    without,
)
from ontoloupe.axioms.parents.terms import Terms
from ontoloupe.ontology.arrays import Indices
from ontoloupe.text.containment import likely_contained, normalised, paired_products
from ontoloupe.text.tfidf import nearest

_NEIGHBOURS = 50
_NAMES = 60
_CANDIDATES = 110
# The children of a broader grandparent are too many to say anything.
_MOST_UNCLES = 60
_LEADS = (
    *("text_votes", "label_votes", "spelling_votes", "rest_votes", "text_votes_below"),
    *("siblings_there", "children_there", "uncle", "name_in_names", "name_in_all"),
)
WHOLE = 0.999


class Evidence:
    """Matrices with a row for each term.

    A term and its descendants give no evidence of where they stand themselves. So one edge can
    be hidden from one term, and the rest of the ontology stays whole.
    """

    def __init__(self, background: Background, terms: Terms) -> None:
        self.background, self.terms = background, terms
        self.stated = csr_array(terms.selves @ background.parents)
        self.stated_above = csr_array(terms.selves @ background.strict_ancestors)
        self.below = csr_array(terms.selves @ background.descendants)
        self.above = csr_array(terms.parents @ background.ancestors).sign().sorted_indices()
        self.vectors = background.vectors_of(terms)
        self.vectors["rest"] = self._unexplained()
        self.neighbours = {view: self._neighbours(view) for view in self.vectors}
        self.bags = self._own_bags()
        self.named = self._names_in(self.bags["names"])
        self.bags |= self._implied_bags()
        # Each has a column for each node.
        self.signals = self._votes() | self._family() | self._containment()

    @cached_property
    def candidates(self) -> tuple[Indices, Indices]:
        """Rows of terms, and the nodes that the signals put first for them."""
        barred = csr_array(self.above + self.below).sign()
        merit = csr_array(barred.shape)
        for lead in [*self.neighbours.values(), *(self.signals[name] for name in _LEADS)]:
            lead = without(lead, barred)
            rows = entries(lead)[0]
            relative = lead.data / highest(rows, lead.data, len(self.terms))[rows]
            merit = merit + with_values(lead, relative)
        merit = without(csr_array(merit + 0.3 * merit @ self.background.parents), barred)
        has_children = self.background.hierarchy.children.lengths() > 0
        weights = self.background.is_current * (1 + 3 * has_children)
        merit = with_values(merit, merit.data * weights[merit.indices])
        return entries(strongest(merit, _CANDIDATES))

    def _unexplained(self) -> csr_array:
        """The text without the words of known ancestors: what another parent must account for."""
        text = self.vectors["text"]
        words = csr_array(self.above @ self.background.label_words).sign()
        # The text has further columns, for relations.
        explained = csr_array((words.data, words.indices, words.indptr), text.shape)
        rest = without(text, explained)
        return scaled_rows(rest, 1 / np.sqrt(rest.power(2).sum(axis=1) + 1e-9)).sorted_indices()

    def _neighbours(self, view: str) -> csr_array:
        ours, theirs = self.vectors[view], self.background.vectors[view]
        found = without(nearest(ours, theirs, _NEIGHBOURS), self.below)
        # The search leaves out common words.
        return with_values(found, paired_products(ours, theirs, *entries(found)))

    def _own_bags(self) -> dict[str, csr_array]:
        names = csr_array(self.terms.labels + self.terms.synonyms).sign()
        return {
            "label": self.terms.labels.sign(),
            "names": names,
            "text": csr_array(names + self.terms.definitions).sign().sorted_indices(),
        }

    def _implied_bags(self) -> dict[str, csr_array]:
        """Where X is a Y, "regulation of X" holds all the words of "regulation of Y"."""
        background, words = self.background, self.background.label_words
        whole = with_values(self.named, 1.0 * (self.named.data > WHOLE))
        referred = without(
            csr_array(whole + self.terms.restrictions @ background.fillers), self.below
        )
        generalised = csr_array(referred @ background.parents @ words).sign()
        inherited = csr_array(self.above @ words).sign()
        expected = normalised(self.neighbours["text"].power(3)) @ background.parent_shares @ words
        names = self.bags["names"]
        everything = names.maximum(0.9 * generalised).maximum(0.7 * self.bags["text"])
        bags = {
            "generalised": self.bags["label"].maximum(generalised),
            "inherited": names.maximum(inherited),
            "expected": names.maximum(expected),
            "all": everything.maximum(0.7 * inherited).maximum(expected),
        }
        return {name: csr_array(bag).sorted_indices() for name, bag in bags.items()}

    def _names_in(self, bags: csr_array) -> csr_array:
        """For the nodes with a name that is largely in a bag, how much of the best one is."""
        shares = self.background.name_shares
        rows, names = entries(likely_contained(bags, shares, _NAMES))
        owners = self.background.wording.name_owners[names]
        covered = paired_products(bags, shares, rows, names)
        return without(of_highest(rows, owners, covered, self.below), self.below)

    def _containment(self) -> dict[str, csr_array]:
        in_all = self._names_in(self.bags["all"])
        # A parent whose descendant fits as well is probably too general.
        above = self.background.strict_ancestors
        return {
            "name_in_names": self.named,
            "name_in_all": in_all,
            "named_below": csr_array(self.named.power(8) @ above),
            "implied_below": csr_array(in_all.power(8) @ above),
            "named_child": csr_array(in_all.power(8) @ self.background.parents),
        }

    def _votes(self) -> dict[str, csr_array]:
        """Where the terms' look-alikes are."""
        background, votes = self.background, {}
        for view, cosines in self.neighbours.items():
            weights = normalised(cosines.power(4))
            votes[f"{view}_votes"] = weights @ background.parents
            if view != "label":
                votes[f"{view}_votes_below"] = weights @ background.ancestors
        alike = csr_array(0.5 * (self.neighbours["text"] + self.neighbours["spelling"]))
        rows, nodes = entries(alike)
        shared = paired_products(self.terms.parents, background.parents, rows, nodes)
        votes["sibling_votes"] = with_values(alike, alike.data**2 * shared) @ background.parents
        votes["closest_child"] = self._closest_child(alike)
        return {name: csr_array(matrix) for name, matrix in votes.items()}

    def _closest_child(self, alike: csr_array) -> csr_array:
        rows, nodes = entries(alike)
        places, parents = entries(self.background.parents[nodes])
        return of_highest(rows[places], parents, alike.data[places], alike)

    def _family(self) -> dict[str, csr_array]:
        """Where the terms' siblings and children are."""
        background, parents = self.background, self.terms.parents
        own = (parents * self.stated).sum(axis=1)
        siblings = np.maximum(parents @ background.hierarchy.children.lengths() - own, 1)
        there = csr_array(parents @ background.co_parents - scaled_rows(self.stated, own))
        below = csr_array(parents @ background.co_ancestors - scaled_rows(self.stated_above, own))
        partners = without(csr_array(self.terms.selves @ background.co_parents), self.below)
        children = np.maximum(self.terms.selves @ background.hierarchy.children.lengths(), 1)
        partners = scaled_rows(partners, 1 / children)
        grandparents = csr_array(parents @ background.parents)
        small_families = 1 / np.maximum(background.hierarchy.children.lengths(), 1)
        uncles = with_values(grandparents, small_families[grandparents.indices])
        uncles = with_values(uncles, uncles.data * (uncles.data >= 1 / _MOST_UNCLES))
        return {
            "siblings_there": there,
            "share_of_siblings": scaled_rows(there, 1 / siblings),
            "siblings_below": scaled_rows(below, 1 / siblings),
            "children_there": partners,
            "children_below": csr_array(partners @ background.ancestors),
            "uncle": csr_array(uncles @ background.children),
        }
