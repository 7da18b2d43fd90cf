"""Models that are trained on scored axioms."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np
from msgspec import Struct, ValidationError, convert, to_builtins

from ontoloupe.api.curation.class_names import ClassNames
from ontoloupe.api.curation.context import Context, kind_named, listed, warn_of_rows
from ontoloupe.api.table import Record, Table
from ontoloupe.axioms.candidates import THING, Kind, Pairs
from ontoloupe.axioms.models import Options, Trained, cross_validate, predict, train
from ontoloupe.errors import FileError, OptionError, warn
from ontoloupe.formats import File
from ontoloupe.formats.model_files import Arrays, read_model, write_model
from ontoloupe.ontology.arrays import Vector

_FEWEST_ROWS = 10


class _Header(Struct):
    kind: Kind
    options: Options
    ontology: str | None
    version: str | None
    # The training set, by IRI, so that the model still fits after a new release.
    pairs: list[tuple[str, str]]
    scores: list[float]
    errors: list[dict[str, Any]]


class AxiomModel(Table[Record]):
    """A trained model. As a table it is its cross-validated error, beside the trivial baseline's."""

    columns = ("split", "metric", "model", "baseline")

    def __init__(self, header: _Header, arrays: Arrays) -> None:
        super().__init__(header.errors)
        self._header = header
        self._arrays = arrays
        self.type = header.kind
        self.ontology = header.ontology
        self.version = header.version

    @classmethod
    def load(cls, path: File) -> Self:
        header, arrays = read_model(Path(path))
        try:
            return cls(convert(header, _Header), arrays)
        except ValidationError as error:
            raise FileError(path, f"the model is damaged: {error}") from error

    def save(self, path: File) -> None:
        write_model(Path(path), to_builtins(self._header), self._arrays)

    def records(self) -> list[Record]:
        return list(self)

    def record(self) -> Record:
        about = {"type": self.type, "ontology": self.ontology, "version": self.version}
        return {**about, "rows": len(self._header.scores), "errors": self.records()}

    def predict(self, context: Context, names: ClassNames, pairs: Pairs) -> Vector:
        """`names` numbered the pairs, and numbers the training set too."""
        header, info = self._header, context.ontology.info
        known = np.array(
            [(names.distinct(left), names.distinct(right)) for left, right in header.pairs]
        )
        if (known < THING).mean() > 0.5:
            raise OptionError(f"The model is of another ontology, {header.ontology or 'unnamed'}.")
        if (header.ontology, header.version) != (info.iri, info.version):
            warn(
                f"The model is stale: it was trained on {header.ontology}, version {header.version}."
            )
        trained = Trained(
            kind=header.kind,
            options=header.options,
            pairs=known,
            scores=np.array(header.scores),
            arrays=self._arrays,
        )
        try:
            return predict(context.extended, trained, pairs)
        except (KeyError, IndexError) as error:
            raise OptionError("The model is damaged. Train it again.") from error

    def as_score(self, predicted: Vector) -> Vector:
        """Predictions from −1 to 1. A set with no negative score is taken to run from 0."""
        top = max(1.0, *map(abs, self._header.scores))
        shares = predicted / top
        scores: Vector = shares if min(self._header.scores) < 0 else 2 * shares - 1
        return scores.clip(-1, 1)


def train_model(context: Context, scored: File | Iterable[str], options: Options) -> AxiomModel:
    found, names = listed(scored), ClassNames(context)
    rows = [axiom for axiom in found.axioms if axiom.score is not None]
    if len(rows) < _FEWEST_ROWS:
        raise OptionError(
            f"Training needs {_FEWEST_ROWS} axioms with a score, and there are {len(rows)}. "
            "The score's column may be called ari, score or label."
        )
    kinds = Counter(axiom.kind for axiom in rows)
    if len(kinds) > 1:
        mixed = " and ".join(f"{count} {kind}" for kind, count in kinds.items())
        raise OptionError(f"A model is of one type of axiom, and the set has {mixed}.")
    kind = kind_named(rows[0].kind)
    pairs = np.array([(names.distinct(row.left), names.distinct(row.right)) for row in rows])
    if (pairs < THING).mean() > 0.5:
        raise OptionError(f"Most of the set's classes are not in {context.ontology.name}.")
    unscored = {axiom.row: "it has no score" for axiom in found.axioms if axiom.score is None}
    warn_of_rows(found.problems | unscored)
    for name, problem in names.problems.items():
        row = next(axiom.row for axiom in rows if name in (axiom.left, axiom.right))
        warn(f"row {row}: {problem} It is taken as a child of owl:Thing.")

    scores = np.array([axiom.score for axiom in rows])
    info = context.ontology.info
    header = _Header(
        kind=kind,
        options=options,
        ontology=info.iri,
        version=info.version,
        pairs=[(names.iri(axiom.left), names.iri(axiom.right)) for axiom in rows],
        scores=scores.tolist(),
        errors=cross_validate(context.extended, kind, pairs, scores, options),
    )
    return AxiomModel(header, train(context.extended, kind, pairs, scores, options).arrays)
