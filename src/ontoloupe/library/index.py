"""All that is derived from one ontology, in one folder that is never changed once written."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ontoloupe.alignment.side import Side
from ontoloupe.fuzzy.walk_matrices import WalkMatrices
from ontoloupe.library.array_store import load_arrays
from ontoloupe.library.locks import opened_with_lock
from ontoloupe.library.records import Records
from ontoloupe.library.text_index import TextIndex
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.ontology.identifiers import Prefixes
from ontoloupe.ontology.relations import Relations

if TYPE_CHECKING:
    from ontoloupe.fuzzy.walk import Walk


class Index:
    """Opens every file at once, so that it outlives its folder's replacement by a newer one."""

    def __init__(self, folder: Path) -> None:
        self.records = Records(folder / "records.sqlite")
        self.texts = opened_with_lock(TextIndex, folder / "texts")
        self.hierarchy = load_arrays(Hierarchy, folder / "hierarchy")
        self.relations = load_arrays(Relations, folder / "relations")
        self.prefixes = Prefixes(self.records.namespaces)
        self._walk_matrices = load_arrays(WalkMatrices, folder / "walk")

    def content(self) -> Content:
        """The whole ontology in memory."""
        records = self.records
        concepts, roles = records.entities(records.concepts), records.entities(records.roles)
        return Content(concepts, roles, records.axioms(), self.hierarchy, self.relations)

    def side(self) -> Side:
        """The content, with all else that an alignment looks at."""
        data_properties = [self.records.entity(n) for n in self.records.data_properties]
        return Side(**vars(self.content()), data_properties=data_properties)

    @cached_property
    def walk(self) -> "Walk":
        # SciPy is slow to import, and only queries need it.
        from ontoloupe.fuzzy.walk import Walk

        return Walk(self.hierarchy, self.relations, self._walk_matrices)
