"""An ontology's embeddings: building, importing, exporting and opening them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec import convert, json, to_builtins

from ontoloupe.api.table import Record, Table
from ontoloupe.errors import FileError, LibraryError, OptionError, warn
from ontoloupe.formats import File
from ontoloupe.formats.output import check_output
from ontoloupe.fuzzy.aligned import Aligned
from ontoloupe.fuzzy.interpretation import Interpretation
from ontoloupe.library.array_store import load_arrays, save_arrays
from ontoloupe.library.artefacts import Artefact, Artefacts
from ontoloupe.library.naming import check_name

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology
    from ontoloupe.fuzzy.methods import Built, Parameters

DEFAULT = "walk"


@dataclass(frozen=True)
class Embedding:
    """It is `stale` where it was made from another release. `report` is what its method told."""

    name: str
    method: str
    logic: str
    size: int
    stale: bool
    parameters: Record
    report: Record


class EmbeddingTable(Table[Embedding]):
    columns = ("name", "method", "logic", "size", "stale")


class Embeddings:
    def __init__(self, ontology: "Ontology") -> None:
        self._ontology = ontology
        self._index = ontology.index
        self._store = Artefacts(ontology.library.home, ontology.entry, "embedding")
        self._opened: dict[str, tuple[Artefact, Interpretation]] = {}

    def all(self) -> EmbeddingTable:
        parameters = {"method": DEFAULT, "logic": "product", "alpha": 0.25}
        default = Embedding(
            DEFAULT, DEFAULT, "product", len(self._index.hierarchy), False, parameters, {}
        )
        return EmbeddingTable(
            [default, *[self._described(*item) for item in self._store.all().items()]]
        )

    def __getitem__(self, name: str) -> Embedding:
        embeddings = {embedding.name: embedding for embedding in self.all()}
        if name not in embeddings:
            raise OptionError(
                f"There is no embedding {name!r}. Choose from {', '.join(embeddings)}, "
                "or build one with: ontoloupe embed"
            )
        return embeddings[name]

    def build(
        self, method: str, name: str | None = None, *, logic: str | None = None, **parameters: Any
    ) -> Embedding:
        """Build `walk`, `alpha`, `falcon` or `random`, in place of any embedding of that name.

        The parameters are `alpha`, `size`, `seed` and, for FALCON, `models` and `steps`.
        """
        from ontoloupe.fuzzy.methods import parameters_for

        chosen, name = parameters_for(method, logic, **parameters), name or method
        if name == DEFAULT and chosen == parameters_for(DEFAULT):
            return self[DEFAULT]
        self._check_name(name)
        return self._keep(name, chosen, self.make(chosen))

    def import_file(
        self, path: File, name: str | None = None, *, logic: str | None = None
    ) -> Embedding:
        """Take vectors from an `.npz`, CSV or TSV file that is keyed by CURIE or IRI."""
        from ontoloupe.api.importing import import_vectors
        from ontoloupe.formats.downloads import safe_name
        from ontoloupe.fuzzy.logics import logic_named
        from ontoloupe.fuzzy.methods import Parameters

        name = name or safe_name(Path(path).stem)
        self._check_name(name)
        parameters = Parameters("imported", logic_named(logic or "product").name)
        built = import_vectors(self._ontology, Path(path))
        for warning in built.report["warnings"]:
            warn(warning)
        return self._keep(name, parameters, built)

    def export(self, name: str, path: File) -> None:
        """Write each concept's vector under its CURIE, as `.npz`, `.csv` or `.tsv`."""
        from ontoloupe.formats.vectors import write_vectors

        self.check_export(Path(path))
        interpretation, notices = self.interpretation(name)
        for notice in notices:
            warn(notice)
        records, node_of = self._index.records, self._index.hierarchy.node_of
        names = [heading.id for heading in records.headings(records.concepts)]
        write_vectors(Path(path), names, lambda number: interpretation.vector(node_of[number]))

    def check_export(self, path: Path, inputs: Sequence[Path] = ()) -> None:
        """Raise what `export` would for this path."""
        if path.suffix.lower() not in (".npz", ".csv", ".tsv"):
            raise FileError(path, "vectors are written as .npz, .csv or .tsv")
        check_output(path, [*self._ontology.sources, *inputs])
        self._check_concepts()

    def remove(self, name: str) -> None:
        self._check_name(self[name].name)
        self._store.remove(name)

    def make(self, parameters: "Parameters") -> "Built":
        """Build without storing. An interrupted training goes on from where it was."""
        from ontoloupe.fuzzy.methods import build, bytes_needed

        self._check_concepts()
        self._store.check_room(bytes_needed(parameters, self._index.hierarchy))
        checkpoint = self._store.checkpoint(parameters)
        built = build(parameters, self._index.hierarchy, self._index.content, checkpoint)
        with suppress(OSError):
            checkpoint.unlink()
        return built

    def interpretation(self, name: str | None) -> tuple[Interpretation, list[str]]:
        """An embedding, ready for this release, and what a user of it should know."""
        if name is None or name == DEFAULT:
            return self._index.walk, []
        embedding, artefact = self[name], self._store.all()[name]
        if embedding.method == DEFAULT and artefact.numbering != self._store.numbering:
            # A walk is derived, and cheap.
            self.build(name=name, **embedding.parameters)
            return self.interpretation(name)
        if name not in self._opened or self._opened[name][0] != artefact:
            try:
                self._opened[name] = artefact, self._open(artefact)
            except (OSError, ValueError, EOFError) as error:
                # Unless another process has just replaced or removed it.
                if self._store.all().get(name) == artefact:
                    if embedding.method != DEFAULT:
                        message = f"The embedding {name!r} is damaged. Build or import it again."
                        raise LibraryError(message) from error
                    self.build(name=name, **embedding.parameters)
                return self.interpretation(name)
        stale = f"The embedding {name!r} is stale: it was made from another release."
        return self._opened[name][1], [stale] if embedding.stale else []

    def _described(self, name: str, artefact: Artefact) -> Embedding:
        parameters = artefact.details["parameters"]
        method, logic = parameters["method"], parameters["logic"]
        stale = method != DEFAULT and artefact.release != self._store.release
        return Embedding(name, method, logic, stale=stale, **artefact.details)

    def _check_name(self, name: str) -> None:
        check_name(name)
        if name == DEFAULT:
            raise OptionError(
                f"{DEFAULT!r} is the default embedding, which stays. Give another name."
            )

    def _check_concepts(self) -> None:
        if not len(self._ontology):
            raise OptionError(f"{self._ontology.name} has no concepts to embed.")

    def _keep(self, name: str, parameters: "Parameters", built: "Built") -> Embedding:
        from ontoloupe.fuzzy.methods import interpret

        records, hierarchy = self._index.records, self._index.hierarchy
        size = len(interpret(parameters, built.arrays, hierarchy, self._index.relations).vector(0))
        details = {"size": size, "parameters": to_builtins(parameters), "report": built.report}
        iris = [heading.iri for heading in records.headings(records.concepts)]
        rows = dict(zip(iris, hierarchy.node_of.tolist(), strict=True))
        roles = {heading.iri: n for n, heading in enumerate(records.headings(records.roles))}
        with self._store.writing(name, details) as folder:
            save_arrays(built.arrays, folder / "arrays")
            (folder / "rows.json").write_bytes(json.encode([rows, roles]))
        return self[name]

    def _open(self, artefact: Artefact) -> Interpretation:
        from ontoloupe.fuzzy.methods import ARRAYS, Parameters, interpret

        records, hierarchy = self._index.records, self._index.hierarchy
        parameters = convert(artefact.details["parameters"], Parameters)
        folder = self._store.folder(artefact)
        arrays: object = load_arrays(ARRAYS[parameters.method], folder / "arrays")
        stored = interpret(parameters, arrays, hierarchy, self._index.relations)
        if artefact.numbering == self._store.numbering:
            return stored
        old_rows, old_roles = json.decode((folder / "rows.json").read_bytes())
        rows = np.full(len(hierarchy), -1)
        found = [old_rows.get(heading.iri, -1) for heading in records.headings(records.concepts)]
        np.maximum.at(rows, hierarchy.node_of, np.array(found, dtype=np.intp))
        roles = [old_roles.get(heading.iri, -1) for heading in records.headings(records.roles)]
        return Aligned(stored, rows, np.array(roles))
