"""Many queries at once, in which a bad one loses no other."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontoloupe.api.querying import Engine, check_count
from ontoloupe.api.results import QueryResult, hit_columns
from ontoloupe.api.sharing import share
from ontoloupe.api.table import Record, Table
from ontoloupe.errors import QueryError

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

# A spreadsheet wraps a cell that holds quotes in quotes, and doubles those inside.
_SPREADSHEET_CELL = re.compile(r'"((?:[^"]*+"")++[^"]*+)"[,;\s]*')


@dataclass(frozen=True)
class Answer:
    """One line of a batch, with its result or else its error."""

    line: int
    text: str
    result: QueryResult | None
    error: QueryError | None

    def record(self) -> Record:
        answer = self.result.record() if self.result is not None else {"hits": []}
        error = str(self.error) if self.error else None
        return {"line": self.line, **answer, "query": self.text, "error": error}


class BatchResult(Table[Answer]):
    def __init__(self, answers: Sequence[Answer], explained: bool) -> None:
        super().__init__(answers)
        self.columns = ("line", "query", *hit_columns(explained))

    def records(self) -> list[Record]:
        """One row a hit."""
        return [
            {"line": answer.line, "query": answer.text, **hit}
            for answer in self
            if answer.result
            for hit in answer.result.records()
        ]


@dataclass(frozen=True)
class Asking:
    """How each query of a batch is to be answered."""

    k: int
    embedding: str | None
    logic: str | None
    similarity: str
    keep_operands: bool
    explain: bool

    def __call__(self, ontology: "Ontology") -> Callable[[tuple[int, str]], Answer]:
        check_count(self.k)
        engine = Engine(ontology, self.embedding, self.logic, self.similarity)

        def answer(line: tuple[int, str]) -> Answer:
            try:
                result = engine.answer(line[1], self.k, self.keep_operands, self.explain)[0]
            except QueryError as error:
                return Answer(*line, None, error.with_traceback(None))
            return Answer(*line, result, None)

        return answer


def answer_all(ontology: "Ontology", lines: Iterable[str], asking: Asking) -> BatchResult:
    """Blank lines, and those that start with `#`, are passed over."""
    numbered = enumerate(map(_query_in, lines), 1)
    queries = [(number, text) for number, text in numbered if text and not text.startswith("#")]
    return BatchResult(share(ontology, asking, queries, "Answering queries"), asking.explain)


def _query_in(line: str) -> str:
    if wrapped := _SPREADSHEET_CELL.fullmatch(line):
        return wrapped[1].replace('""', '"').strip()
    # It also ends each row with the delimiters of any empty columns.
    return line.strip().rstrip(",;")
