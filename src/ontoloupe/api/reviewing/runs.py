"""The reviews that the library keeps: one of an ontology's axioms, and one for each alignment."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from msgspec import Struct, json

from ontoloupe.api.curation.auditing import Finding
from ontoloupe.api.curation.scoring import ScoredAxiom
from ontoloupe.api.curation.suggestions import update_table
from ontoloupe.api.ontology import Ontology
from ontoloupe.api.reviewing.review import review_id
from ontoloupe.api.table import Record
from ontoloupe.axioms.candidates import FUNCTIONAL
from ontoloupe.errors import LibraryError
from ontoloupe.formats import File, suggestions
from ontoloupe.library.artefacts import artefacts_folder
from ontoloupe.library.catalogue import Entry
from ontoloupe.library.library import Library
from ontoloupe.library.saved import Shelf
from ontoloupe.ontology.limits import QUICK_REASONING_SECONDS

Task = Literal["axioms", "match", "place"]

_SUGGESTED = 500
_AUDITED = 200
_FINDINGS = {
    "subclass": "wrong subclass",
    "instance": "wrong type",
    "unsatisfiable": "unsatisfiable",
}


class _Stored(Struct):
    task: Task
    target: int


class Kept(Struct):
    id: str
    task: Task
    source: str
    target: str
    path: Path


def kept_reviews() -> list[Kept]:
    """Those whose ontologies are both in the library."""
    library = Library()
    entries = library.entries()
    names = {entry.id: entry.name for entry in entries}
    return [
        Kept(review_id(path), stored.task, entry.name, names[stored.target], path)
        for entry in entries
        for key, stored in Shelf(library.home, entry.id, "review").decoded(_Stored).items()
        if stored.target in names and (path := _path(library, entry, key)).is_file()
    ]


def _path(library: Library, entry: Entry, key: str) -> Path:
    return artefacts_folder(library.home, entry) / f"review-{key}.tsv"


class Runs:
    """Each call fills one of an ontology's kept reviews, whose decisions stay, and gives its id."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology

    def suggest(self, type: str = "subclass") -> str:
        # Those that were decided on take no place from new ones.
        rows = suggestions.existing_sheet(self._file("axioms", self._ontology)[1]).rows
        k = _SUGGESTED + sum(not suggestions.is_untouched(row) for row in rows)
        found = self._ontology.axioms.suggest(type=type, k=k)
        return self._fill(found.records(), FUNCTIONAL if type == "all" else [type])

    def audit(self) -> str:
        found = self._ontology.axioms.audit(k=_AUDITED)
        return self._fill(map(_finding, found), _FINDINGS.values())

    def score(
        self, candidates: File | Iterable[str], time_limit: float = QUICK_REASONING_SECONDS
    ) -> str:
        scores = self._ontology.axioms.score(candidates, time_limit=time_limit)
        unread = [
            {"type": "unreadable", "subject_label": f"Row {row}", "reasons": cause}
            for row, cause in scores.problems.items()
        ]
        return self._fill([*(self._candidate(row) for row in scores), *unread], ["unreadable"])

    def new_term(self, label: str, definition: str = "") -> str:
        found = self._ontology.axioms.suggest_for_new(label, definition, 5)
        return self._fill(
            [r | {"definition": definition, "origin": "new term"} for r in found.records()]
        )

    def align(self, target: Ontology, *, model: bool = True) -> str:
        from ontoloupe.api.alignment.aligning import align

        key, path = self._file("match", target)
        align(self._ontology, target, path, model=model)
        return key

    def place(self, top: Ontology) -> str:
        from ontoloupe.api.alignment.placing import place

        key, path = self._file("place", top)
        place(self._ontology, top, path)
        return key

    def _file(self, task: Task, target: Ontology) -> tuple[str, Path]:
        library, entry = self._ontology.library, self._ontology.entry
        key = f"{task}-{target.entry.id}"
        path = _path(library, entry, key)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LibraryError(f"Cannot write to the library: {error.strerror}") from error
        stored = json.encode(_Stored(task, target.entry.id)).decode()
        Shelf(library.home, entry.id, "review").put({key: stored})
        return review_id(path), path

    def _fill(self, records: Iterable[Record], replacing: Iterable[str] = ()) -> str:
        key, path = self._file("axioms", self._ontology)
        update_table(self._ontology, path, records, set(replacing))
        return key

    def _candidate(self, row: ScoredAxiom) -> Record:
        def label(name: str) -> str:
            return self._ontology.resolve(name).label if name in self._ontology else name

        return {
            "type": row.type,
            "subject": row.subject,
            "subject_label": label(row.subject),
            "object": row.object,
            "object_label": label(row.object),
            "score": None if row.score is None else (row.score + 1) / 2,
            "reasons": row.reasons,
            "origin": "candidate",
        }


def _finding(finding: Finding) -> Record:
    record = {name: value for name, value in asdict(finding).items() if name != "conflict"}
    # Oddness ranks, but most odd edges are right, so only a conflict may look confident.
    score = finding.score if finding.conflict else finding.score / 2
    return record | {"type": _FINDINGS[finding.type], "score": score}
