"""Placing a domain ontology's classes under a top-level ontology."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ontoloupe.alignment.accuracy import top_accuracy
from ontoloupe.alignment.placement.placer import Placer
from ontoloupe.api.alignment.mappings import Mappings
from ontoloupe.api.alignment.pair import Pair, Source, has, opened
from ontoloupe.api.alignment.remote import Remote
from ontoloupe.api.concept import Concept
from ontoloupe.api.ontology import Ontology
from ontoloupe.errors import FileError, OptionError
from ontoloupe.formats import File
from ontoloupe.formats.mapping_files import mappings_in, read_table
from ontoloupe.formats.output import check_output
from ontoloupe.library.encodings import KeptEncodings
from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.identifiers import name_from_iri
from ontoloupe.ontology.mappings import CONFIDENT, Mapping

if TYPE_CHECKING:
    from ontoloupe.alignment.paper.method import PaperRun
    from ontoloupe.alignment.paper.selection import Selection

_TABLES = {".tsv", ".csv", ".xlsx"}


def place(
    domain: Source,
    top: Source,
    output: File | None = None,
    *,
    method: Literal["auto", "paper", "llm"] = "auto",
    candidates: int = 3,
    concepts: Iterable[Concept | str] | Literal["all"] = (),
    examples: Sequence[Source] = (),
    reference: File | None = None,
    report: File | None = None,
    remote: Remote | None = None,
    **settings: Any,
) -> Mappings:
    """Rank top-level classes for the domain's roots, or for `concepts`.

    The decisions in `output` are heeded and kept. `examples` are ontologies under the same top
    level, or tables of placements. The paper's method takes the `settings` `encoder`, `graphsage`,
    `beta`, `z` and `seed`, and the language model the last three.
    """
    _check_options(method, candidates, remote, settings, bool(concepts or examples))
    pair = Pair(opened(domain), opened(top))
    inputs = [reference, *(example for example in examples if not isinstance(example, Ontology))]
    if output is not None:
        pair.check_output(output, *inputs)
    if report is not None:
        sources = [*pair.source.sources, *pair.target.sources, *filter(None, [output, *inputs])]
        check_output(Path(report), sources)
    expected = pair.reference_in(reference)
    decided = pair.decided_in(output)

    run, unmatched = None, []
    if method == "auto":
        found = placer_for(pair, _subjects(pair.source, concepts), examples).rank(
            candidates, decided
        )
    else:
        selection, run = _select(pair, method, remote, {"candidates": candidates, **settings})
        judged = {(mapping.subject, mapping.object) for mapping in decided}
        found = [m for m in selection.mappings if (m.subject, m.object) not in judged]
        unmatched = [Concept(pair.target, number).id for number in selection.unmatched]
    result = Mappings(pair, [*(m for m in decided if m.decision == "accepted"), *found])
    result.unmatched = unmatched
    if expected is not None:
        result.accuracy = top_accuracy(found, expected)
    if output is not None:
        result.write(output)
    if report is not None:
        from ontoloupe.reports.placement import write_report

        contents = pair.source.index.content(), pair.target.index.content()
        write_report(Path(report), *contents, result.mappings, run, expected)
    return result


def placer_for(pair: Pair, subjects: Indices | None, examples: Sequence[Source] = ()) -> Placer:
    tables = [Path(e) for e in examples if not isinstance(e, Ontology) and _is_table(Path(e))]
    ontologies = [e for e in examples if isinstance(e, Ontology) or not _is_table(Path(e))]
    return Placer(
        pair.source.index.content(),
        pair.target.index.content(),
        KeptEncodings(pair.source.library.home),
        examples=[opened(example).index.content() for example in ontologies],
        placed_terms=[term for table in tables for term in _placed_terms(table, pair.target)],
        subjects=subjects,
    )


def _check_options(
    method: str, candidates: int, remote: Remote | None, settings: dict[str, Any], learns: bool
) -> None:
    known = {
        "auto": (),
        "paper": ("encoder", "graphsage", "beta", "z", "seed"),
        "llm": ("beta", "z", "seed"),
    }
    if method not in known:
        raise OptionError(f"There is no method {method!r}. Choose from {', '.join(known)}.")
    if unknown := settings.keys() - set(known[method]):
        raise OptionError(f"The method {method} has no option {min(unknown)!r}.")
    if candidates < 1:
        raise OptionError("The number of candidates must be 1 or more.")
    if method != "auto" and learns:
        raise OptionError("Only the method auto takes examples, or a choice of concepts.")
    if method == "llm" and remote is None:
        raise OptionError("The method llm needs an endpoint and the name of its model.")
    if method == "auto" and remote is not None:
        raise OptionError("An endpoint is for the methods paper and llm.")


def _subjects(
    domain: Ontology, concepts: Iterable[Concept | str] | Literal["all"]
) -> Indices | None:
    if concepts == "all":
        return np.arange(len(domain))
    names = [concepts] if isinstance(concepts, str) else concepts
    numbers = [domain[c.iri if isinstance(c, Concept) else c].number for c in names]
    return np.unique(numbers) if numbers else None


def _select(
    pair: Pair, method: str, remote: Remote | None, settings: dict[str, Any]
) -> "tuple[Selection, PaperRun | None]":
    contents = pair.source.index.content(), pair.target.index.content()
    if remote and method == "llm":
        from ontoloupe.alignment.judge import place_by_judge

        return place_by_judge(*contents, remote.endpoint(), trials=remote.trials, **settings), None
    from ontoloupe.alignment.paper.method import Settings, place_by_paper

    run = place_by_paper(
        *contents, Settings(**settings), remote.endpoint().embed if remote else None
    )
    return run.selection, run


def _is_table(path: Path) -> bool:
    return bool(_TABLES & {suffix.lower() for suffix in path.suffixes})


def _placed_terms(path: Path, top: Ontology) -> list[tuple[str, str, str]]:
    """The placements of a table, but for the rejected and the doubtful."""

    def is_sure(mapping: Mapping) -> bool:
        confidence = CONFIDENT if mapping.confidence is None else mapping.confidence
        unreviewed = not mapping.decision and confidence >= CONFIDENT
        return mapping.decision == "accepted" or unreviewed

    table = read_table(path)
    labels = {
        table.iri(row.get("subject_id", "")): row.get("subject_label") for row in table.sheet.rows
    }
    terms = [
        (labels[m.subject] or name_from_iri(m.subject), "", m.object)
        for m in mappings_in(table, path)
        if m.meaning in ("under", "equivalent") and is_sure(m) and has(top, m.object)
    ]
    if not terms:
        raise FileError(path, f"it has no accepted or confident placement under {top.name}")
    return terms
