"""Fuzzy queries, their export, and the colours that they and the highlight rules give a view."""

from typing import Literal, Self

from fastapi import APIRouter, Response
from pydantic import Field

from ontoloupe.api.highlights import Rule, RuleKind
from ontoloupe.api.ontology import Ontology
from ontoloupe.api.results import QueryResult
from ontoloupe.errors import QueryError
from ontoloupe.fuzzy.expressions import And, Named, Not, Or, Query, Some
from ontoloupe.server.schemas import Name, Problem, QueryText, Schema, Semantics, Text
from ontoloupe.server.state import Opened, Server

router = APIRouter(prefix="/api/ontologies/{name}", tags=["Queries"])

NodeKind = Literal["concept", "and", "or", "not", "some"]

_KINDS: dict[type, NodeKind] = {Named: "concept", And: "and", Or: "or", Not: "not", Some: "some"}
_MEDIA_TYPES = {"csv": "text/csv", "tsv": "text/tab-separated-values", "json": "application/json"}


class QueryRequest(Semantics):
    text: QueryText
    k: int = Field(10, ge=1, le=5000)
    keep_operands: bool = False


class QueryNode(Schema):
    """One node of a query's tree. `name` is a concept, or the relation of a `some`."""

    kind: NodeKind
    name: Name | None
    operands: int

    @classmethod
    def all_of(cls, query: Query) -> list[Self]:
        """The tree in prefix order, which is flat however deep the query."""
        nodes, waiting = [], [query]
        while waiting:
            node = waiting.pop()
            named = node.role if isinstance(node, Some) else node
            name = Name.model_validate(named) if isinstance(named, Named) else None
            nodes.append(cls(kind=_KINDS[type(node)], name=name, operands=len(node.parts)))
            waiting += node.parts[::-1]
        return nodes


class Reason(Schema):
    """A hit's degree in one operand, before any negation."""

    operand: str
    negated: bool
    degree: float
    route: str
    via: Name | None


class Hit(Name):
    score: float
    exact: bool
    definition: str | None
    explanation: list[Reason]


class Answer(Schema):
    """`text` is the query in labels, where they are unambiguous."""

    text: str
    nodes: list[QueryNode]
    peak: float
    notices: list[str]
    hits: list[Hit]


class Attempt(Schema):
    answer: Answer | None
    problem: Problem | None


class RuleRequest(Schema):
    kind: RuleKind
    value: QueryText


class PaintRequest(Semantics):
    concepts: list[Text] = Field(max_length=20_000)
    rules: list[RuleRequest] = Field([], max_length=30)
    query: QueryText | None = None
    review: Text | None = Field(None, description="Stain by this review's items, not by a query.")


class Shade(Schema):
    """For each concept asked about: its own value from 0 to 1, and the highest below it."""

    own: list[float]
    below: list[float]


class Paint(Schema):
    rules: list[Shade]
    stain: Shade | None


@router.post("/query")
def query(ontology: Opened, request: QueryRequest) -> Answer:
    """Rank concepts against a query such as `A and B and not C`."""
    result = _run(ontology, request)
    hits = [
        Hit(
            id=hit.id,
            label=hit.label,
            score=hit.score,
            exact=hit.exact,
            definition=hit.concept.definition,
            explanation=[Reason.model_validate(reason) for reason in hit.explanation],
        )
        for hit in result
    ]
    return Answer(
        text=ontology.spell(result.query),
        nodes=QueryNode.all_of(result.query),
        peak=result.peak,
        notices=result.notices,
        hits=hits,
    )


@router.post("/drafts")
def try_query(ontology: Opened, request: QueryRequest) -> Attempt:
    """As `query`, for text that is still being typed: a fault in it is an answer, not a refusal."""
    try:
        return Attempt(answer=query(ontology, request), problem=None)
    except QueryError as error:
        return Attempt(answer=None, problem=Problem.of(error))


@router.post("/export", response_class=Response)
def export(
    ontology: Opened, request: QueryRequest, style: Literal["csv", "tsv", "json"]
) -> Response:
    """A query's hits as a file, with the ontology's version."""
    return Response(_run(ontology, request).export(style), media_type=_MEDIA_TYPES[style])


@router.post("/paint")
def paint(state: Server, ontology: Opened, request: PaintRequest) -> Paint:
    """How highlight rules and a query's similarity colour some concepts."""
    concepts = [ontology.resolve(name) for name in request.concepts]
    highlighter = ontology.highlighter
    marks = [highlighter.mark(Rule(rule.kind, rule.value), concepts) for rule in request.rules]
    stain = request.query and highlighter.stain(
        request.query, concepts, request.embedding, request.logic, request.similarity
    )
    if request.review:
        stain = highlighter.shade(
            state.review(request.review).surroundings.marks(ontology), concepts
        )
    return Paint(
        rules=[Shade.model_validate(mark) for mark in marks],
        stain=Shade.model_validate(stain) if stain else None,
    )


def _run(ontology: Ontology, request: QueryRequest) -> QueryResult:
    return ontology.query(request.text, explain=True, **request.model_dump(exclude={"text"}))
