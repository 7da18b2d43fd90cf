"""An ontology as the matrices that every search for parents reads."""

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from ontoloupe.axioms.parents.edits import Edits
from ontoloupe.axioms.parents.sparse import entries, scaled_rows
from ontoloupe.axioms.parents.terms import Terms
from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.content import Content
from ontoloupe.text.containment import normalised, word_shares
from ontoloupe.text.tfidf import rarity, tfidf
from ontoloupe.text.tokens import Tokens
from ontoloupe.text.wording import Wording, counted

_PIECE_LENGTH = 4


class Background:
    """Rows, and the columns of square matrices, are nodes of the hierarchy."""

    def __init__(self, content: Content) -> None:
        self.hierarchy = hierarchy = content.hierarchy
        self.size = len(hierarchy)
        is_current = np.array([not concept.obsolete for concept in content.concepts], dtype=bool)
        self.is_current = np.bincount(hierarchy.node_of[is_current], minlength=self.size) > 0
        self.parents, self.children = hierarchy.parents.matrix(), hierarchy.children.matrix()
        self.ancestors = hierarchy.ancestors.matrix()
        self.descendants = hierarchy.descendants.matrix()
        self.strict_ancestors = csr_array(self.ancestors - eye_array(self.size))
        # For each node, how many of its children have each parent, and lie under each node.
        self.co_parents = csr_array(self.children @ self.parents)
        self.co_ancestors = csr_array(self.children @ self.strict_ancestors)
        self._read_relations(content)
        self._read_texts(content)
        # SciPy would sort them in place on first use, which threads must not do at once.
        for matrix in (*vars(self).values(), *vars(self.wording).values()):
            if isinstance(matrix, csr_array):
                matrix.sum_duplicates()

    def _read_relations(self, content: Content) -> None:
        relations = content.relations
        keys = relations.properties.astype(np.int64) * self.size + relations.objects
        kinds, kind_of = np.unique(keys, return_inverse=True)
        roles, fillers = np.divmod(kinds, max(self.size, 1))
        # A column for each distinct `role some filler`.
        self.restrictions = counted(relations.subjects, kind_of, (self.size, len(kinds))).sign()
        self.fillers = counted(np.arange(len(kinds)), fillers, (len(kinds), self.size))
        lower, above = entries(self.ancestors[fillers])
        implied = roles[lower] * self.size + above
        found = np.isin(implied, kinds)
        self.implied_restrictions = counted(
            lower[found], np.searchsorted(kinds, implied[found]), (len(kinds), len(kinds))
        )
        self.restriction_shares = word_shares(self.restrictions)

    def _read_texts(self, content: Content) -> None:
        self.wording = wording = Wording.of(content.concepts, self.hierarchy.node_of, self.size)
        self._word_numbers = {word: number for number, word in enumerate(wording.vocabulary)}
        self._pieces = _pieces_of(wording.vocabulary)
        counts = self._counts(self.terms(np.arange(self.size)))
        self._rarities = {view: rarity(matrix) for view, matrix in counts.items()}
        self.vectors = {
            view: scaled_rows(tfidf(matrix), self.is_current) for view, matrix in counts.items()
        }
        self.vectors["rest"] = self.vectors["text"]
        self.child_sums = {
            view: csr_array(self.children @ self.vectors[view]).sorted_indices()
            for view in ("text", "label")
        }
        self.child_squares = {
            view: sums.power(2).sum(axis=1) for view, sums in self.child_sums.items()
        }
        for matrix in self.vectors.values():
            matrix.sort_indices()
        self.label_words = wording.labels.sign()
        self.label_shares = word_shares(wording.labels).sorted_indices()
        self.definition_shares = word_shares(wording.definitions).sorted_indices()
        self.name_shares = word_shares(wording.names).sorted_indices()
        self.word_rarities = rarity(wording.labels)
        # How many concepts use each word in a name: in all, among a node's children, and under it.
        self.name_words = csr_array(wording.labels + wording.synonyms).sign()
        self.word_uses = self.name_words.sum(axis=0)
        self.uses_by_children = csr_array(self.children @ self.name_words)
        self.uses_below = csr_array(self.descendants @ self.name_words)
        self.parent_shares = normalised(self.parents).sorted_indices()
        self.edits = Edits(self.label_words, *entries(self.parents))

    def terms(self, nodes: Indices) -> Terms:
        return Terms(
            selves=counted(np.arange(len(nodes)), nodes, (len(nodes), self.size)),
            parents=self.parents[nodes],
            labels=self.wording.labels[nodes],
            synonyms=self.wording.synonyms[nodes],
            definitions=self.wording.definitions[nodes],
            restrictions=self.restrictions[nodes],
        )

    def new_term(self, label: str, definition: str) -> Terms:
        """Words that the ontology never uses are ignored."""
        nowhere = csr_array((1, self.size))
        return Terms(
            selves=nowhere,
            parents=nowhere,
            labels=self._words_of(label),
            synonyms=self._words_of(""),
            definitions=self._words_of(definition),
            restrictions=csr_array((1, self.restrictions.shape[1])),
        )

    def vectors_of(self, terms: Terms) -> dict[str, csr_array]:
        return {
            view: tfidf(counts, self._rarities[view]).sorted_indices()
            for view, counts in self._counts(terms).items()
        }

    def _counts(self, terms: Terms) -> dict[str, csr_array]:
        """Each view in which texts are compared."""
        related = terms.restrictions @ self.fillers
        words = 2 * terms.labels + terms.synonyms + terms.definitions
        return {
            "text": csr_array(hstack([words, related + 0.5 * related @ self.parents], "csr")),
            "label": terms.labels,
            "spelling": csr_array((terms.labels + 0.3 * terms.synonyms.sign()) @ self._pieces),
        }

    def _words_of(self, text: str) -> csr_array:
        tokens = Tokens.of([text])
        stems = [tokens.vocabulary[word] for word in tokens.words]
        known = np.array([self._word_numbers[s] for s in stems if s in self._word_numbers], int)
        return counted(np.zeros_like(known), known, (1, len(self._word_numbers)))


def _pieces_of(vocabulary: list[str]) -> csr_array:
    """Each word's runs of a few letters, by which "hyperkalemia" is close to "hypokalemia"."""
    numbers: dict[str, int] = {}
    cells = [
        (row, numbers.setdefault(f" {word} "[start : start + _PIECE_LENGTH], len(numbers)))
        for row, word in enumerate(vocabulary)
        for start in range(max(1, len(word) + 3 - _PIECE_LENGTH))
    ]
    words, pieces = np.array(cells, dtype=np.int32).reshape(-1, 2).T
    return counted(words, pieces, (len(vocabulary), len(numbers)))
