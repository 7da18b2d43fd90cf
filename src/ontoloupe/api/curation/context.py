"""What the curation calls share, each worked out when it is first needed."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ontoloupe.api.curation.class_names import ClassNames
from ontoloupe.axioms.candidates import FUNCTIONAL, Kind
from ontoloupe.axioms.duplicates import find_duplicates
from ontoloupe.axioms.entailment import Theory
from ontoloupe.axioms.equivalents import with_equivalents
from ontoloupe.axioms.evidence import Population
from ontoloupe.axioms.parents.finder import ParentFinder, ParentModel, train_parent_model
from ontoloupe.axioms.taxonomy import Taxonomy
from ontoloupe.errors import FileError, LibraryError, OptionError, warn
from ontoloupe.formats import File
from ontoloupe.formats.axiom_lists import AxiomList, list_axioms, read_axiom_list
from ontoloupe.formats.instances import read_types, stated_types
from ontoloupe.formats.spreadsheets import Row
from ontoloupe.library.array_store import load_arrays, save_arrays
from ontoloupe.library.artefacts import Artefacts
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.model import some_of

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

# Raise whenever the parent model's features change. A kept model is then trained again.
_PARENT_MODEL = {"version": 1}
_MOST_ROWS_REPORTED = 50


def kind_named(name: str) -> Kind:
    kinds: tuple[Kind, ...] = ("subclass", "disjoint", "equivalent")
    for kind in kinds:
        if name.lower() in (kind, FUNCTIONAL[kind].lower()):
            return kind
    raise OptionError(f"There is no axiom type {name!r}. Choose from {', '.join(kinds)}.")


def listed(axioms: File | Iterable[str]) -> AxiomList:
    """The axioms of a file, or of texts such as `SubClassOf(A B)`."""
    if isinstance(axioms, str | os.PathLike):
        return read_axiom_list(Path(axioms))
    return list_axioms([Row(number, [text.strip()]) for number, text in enumerate(axioms, 1)])


def warn_of_rows(problems: Mapping[int, str], where: str = "") -> None:
    rows = sorted(problems)
    for row in rows[:_MOST_ROWS_REPORTED]:
        warn(f"{where}row {row}: {problems[row]}")
    if rest := rows[_MOST_ROWS_REPORTED:]:
        warn(f"{where}likewise rows {', '.join(map(str, rest))}")


class Context:
    def __init__(self, ontology: "Ontology") -> None:
        self.ontology = ontology

    @cached_property
    def content(self) -> Content:
        return self.ontology.index.content()

    @cached_property
    def extended(self) -> Content:
        return with_equivalents(self.content)

    @cached_property
    def theory(self) -> Theory:
        return Theory(self.content)

    @property
    def taxonomy(self) -> Taxonomy:
        return self.theory.taxonomy

    @cached_property
    def duplicates(self) -> dict[tuple[int, int], tuple[float, list[str]]]:
        return find_duplicates(self.content)

    @cached_property
    def own_population(self) -> Population:
        names = ClassNames(self, offers=False)
        types = stated_types(self.content.axioms)
        return Population(self.content.hierarchy, ((one, names[name]) for one, name in types))

    def population(self, instances: File | None) -> Population:
        """The individuals of a file, or else the ontology's own."""
        if instances is None:
            return self.own_population
        names, problems = ClassNames(self, offers=False), dict[int, str]()
        types = read_types(Path(instances), problems)
        population = Population(self.content.hierarchy, ((one, names[name]) for one, name in types))
        foreign = list(names.problems)
        if not any(number >= 0 for numbers in population.types for number in numbers):
            found = f"; its classes are {some_of(foreign)}" if foreign else ""
            raise FileError(instances, f"no individual has a class of {self.ontology.name}{found}")
        warn_of_rows(problems, f"{Path(instances).name}, ")
        if foreign:
            warn(f"Classes of the individuals that the ontology lacks: {some_of(foreign)}.")
        return population

    @cached_property
    def parent_finder(self) -> ParentFinder:
        """Its model is trained once for each release, and kept in the library."""
        if (model := self.kept_parent_model()) is None:
            model = train_parent_model(self.content)
            with suppress(LibraryError), self._models.writing("parents", _PARENT_MODEL) as folder:
                save_arrays(model, folder / "model")
        return ParentFinder(self.content, model)

    def kept_parent_model(self) -> ParentModel | None:
        kept = self._models.all().get("parents")
        if kept and (kept.numbering, kept.details) == (self._models.numbering, _PARENT_MODEL):
            with suppress(OSError, ValueError, EOFError):
                return load_arrays(ParentModel, self._models.folder(kept) / "model")
        return None

    @cached_property
    def _models(self) -> Artefacts:
        return Artefacts(self.ontology.library.home, self.ontology.entry, "model")

    def label(self, number: int) -> str:
        return self.content.concepts[number].label(self.ontology.language)

    def id_and_label(self, number: int) -> tuple[str, str]:
        return self.content.concepts[number].id, self.label(number)
