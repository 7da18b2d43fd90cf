"""Merging two ontologies by their mappings."""

import os
import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from ontoloupe.alignment.merging import assembly
from ontoloupe.alignment.merging.checking import leave_out_conflicts
from ontoloupe.alignment.merging.links import Link, Status, entities_of
from ontoloupe.alignment.merging.selection import select
from ontoloupe.api.alignment.pair import Source, has, opened
from ontoloupe.api.ontology import Ontology
from ontoloupe.api.table import Record, Table
from ontoloupe.errors import OptionError, warn
from ontoloupe.formats import File
from ontoloupe.formats.imports import read_with_imports
from ontoloupe.formats.mapping_files import read_mappings
from ontoloupe.formats.output import check_output
from ontoloupe.formats.writing import check_syntax, write_document
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.identifiers import STANDARD_PREFIXES, Prefixes
from ontoloupe.ontology.limits import REASONING_SECONDS
from ontoloupe.ontology.mappings import CONFIDENT, Mapping
from ontoloupe.ontology.rendering import Namer
from ontoloupe.reasoning.process import check_time_limit
from ontoloupe.reasoning.repair import Repair


@dataclass(frozen=True)
class MergedMapping:
    """What became of one mapping. `subject` and `object` are CURIEs; `mapping` has the IRIs."""

    subject: str
    subject_label: str
    predicate: str
    object: str
    object_label: str
    confidence: float | None
    status: Status
    explanation: str
    mapping: Mapping


class MergeResult(Table[MergedMapping]):
    """A row for each mapping, in their order. `unchecked` says why the reasoner gave no answer."""

    columns = (
        "subject",
        "subject_label",
        "predicate",
        "object",
        "object_label",
        "confidence",
        "status",
        "explanation",
    )

    def __init__(
        self, rows: Sequence[MergedMapping], found: Repair, classes: int, output: Path | None
    ) -> None:
        super().__init__(rows)
        self.unchecked = found.unchecked
        self.ignored = found.ignored
        self.already_unsatisfiable = sorted(found.already)
        self.classes = classes
        self.output = output
        self.iri: str | None = None

    @property
    def counts(self) -> dict[str, int]:
        """How many mappings have each status."""
        counted = Counter(row.status for row in self)
        return {status: counted[status] for status in get_args(Status)}

    @property
    def summary(self) -> str:
        counts = ", ".join(f"{n:,} {status}" for status, n in self.counts.items() if n)
        parts = [f"Wrote {self.output}."] if self.output else []
        parts.append(f"Classes: {self.classes:,}. Mappings: {counts or 'none'}.")
        if self.unchecked:
            return " ".join([*parts, f"The merge is unchecked. {self.unchecked}"])
        parts.append("No new unsatisfiable class was found.")
        if already := len(self.already_unsatisfiable):
            parts.append(f"Unsatisfiable even without the mappings: {already:,}.")
        if ignored := sum(self.ignored.values()):
            parts.append(f"Axioms that the reasoner could not use: {ignored:,}.")
        return " ".join(parts)

    def record(self) -> Record:
        return {
            "output": self.output and str(self.output),
            "classes": self.classes,
            "counts": self.counts,
            "unchecked": self.unchecked,
            "already_unsatisfiable": self.already_unsatisfiable,
            "ignored": self.ignored,
            "mappings": self.records(),
            "summary": self.summary,
        }

    def __repr__(self) -> str:
        return f"{self.summary}\n{super().__repr__()}" if self else self.summary


def merge(
    source: Source,
    target: Source,
    mappings: File | Iterable[Mapping],
    output: File | None = None,
    *,
    min_confidence: float = CONFIDENT,
    bridge: bool = False,
    time_limit: float = REASONING_SECONDS,
) -> MergeResult:
    """Make one ontology of two and their mappings, and write it if there is an `output`.

    It takes the accepted mappings and the unreviewed ones of at least `min_confidence`, but for
    those that would make a class unsatisfiable. A `bridge` holds only them, and imports the rest.
    """
    if not 0 <= min_confidence <= 1:
        raise OptionError("The least confidence must be between 0 and 1.")
    check_time_limit(time_limit)
    path = None if output is None else Path(output).expanduser()
    files: list[Path] = []
    if path:
        check_output(path)
    if isinstance(mappings, str | os.PathLike):
        files.append(Path(mappings).expanduser())
        mappings = read_mappings(files[0])
    sides = opened(source), opened(target)
    if path:
        check_output(path, [*files, *(file for side in sides for file in side.sources)])
        check_syntax(path)
    inputs = {Path(side.entry.path): _read(side) for side in sides}

    def name(iri: str) -> str:
        return next((s for s in sides if has(s, iri)), sides[0]).label_of(iri)

    merged = assembly.union(inputs)
    entities = entities_of(merged)
    links = select(mappings, entities, min_confidence, name)
    found = leave_out_conflicts(merged.axioms, links, name, time_limit)
    prefixes = Prefixes(merged.prefixes)
    if path:
        document = assembly.bridge(inputs, merged, links) if bridge else _whole(merged)
        assembly.add_links(document, links, entities["ObjectProperty"] | entities["DataProperty"])
        # The same merge has the same IRI each time.
        identity = " ".join([*(side.entry.iri or side.entry.sha256 for side in sides), path.name])
        document.iri = uuid.uuid5(uuid.NAMESPACE_URL, identity).urn
        write_document(document, path)
    rows = [_row(link, prefixes, name) for link in links]
    classes = {h.iri for s in sides for h in s.index.records.headings(s.index.records.concepts)}
    result = MergeResult(rows, found, len(classes), path)
    result.iri = document.iri if path else None
    return result


def _read(ontology: Ontology) -> Document:
    """The index does not keep all that a file states, so the file is read again."""
    fetched = ontology.library.copies.fetched_import if ontology.entry.recipe.uses_fetched else None
    document = read_with_imports(Path(ontology.entry.path), fetched)
    # Prefixes that were made up for it are written too, so that its CURIEs stay the same.
    namespaces = ontology.index.prefixes.namespaces.items() - STANDARD_PREFIXES.items()
    document.prefixes |= dict(sorted(namespaces))
    return document


def _whole(merged: Document) -> Document:
    assembly.restore_thesauri(merged)
    skipped = merged.skipped - Counter({"SWRL rule": len(merged.rules)})
    # An expression on its own states nothing.
    del skipped["expression in no axiom"]
    merged.rules = list(dict.fromkeys(merged.rules))
    if lost := ", ".join(f"{kind} ({n:,})" for kind, n in sorted(skipped.items())):
        warn(f"The merge lacks these statements of its inputs: {lost}. --bridge loses nothing.")
    return merged


def _row(link: Link, prefixes: Prefixes, name: Namer) -> MergedMapping:
    mapping = link.mapping
    return MergedMapping(
        subject=prefixes.compress(mapping.subject),
        subject_label=name(mapping.subject),
        predicate=mapping.predicate,
        object=prefixes.compress(mapping.object),
        object_label=name(mapping.object),
        confidence=mapping.confidence,
        status=link.status,
        explanation=link.explanation,
        mapping=mapping,
    )
