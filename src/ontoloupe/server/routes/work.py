"""Pins, the collection, highlight rules and saved queries. Each change returns the whole work."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from ontoloupe.api.highlights import Rule
from ontoloupe.api.work import ConceptList
from ontoloupe.server.routes.queries import QueryNode, RuleRequest
from ontoloupe.server.schemas import Name, QueryText, Schema, Text
from ontoloupe.server.state import Opened

router = APIRouter(prefix="/api/ontologies/{name}/work", tags=["Saved work"])


class SavedConcept(Schema):
    """`concept` is the concept itself, its successor where it was replaced, or else null."""

    iri: str
    label: str
    status: Literal["live", "replaced", "obsolete", "missing"]
    concept: Name | None


class SavedQuery(Schema):
    """`nodes` is empty where a new release left it unusable; `problem` says what changed."""

    name: str
    text: str
    nodes: list[QueryNode]
    problem: str | None


class RuleBody(RuleRequest):
    key: Text
    colour: Text
    enabled: bool


class SavedRule(RuleBody):
    """`matches` is null where a new release left it unusable; `problem` says what changed."""

    matches: int | None
    problem: str | None


class Work(Schema):
    pins: list[SavedConcept]
    collection: list[SavedConcept]
    queries: list[SavedQuery]
    rules: list[SavedRule]


class Paste(Schema):
    """Identifiers or names, one a line or separated by commas."""

    text: str = Field(max_length=200_000)


class Rejected(Schema):
    name: str
    message: str


class Pasted(Work):
    rejected: list[Rejected]


class QueryBody(Schema):
    name: Text
    text: QueryText


class Removal(Schema):
    """IRIs of concepts, names of queries or keys of rules."""

    kind: Literal["pins", "collection", "queries", "rules"]
    keys: list[Text]


@router.get("")
def saved_work(ontology: Opened) -> Work:
    work = ontology.work
    return Work(
        pins=[SavedConcept.model_validate(item) for item in work.pins.all()],
        collection=[SavedConcept.model_validate(item) for item in work.collection.all()],
        queries=[
            SavedQuery(
                name=saved.name,
                text=saved.text,
                nodes=[] if saved.query is None else QueryNode.all_of(saved.query),
                problem=saved.problem,
            )
            for saved in work.queries.all()
        ],
        rules=[
            SavedRule(
                **vars(saved.rule),
                key=saved.key,
                matches=ontology.highlighter.count(saved.rule) if saved.usable else None,
                problem=saved.problem,
            )
            for saved in work.rules.all()
        ],
    )


@router.post("/concepts/{kind}")
def add_concepts(ontology: Opened, kind: Literal["pins", "collection"], paste: Paste) -> Pasted:
    concepts: ConceptList = getattr(ontology.work, kind)
    rejected = [
        Rejected(name=name, message=str(error)) for name, error in concepts.paste(paste.text)
    ]
    return Pasted(**dict(saved_work(ontology)), rejected=rejected)


@router.put("/queries")
def save_query(ontology: Opened, body: QueryBody) -> Work:
    ontology.work.queries.save(body.name, body.text)
    return saved_work(ontology)


@router.put("/rules")
def save_rule(ontology: Opened, body: RuleBody) -> Work:
    ontology.work.rules.save(body.key, Rule(body.kind, body.value, body.colour, body.enabled))
    return saved_work(ontology)


@router.post("/removals")
def remove_items(ontology: Opened, removal: Removal) -> Work:
    getattr(ontology.work, removal.kind).remove(*removal.keys)
    return saved_work(ontology)
