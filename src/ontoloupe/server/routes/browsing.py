"""Concepts, their places in the hierarchy, and their neighbours."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from ontoloupe.api.browsing import Order
from ontoloupe.api.concept import Concept
from ontoloupe.server.schemas import Brief, Name, Schema, Spelt, Text
from ontoloupe.server.state import Opened

router = APIRouter(prefix="/api/ontologies/{name}", tags=["Browsing"])

# The details list this many children, relations and axioms; the views reach the rest.
_LISTED = 100


class Want(Schema):
    """A page of a concept's children, or of the roots where `parent` is null."""

    parent: Text | None
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(200, ge=1, le=1000)


class BranchRequest(Schema):
    wants: list[Want] = Field(max_length=2000)
    order: Order = "size"
    with_parts: bool = False


class Branch(Schema):
    """`parts` names the children that are parts of the parent and not kinds of it."""

    parent: str | None
    total: int
    offset: int
    children: list[Brief]
    parts: list[str]


class Step(Brief):
    """One concept of a path, with its place among its siblings and all of its parents."""

    place: int
    above: list[Name]


class Link(Schema):
    relation: str
    concept: Brief


class Neighbourhood(Schema):
    """`below` is a page of the children and then of the relations that point here."""

    concept: Brief
    above: list[Link]
    below: list[Link]
    below_total: int
    grandparents: dict[str, list[Brief]]


class Synonym(Schema):
    text: str
    scope: str
    language: str


class Annotation(Schema):
    property: str
    value: str


class Details(Brief):
    iri: str
    definition: str | None
    declared: bool
    other_labels: list[str]
    synonyms: list[Synonym]
    comments: list[str]
    xrefs: list[str]
    alt_ids: list[str]
    subsets: list[str]
    above: list[Name]
    below: list[Name]
    equivalents: list[Name]
    relations: list[Link]
    axioms: list[str]
    axiom_total: int
    annotations: list[Annotation]


class Found(Spelt):
    match: str
    matched: str


@router.post("/branches")
def branches(ontology: Opened, request: BranchRequest) -> list[Branch]:
    """Pages of children, for any number of concepts at once."""
    found = []
    for want in request.wants:
        parent = None if want.parent is None else ontology.resolve(want.parent)
        page = ontology.browser.branch(
            parent, want.offset, want.limit, request.order, request.with_parts
        )
        children, parts = [Brief.of(c) for c in page.children], [c.id for c in page.parts]
        found.append(
            Branch(
                parent=want.parent,
                total=page.total,
                offset=page.offset,
                children=children,
                parts=parts,
            )
        )
    return found


@router.get("/path")
def path(
    ontology: Opened,
    through: Annotated[list[Text], Query(min_length=1, max_length=50)],
    order: Order = "size",
    with_parts: bool = False,
) -> list[Step]:
    """A way down from a root to the first concept, then on through those that are its children."""
    concepts = ontology.browser.path_through([ontology.resolve(n) for n in through], with_parts)
    places = ontology.browser.places(concepts, order, with_parts)
    return [
        Step(**dict(Brief.of(concept)), place=place, above=_names(concept.parents))
        for concept, place in zip(concepts, places, strict=True)
    ]


@router.get("/neighbourhood")
def neighbourhood(
    ontology: Opened,
    concept: Text,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 30,
) -> Neighbourhood:
    """What a concept is joined to, by is-a and by its other relations."""
    centre = ontology.resolve(concept)
    children = ontology.browser.branch(centre, offset, limit)
    edges, edge_total = ontology.browser.incoming(
        centre, max(0, offset - children.total), limit - len(children.children)
    )
    return Neighbourhood(
        concept=Brief.of(centre),
        above=[
            *[_link("is a", parent) for parent in centre.parents],
            *[_link("equivalent to", other) for other in centre.equivalents],
            *[_link(edge.relation.label, edge.object) for edge in centre.relations],
        ],
        below=[
            *[_link("is a", child) for child in children.children],
            *[_link(edge.relation.label, edge.subject) for edge in edges],
        ],
        below_total=children.total + edge_total,
        grandparents={p.id: [Brief.of(g) for g in p.parents] for p in centre.parents},
    )


@router.get("/details")
def details(ontology: Opened, concept: Text) -> Details:
    """All that is known of a concept, named by its CURIE, IRI or label."""
    found = ontology.resolve(concept)
    axioms = found.axioms
    return Details(
        **dict(Brief.of(found)),
        iri=found.iri,
        definition=found.definition,
        declared=found.declared,
        other_labels=[label.text for label in found.labels if label.text != found.label],
        synonyms=[Synonym.model_validate(synonym) for synonym in found.synonyms],
        comments=found.comments,
        xrefs=list(found.xrefs),
        alt_ids=found.alt_ids,
        subsets=list(found.subsets),
        above=_names(found.parents),
        below=_names(ontology.browser.branch(found, limit=_LISTED).children),
        equivalents=_names(found.equivalents),
        relations=[_link(edge.relation.label, edge.object) for edge in found.relations],
        axioms=axioms[:_LISTED],
        axiom_total=len(axioms),
        annotations=[Annotation(property=p, value=value) for p, value in found.annotations],
    )


@router.get("/search")
def search(
    ontology: Opened, text: Text, k: Annotated[int, Query(ge=1, le=200)] = 10
) -> list[Found]:
    """Concepts by identifier, name or definition, best first."""
    return [
        Found(**dict(Spelt.of(hit.concept)), match=hit.match, matched=hit.matched)
        for hit in ontology.search(text, k)
    ]


def _link(relation: str, concept: Concept) -> Link:
    return Link(relation=relation, concept=Brief.of(concept))


def _names(concepts: list[Concept]) -> list[Name]:
    return [Name.model_validate(concept) for concept in concepts]
