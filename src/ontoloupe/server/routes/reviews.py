"""The review queue. A change is answered only once it is in the review's file."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from ontoloupe.api.concept import Term
from ontoloupe.api.reviewing.review import Kind
from ontoloupe.api.reviewing.surroundings import Place
from ontoloupe.review.items import Status
from ontoloupe.review.selection import Order, Shown
from ontoloupe.server.schemas import Name, Schema, Text
from ontoloupe.server.state import Reviewed

router = APIRouter(prefix="/api/reviews/{review_id}", tags=["Review"])

_MOST_SYNONYMS = 6


class Filter(Schema):
    status: Shown = "open"
    type: Text = ""
    text: Text = ""
    order: Order = "best"


class Item(Schema):
    key: str
    type: str
    subject_label: str
    object_label: str
    score: float | None
    status: Status
    comment: str


class Page(Schema):
    """`place` is that of the item asked for as `around`, if the filter shows it."""

    kind: Kind
    source: str
    target: str
    counts: dict[str, int]
    types: list[str]
    total: int
    offset: int
    place: int | None
    items: list[Item]


class End(Schema):
    """`id` is null for a new term, and for one that the ontology lacks."""

    id: str | None
    label: str
    definition: str | None
    synonyms: list[str]
    above: list[Name]
    other_parents: list[Name]
    below: list[Name]
    hidden: int

    @classmethod
    def of(cls, place: Place, label: str, definition: str | None = None) -> Self:
        term = place.term
        return cls(
            id=None if term is None else term.id,
            label=label if term is None else term.label,
            definition=definition if term is None else term.definition,
            synonyms=[] if term is None else [s.text for s in term.synonyms[:_MOST_SYNONYMS]],
            above=_names(place.above),
            other_parents=_names(place.other_parents),
            below=_names(place.below),
            hidden=place.hidden,
        )


class Tie(Schema):
    subject: str
    object: str
    status: Status


class Candidate(Name):
    score: float | None


class Caution(Schema):
    kind: str
    explanation: str


class Case(Item):
    """All that there is to see of an item."""

    proposed: float | None
    reasons: list[str]
    reviewer: str
    date: str
    left: End
    right: End
    ties: list[Tie]
    candidates: list[Candidate]
    cautions: list[Caution]


class Dot(Schema):
    key: str
    status: Status
    labels: tuple[str, str]
    points: list[tuple[float, float]]


class Signed(Schema):
    reviewer: str = Field("", max_length=200)


class Decision(Signed):
    key: Text
    decision: Literal["accepted", "rejected", ""]


class Threshold(Signed, Filter):
    score: float = Field(ge=0, le=1)


class Addition(Signed):
    subject: Text
    type: Text
    object: Text
    instead_of: Text = ""


class Comment(Schema):
    key: Text
    text: Text


class Receipt(Schema):
    token: Text


@router.get("")
def list_items(
    review: Reviewed,
    selection: Annotated[Filter, Depends()],
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
    around: Text = "",
) -> Page:
    items, everything = review.items(**selection.model_dump()), review.queue.items()
    place = (
        next((n for n, item in enumerate(items) if item.key == around), None) if around else None
    )
    if place is not None and not offset <= place < offset + limit:
        offset = place - limit // 2
    offset = max(0, min(offset, len(items) - limit))
    return Page(
        kind=review.kind,
        source=review.source.name,
        target=review.target.name,
        counts=Counter(item.status for item in everything),
        types=sorted({item.type for item in everything}),
        total=len(items),
        offset=offset,
        place=place,
        items=[Item.model_validate(item) for item in items[offset : offset + limit]],
    )


@router.get("/items/{key}")
def show_item(review: Reviewed, key: str) -> Case:
    item, around = review.queue[key], review.surroundings
    left, right = around.places(item)
    return Case(
        **dict(Item.model_validate(item)),
        proposed=item.proposed,
        reasons=item.reasons,
        reviewer=item.reviewer,
        date=item.date,
        left=End.of(left, item.subject_label, item.definition or None),
        right=End.of(right, item.object_label),
        ties=[
            Tie(subject=a.id, object=b.id, status=i.status) for a, b, i in around.links(left, right)
        ],
        candidates=[Candidate(id=t.id, label=t.label, score=s) for t, s in around.candidates(item)],
        cautions=[Caution.model_validate(caution) for caution in review.conflicts.of(item)],
    )


@router.get("/items/{key}/plot")
def plot_item(review: Reviewed, key: str) -> list[Dot]:
    """The item comes first. This needs the text model, which is downloaded once."""
    items, points = review.surroundings.plot(review.queue[key])
    return [
        Dot(key=i.key, status=i.status, labels=(i.subject_label, i.object_label), points=pair)
        for i, pair in zip(items, points.tolist(), strict=True)
    ]


@router.post("/decisions")
def decide(review: Reviewed, body: Decision) -> Receipt:
    return Receipt(token=review.decide(body.key, body.decision, body.reviewer))


@router.post("/comments")
def comment(review: Reviewed, body: Comment) -> Receipt:
    return Receipt(token=review.comment(body.key, body.text))


@router.post("/sure")
def count_sure(review: Reviewed, body: Threshold) -> int:
    """How many items `acceptances` would accept."""
    return len(review.sure_from(**body.model_dump(exclude={"reviewer"})))


@router.post("/acceptances")
def accept_from(review: Reviewed, body: Threshold) -> Receipt:
    return Receipt(token=review.accept_from(**body.model_dump()))


@router.post("/cautions")
def try_addition(review: Reviewed, body: Addition) -> list[Caution]:
    """What `additions` would make go wrong."""
    subject, target = review.terms(body.subject, body.object)
    found = review.conflicts.between(subject, body.type, target, body.instead_of)
    return [Caution.model_validate(caution) for caution in found]


@router.post("/additions")
def add(review: Reviewed, body: Addition) -> Receipt:
    return Receipt(token=review.add(**body.model_dump()))


@router.post("/undoings")
def undo(review: Reviewed, body: Receipt) -> list[str]:
    """Gives the keys of the items that it restored."""
    return review.undo(body.token)


@router.post("/rankings", status_code=204)
def rank_again(review: Reviewed) -> None:
    review.rank_again()


def _names(terms: Sequence[Term]) -> list[Name]:
    return [Name.model_validate(term) for term in terms]
