"""The merged ontology of a review: a preview, and then an entry of the library."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, json

from ontoloupe.api import uploads
from ontoloupe.api.concept import Concept
from ontoloupe.api.reviewing.review import Review
from ontoloupe.errors import LibraryError, OptionError
from ontoloupe.formats.output import write_text
from ontoloupe.library.artefacts import artefacts_folder

if TYPE_CHECKING:
    from ontoloupe.api.merging import MergeResult

_MOST_LINES = 1500


class Line(Struct):
    """A class of the merged hierarchy. `relation` is empty for the target's own."""

    depth: int
    label: str
    relation: str = ""
    descendants: int = 0


class Preview(Struct):
    """`lines` has the target's classes that something is linked to, and the way down to them."""

    iri: str | None
    summary: str
    left_out: list[str]
    lines: list[Line]
    hidden: int


class Merged:
    """It is kept beside the source's other artefacts, and made again on each `make`."""

    def __init__(self, review: Review) -> None:
        if review.kind != "mappings":
            raise OptionError("Only mappings make a merged ontology.")
        self._review = review
        self.mappings = review.path
        folder = artefacts_folder(review.source.library.home, review.source.entry)
        self.path = folder / f"merged-{review.id}.ttl"
        self._preview = self.path.with_suffix(".json")

    def make(self) -> Preview:
        from ontoloupe.api.merging import merge

        review = self._review
        self.path.parent.mkdir(parents=True, exist_ok=True)
        result = merge(review.source, review.target, self.mappings, self.path)
        result.output = None
        left_out = [
            f"“{row.subject_label}” to “{row.object_label}”: {row.explanation}"
            for row in result
            if row.status in ("left out", "unknown entity")
        ]
        lines = self._lines(result)
        hidden = max(0, len(lines) - _MOST_LINES)
        preview = Preview(result.iri, result.summary, left_out, lines[:_MOST_LINES], hidden)
        write_text(self._preview, json.encode(preview).decode())
        return preview

    def preview(self) -> Preview:
        return json.decode(self._made(self._preview).read_bytes(), type=Preview)

    def content(self) -> bytes:
        return self._made(self.path).read_bytes()

    def add(self) -> str:
        """Gives the name of its entry, which an earlier merge of this review had too."""
        review, library = self._review, self._review.source.library
        iri = self.preview().iri
        with uploads.Upload(f"{review.source.name}-{review.target.name}.ttl") as upload:
            upload.write(self.content())
            copy = upload.keep()
        copied = [e for e in library.entries() if library.copies.folder in Path(e.path).parents]
        earlier = [entry.name for entry in copied if entry.iri == iri]
        return uploads.add_upload(copy, next(iter(earlier), None))

    def _made(self, path: Path) -> Path:
        if not path.is_file():
            raise LibraryError("Preview the merge first.")
        return path

    def _lines(self, result: "MergeResult") -> list[Line]:
        review = self._review
        linked: dict[tuple[str, ...], list[Line]] = {}
        for row in (row for row in result if row.status == "added"):
            subject = review.term(review.source, row.mapping.subject)
            target = review.term(review.target, row.mapping.object)
            if isinstance(subject, Concept) and isinstance(target, Concept):
                path = tuple(step.label for step in review.target.browser.path_to(target))
                for length in range(1, len(path)):
                    linked.setdefault(path[:length], [])
                line = Line(len(path), subject.label, row.predicate, subject.descendant_count)
                linked.setdefault(path, []).append(line)
        return [
            line
            for path in sorted(linked)
            for line in (Line(len(path) - 1, path[-1]), *linked[path])
        ]
