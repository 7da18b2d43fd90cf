"""Opening a file for review, and finding the ontologies that it is about."""

from collections.abc import Sequence
from pathlib import Path

from ontoloupe.api.alignment.pair import Source, opened
from ontoloupe.api.ontology import Ontology
from ontoloupe.api.reviewing.review import Review
from ontoloupe.api.reviewing.terms import term_in
from ontoloupe.errors import FileError, OptionError
from ontoloupe.formats import File
from ontoloupe.formats.output import check_output
from ontoloupe.library.library import Library
from ontoloupe.review.ledgers import MappingLedger
from ontoloupe.review.queue import read_ledger

_SAMPLED = 100


def open_review(file: File, source: Source | None = None, target: Source | None = None) -> Review:
    """Open a table of suggestions, or SSSOM. Ontologies that are not named are sought in the library."""
    path = Path(file).expanduser().resolve()
    if path.suffix.lower() not in (".tsv", ".csv", ".txt", ".tab"):
        raise FileError(file, "decisions are written into the file, so it must be .tsv or .csv")
    ledger = read_ledger(path)
    rows = ledger.sheet.rows
    items = [item for row in rows[:: len(rows) // _SAMPLED + 1] if (item := ledger.item(row))]
    subjects, objects = [item.subject for item in items], [item.object for item in items]
    about = {name: str(value) for name, value in ledger.sheet.about.items()}
    if isinstance(ledger, MappingLedger):
        iris = [ledger.table.iri(about.get(f"{side}_source", "")) for side in ("subject", "object")]
        left = _ontology(source, subjects, iris[0], "--source")
        found = Review(path, "mappings", left, _ontology(target, objects, iris[1], "--target"))
    else:
        own = _ontology(source, subjects + objects, about.get("ontology", ""), "--source")
        found = Review(path, "axioms", own, own)
    check_output(path, [*found.source.sources, *found.target.sources])
    return found


def _ontology(given: Source | None, names: Sequence[str], iri: str, option: str) -> Ontology:
    """The one that the header names, or else the smallest of those that have most of the names."""

    def known(ontology: Ontology) -> int:
        return sum(term_in(ontology, name) is not None for name in names)

    if given is not None:
        ontology = opened(given)
        if names and not known(ontology):
            raise OptionError(f"{ontology.name} has none of the file's terms. Check {option}.")
        return ontology
    fitting = []
    library = Library()
    for entry in library.entries():
        is_named = iri in (entry.iri, entry.name, f"urn:ontoloupe:{entry.name}")
        # Only the one that is named is worth indexing again, as after a new release.
        if found := library.open_entry(entry) if is_named else library.open_if_sound(entry):
            candidate = Ontology(library, *found)
            count = known(candidate)
            if count * 2 > len(names) or (is_named and (count or not names)):
                fitting.append(((is_named, count, -len(candidate)), candidate))
    if not fitting:
        raise OptionError(
            f"No ontology of the library has the file's terms. Name it with {option}."
        )
    return max(fitting, key=lambda pair: pair[0])[1]
