"""What the routes have in common. The explorer's types are generated from these."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from ontoloupe.api.concept import Concept, Term
from ontoloupe.errors import ConceptError, QueryError

Text = Annotated[str, Field(max_length=2000)]
LogicName = Literal["product", "lukasiewicz", "godel"]
QueryText = Annotated[str, Field(max_length=100_000)]


class Schema(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Name(Schema):
    """`id` is a CURIE."""

    id: str
    label: str


class Brief(Name):
    """What a view needs to draw a concept. The numbers count its relatives."""

    depth: int
    parents: int
    children: int
    parts: int
    descendants: int

    @classmethod
    def of(cls, concept: Concept) -> Self:
        hierarchy, node = concept.ontology.index.hierarchy, concept.node
        return cls(
            id=concept.id,
            label=concept.label,
            depth=hierarchy.depth.item(node),
            parents=len(hierarchy.parents[node]),
            children=len(hierarchy.children[node]),
            parts=len(concept.ontology.browser.parts[node]),
            descendants=hierarchy.descendant_count.item(node),
        )


class Spelt(Name):
    """`spelling` is how to write it in a query."""

    spelling: str

    @classmethod
    def of(cls, term: Term) -> Self:
        return cls.model_validate(term)


class Semantics(Schema):
    """How queries are answered. Without a logic, the embedding's own is used."""

    embedding: Text | None = None
    logic: LogicName | None = None
    similarity: Literal["cosine", "euclidean", "dot"] = "cosine"


class Problem(Schema):
    """The body of every refusal. `position` counts the characters before a query's fault."""

    message: str
    position: int | None = None
    candidates: list[Name] = []

    @classmethod
    def of(cls, error: QueryError) -> Self:
        offers = error.candidates if isinstance(error, ConceptError) else ()
        candidates = [Name(id=curie, label=label) for curie, label in offers]
        return cls(message=error.cause, position=error.position, candidates=candidates)
