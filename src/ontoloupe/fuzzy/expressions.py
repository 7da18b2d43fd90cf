"""The tree of a query. The parser and Python's `&`, `|` and `~` build the same one."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NoReturn

from ontoloupe.errors import QuerySyntaxError
from ontoloupe.ontology.limits import MAX_NESTING

KEYWORDS = {"and", "or", "not", "some"}
TOO_DEEP = f"The query is nested more than {MAX_NESTING} levels deep."


class Operand(ABC):
    """Anything that can stand in a query."""

    @abstractmethod
    def as_query(self) -> "Query": ...

    def __and__(self, other: "Operand") -> "Query":
        if not isinstance(other, Operand):
            return NotImplemented
        return And.of([self.as_query(), other.as_query()])

    def __or__(self, other: "Operand") -> "Query":
        if not isinstance(other, Operand):
            return NotImplemented
        return Or.of([self.as_query(), other.as_query()])

    def __invert__(self) -> "Query":
        return Not(self.as_query())


class Query(Operand):
    """A node of the tree. `str` gives text that parses back to it."""

    def __post_init__(self) -> None:
        if self.nesting > MAX_NESTING:
            raise QuerySyntaxError(TOO_DEEP)

    @property
    def parts(self) -> "tuple[Query, ...]":
        return ()

    @cached_property
    def nesting(self) -> int:
        return max([part.nesting + 1 for part in self.parts], default=0)

    def as_query(self) -> "Query":
        return self

    def __bool__(self) -> NoReturn:
        raise TypeError("Join queries with &, | and ~, not with Python's and, or and not.")

    def __str__(self) -> str:
        return written(self, lambda name: as_operand(name.id))


@dataclass(frozen=True)
class Named(Query):
    """A concept, or the property of a `Some`. `number` is its place in the index."""

    iri: str
    id: str = field(compare=False)
    label: str = field(compare=False)
    number: int = field(compare=False, repr=False)


@dataclass(frozen=True)
class Not(Query):
    operand: Query

    @property
    def parts(self) -> tuple[Query, ...]:
        return (self.operand,)


@dataclass(frozen=True)
class Some(Query):
    role: Named
    filler: Query

    @property
    def parts(self) -> tuple[Query, ...]:
        return (self.filler,)


@dataclass(frozen=True)
class Junction(Query):
    operands: tuple[Query, ...]

    @classmethod
    def of(cls, operands: Iterable[Query]) -> Query:
        """Join queries, merging those of the same kind: every t-norm is associative."""
        flat = [
            part for one in operands for part in (one.parts if isinstance(one, cls) else (one,))
        ]
        return flat[0] if len(flat) == 1 else cls(tuple(flat))

    @property
    def parts(self) -> tuple[Query, ...]:
        return self.operands


class And(Junction):
    pass


class Or(Junction):
    pass


def normal_form(query: Query, negated: bool = False) -> Query:
    """The same query with each `not` directly before a concept or a `some` (De Morgan's laws)."""
    if isinstance(query, Not):
        return normal_form(query.operand, not negated)
    if isinstance(query, Junction):
        kind = And if isinstance(query, And) != negated else Or
        return kind.of([normal_form(operand, negated) for operand in query.operands])
    return Not(query) if negated else query


def literals(normal: Query) -> Iterator[tuple[Named | Some, bool]]:
    """The concepts and `some`s of a query in normal form, each with whether it is negated."""
    match normal:
        case Named() | Some():
            yield normal, False
        case Not(Named() | Some() as atom):
            yield atom, True
        case _:
            for part in normal.parts:
                yield from literals(part)


def concepts_in(query: Query) -> Iterator[Named]:
    if isinstance(query, Named):
        yield query
    for part in query.parts:
        yield from concepts_in(part)


def renamed(query: Query, rename: Callable[[Named, bool], Named]) -> Query:
    """The query with each name replaced. `rename` is told whether the name is a property's."""
    match query:
        case Named():
            return rename(query, False)
        case Some(role, filler):
            return Some(rename(role, True), renamed(filler, rename))
        case Junction(operands):
            return type(query)(tuple([renamed(operand, rename) for operand in operands]))
        case _:
            return Not(renamed(query.parts[0], rename))


def quoted(name: str) -> str:
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def as_operand(name: str) -> str:
    """A name as it must stand in a query: quoted, unless it is one plain word or a CURIE."""
    is_bare = re.fullmatch(r"[\w:./#+-]+", name) and name.lower() not in KEYWORDS
    return name if is_bare else quoted(name)


def in_labels(query: Query) -> str:
    """The query as a person would read it."""
    return written(query, lambda name: quoted(name.label))


def written(query: Query, spell: Callable[[Named], str]) -> str:
    if isinstance(query, Named):
        return spell(query)
    parts = []
    for part in query.parts:
        text = written(part, spell)
        parts.append(f"({text})" if isinstance(part, Junction) else text)
    if isinstance(query, Some):
        return f"{written(query.role, spell)} some {parts[0]}"
    if isinstance(query, Not):
        return f"not {parts[0]}"
    return (" and " if isinstance(query, And) else " or ").join(parts)
