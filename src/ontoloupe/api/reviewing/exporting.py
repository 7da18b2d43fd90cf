"""The decisions of a review as files for other tools."""

import typing
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from ontoloupe.api.concept import Concept
from ontoloupe.api.curation.suggestions import Form, write_statements
from ontoloupe.axioms.candidates import FUNCTIONAL
from ontoloupe.errors import OptionError
from ontoloupe.formats.mapping_files import read_mappings
from ontoloupe.formats.output import check_output
from ontoloupe.formats.suggestions import NewTerms, Statement
from ontoloupe.ontology.mappings import meaning_of
from ontoloupe.review.items import Item

if TYPE_CHECKING:
    from ontoloupe.api.reviewing.review import Review


_NEW = "urn:ontoloupe:new:"
_KINDS = {"equivalent": "equivalent", "under": "subclass", "over": "subclass"}


def export(review: "Review", path: Path, form: Form) -> None:
    if form not in typing.get_args(Form):
        raise OptionError(f"An export is one of {', '.join(typing.get_args(Form))}.")
    check_output(path, [review.path, *review.source.sources, *review.target.sources])
    if form == "table":
        with review.queue.changing():
            review.queue.ledger.sheet.write(path)
        return
    _check_terms(review)
    if form == "owl" and review.kind == "mappings":
        from ontoloupe.api.merging import merge

        accepted = [m for m in read_mappings(review.path) if m.decision == "accepted"]
        merge(review.source, review.target, accepted, path, bridge=True)
    else:
        statements, new = _accepted(review)
        write_statements(statements, path, form, new)


def _kind_of(item: Item) -> str | None:
    """The kind of axiom that it states, if it states one."""
    return item.type if item.type in FUNCTIONAL else _KINDS.get(meaning_of(item.type))


def _check_terms(review: "Review") -> None:
    """Otherwise an accepted item would be missing from the export, and nobody would know."""
    for item in review.items(status="accepted"):
        subject, target = review.ends(item)
        if _kind_of(item) and (target is None or (item.subject and subject is None)):
            raise OptionError(
                f"“{item.subject_label}” to “{item.object_label}” is accepted, but names a term "
                "that the ontology lacks. Change or reject it, or export the table."
            )


def _accepted(review: "Review") -> tuple[list[Statement], NewTerms]:
    """A new term gets a provisional IRI. An audit's findings, and properties, make no statement."""
    statements, new = [], {}
    for item in review.items(status="accepted", order="label"):
        kind = _kind_of(item)
        subject, target = review.ends(item)
        if not kind or not isinstance(target, Concept):
            continue
        if not item.subject:
            iri = _NEW + quote(item.subject_label, safe="")
            new[iri] = item.subject_label, item.definition
            statements.append((kind, iri, target.iri))
        elif isinstance(subject, Concept):
            lower, upper = (
                (target, subject) if meaning_of(item.type) == "over" else (subject, target)
            )
            statements.append((kind, lower.iri, upper.iri))
    return statements, new
