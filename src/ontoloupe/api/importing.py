"""Matching another reasoner's vectors to an ontology's concepts."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ontoloupe.errors import ConceptError, FileError
from ontoloupe.formats.vectors import read_vectors
from ontoloupe.fuzzy.dense import Vectors
from ontoloupe.fuzzy.methods import Built
from ontoloupe.ontology.model import some_of

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology


def import_vectors(ontology: "Ontology", path: Path) -> Built:
    """A concept that the file lacks gets the zero vector, and so is never a hit."""
    names, matrix = read_vectors(path)
    row_of = np.full(len(ontology.index.hierarchy), -1)
    unknown, first_rows = [], dict[str, int]()
    for row, name in enumerate(names):
        if not np.array_equal(matrix[first_rows.setdefault(name, row)], matrix[row]):
            raise FileError(path, f"{name} has two different vectors")
        try:
            concept = ontology.resolve(name.strip("<>"), offers=False)
        except ConceptError:
            unknown.append(name)
            continue
        # A retired identifier's vector stands in only where its successor has none.
        if row_of[concept.node] < 0 or name.strip("<>") in (concept.id, concept.iri):
            row_of[concept.node] = row
    if (row_of < 0).all():
        raise FileError(
            path, f"none of its names is a concept of {ontology.name}: {some_of(names)}"
        )
    missing = [concept.id for concept in ontology.concepts_of(np.flatnonzero(row_of < 0))]
    warnings = []
    if unknown:
        warnings.append(f"Unknown, and left out ({len(unknown):,}): {some_of(unknown)}.")
    if missing:
        warnings.append(
            f"Missing from the file, and so never hits ({len(missing):,}): {some_of(missing)}."
        )
    memberships = matrix[row_of]
    memberships[row_of < 0] = 0
    report = {"unknown": len(unknown), "missing": len(missing), "warnings": warnings}
    return Built(Vectors.of(memberships), report)
