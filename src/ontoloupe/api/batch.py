"""Many queries at once, in which a bad one loses no other."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ontoloupe import progress
from ontoloupe.api.results import QueryResult, hit_columns
from ontoloupe.api.table import Record, Table
from ontoloupe.errors import QueryError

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


def answer_all(lines: Iterable[str], ask: Callable[[str], QueryResult]) -> list[Answer]:
    """Blank lines, and those that start with `#`, are passed over."""
    numbered = [(number, _query_in(line)) for number, line in enumerate(lines, 1)]
    answers = []
    for number, text in numbered:
        if not text or text.startswith("#"):
            continue
        progress.report("Answering queries", number / len(numbered))
        try:
            answers.append(Answer(number, text, ask(text), None))
        except QueryError as error:
            answers.append(Answer(number, text, None, error.with_traceback(None)))
    return answers


def _query_in(line: str) -> str:
    if wrapped := _SPREADSHEET_CELL.fullmatch(line):
        return wrapped[1].replace('""', '"').strip()
    return line.strip()
