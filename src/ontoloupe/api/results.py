"""What searches and queries return."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ontoloupe.api.concept import Concept
from ontoloupe.api.table import Record, Table
from ontoloupe.formats.tables import brief, delimited
from ontoloupe.fuzzy.explanation import Route
from ontoloupe.fuzzy.expressions import Query, in_labels

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology


@dataclass(frozen=True)
class Scored:
    concept: Concept
    score: float

    @property
    def id(self) -> str:
        return self.concept.id

    @property
    def iri(self) -> str:
        return self.concept.iri

    @property
    def label(self) -> str:
        return self.concept.label


@dataclass(frozen=True)
class SearchHit(Scored):
    """`match` is the kind of match, and `matched` the text that gave it."""

    match: str
    matched: str


class SearchResult(Table[SearchHit]):
    columns = ("id", "iri", "label", "score", "match", "matched")


@dataclass(frozen=True)
class Reason:
    """A hit's degree in one operand, before any negation, and the route behind it."""

    operand: str
    negated: bool
    degree: float
    route: Route
    via: Concept | None

    def record(self) -> Record:
        via = self.via.heading() if self.via else None
        return {**vars(self), "via": via, "text": str(self)}

    def __str__(self) -> str:
        via = self.via.label if self.via else ""
        route = {
            "under": "under it",
            "above": "above it",
            "link": f"link to {via}",
            "shared ancestor": f"shared ancestor {via}",
            "relation": "stated relation",
            "none": "no direct route",
        }[self.route]
        if self.negated:
            return f"not {self.operand} {brief(1 - self.degree)} ({route})"
        return f"{self.operand} {brief(self.degree)} ({route})"


@dataclass(frozen=True)
class Hit(Scored):
    """`exact` where the hierarchy alone makes the query true of the concept."""

    exact: bool
    explanation: tuple[Reason, ...] = ()


class QueryResult(Table[Hit]):
    """The hits, best first. `peak` is the query's highest membership."""

    def __init__(
        self,
        ontology: "Ontology",
        hits: Sequence[Hit],
        query: Query,
        peak: float,
        notices: list[str],
        explained: bool,
    ) -> None:
        super().__init__(hits)
        self.ontology = ontology
        self.query = query
        self.peak = peak
        self.notices = notices
        self.columns = hit_columns(explained)

    def records(self) -> list[Record]:
        records = super().records()
        if "explanation" in self.columns:
            for record in records:
                record["explanation"] = "; ".join(map(str, record["explanation"]))
        return records

    def record(self) -> Record:
        """The whole result, nested, as `--format json` prints it."""
        hits = super().records()
        if "explanation" in self.columns:
            for hit in hits:
                hit["explanation"] = [reason.record() for reason in hit["explanation"]]
        return {"query": str(self.query), "peak": self.peak, "notices": self.notices, "hits": hits}

    def export(self, style: Literal["csv", "tsv", "json"]) -> str:
        """The hits as the text of a file, with the query and the ontology's version."""
        if style == "json":
            return json.dumps({**self._origin, **self.record()}, ensure_ascii=False, indent=2)
        origin = {**self._origin, "query": in_labels(self.query)}
        rows = [{**record, **origin} for record in self.records()]
        return delimited([*self.columns, *origin], rows, "," if style == "csv" else "\t")

    @property
    def _origin(self) -> Record:
        return {"ontology": self.ontology.name, "version": self.ontology.info.version}

    def __repr__(self) -> str:
        return "\n".join([*self.notices, super().__repr__()])


def hit_columns(explained: bool) -> tuple[str, ...]:
    return ("id", "iri", "label", "score", "exact", *(["explanation"] if explained else []))
