"""How often the change of words from one label to another leads from a child to its parent."""

import numpy as np
from scipy.sparse import csr_array

from ontoloupe.ontology.arrays import Indices, Vector


class Edits:
    """From "short thumb" to "short finger", "thumb" is dropped and "finger" is added.

    A set of words is known by the sum of a random number for each.
    """

    def __init__(self, labels: csr_array, children: Indices, parents: Indices) -> None:
        self._labels = labels
        # Whole numbers this small add up exactly, in any order.
        self._codes = np.random.default_rng(0).integers(1, 2**44, labels.shape[1]).astype(float)
        self._sums = labels @ self._codes
        keys = self._keys(labels, children, parents)
        self._seen = {name: np.unique(found, return_counts=True) for name, found in keys.items()}

    def counts(self, labels: csr_array, rows: Indices, parents: Indices) -> dict[str, Vector]:
        """How many is-a edges drop the same words, add the same words, and do both."""
        counts = {}
        for name, keys in self._keys(labels, rows, parents).items():
            seen, times = self._seen[name]
            places = np.searchsorted(seen, keys)
            counts[name] = np.append(times, 0.0)[places] * (np.append(seen, 0)[places] == keys)
        return counts

    def _keys(self, labels: csr_array, rows: Indices, parents: Indices) -> dict[str, Vector]:
        shared = (labels[rows] * self._labels[parents]) @ self._codes
        dropped, added = (labels @ self._codes)[rows] - shared, self._sums[parents] - shared
        return {"same_drop": dropped, "same_addition": added, "same_edit": dropped - added}
