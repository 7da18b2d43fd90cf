"""What comes out of a review: its exports, and the merged ontology."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response

from ontoloupe.api import errands, library
from ontoloupe.api.reviewing.review import Review
from ontoloupe.formats.output import scratch_in
from ontoloupe.server.jobs import Job
from ontoloupe.server.schemas import Schema
from ontoloupe.server.state import Reviewed, Server

router = APIRouter(prefix="/api/reviews/{review_id}", tags=["Review"])

_BYTES = "application/octet-stream"


class Line(Schema):
    """A class of the merged hierarchy. `relation` is empty for the target's own."""

    depth: int
    label: str
    relation: str
    descendants: int


class Preview(Schema):
    summary: str
    left_out: list[str]
    lines: list[Line]
    hidden: int


@router.get("/exports/{form}", response_class=Response)
def export_review(review: Reviewed, form: Literal["table", "robot", "owl", "merged"]) -> Response:
    """`merged` is the ontology of the last preview."""
    if form == "merged":
        return Response(review.merged.content(), media_type=_BYTES)
    with scratch_in() as folder:
        path = folder / ("export.owl" if form == "owl" else "export.tsv")
        review.export(path, form)
        return Response(path.read_bytes(), media_type=_BYTES)


@router.post("/merge", status_code=202)
def start_merge(state: Server, review: Reviewed) -> Job:
    return state.jobs.start("Merging and checking", _errand(review, add=False))


@router.get("/merge")
def preview_merge(review: Reviewed) -> Preview:
    return Preview.model_validate(review.merged.preview())


@router.post("/merge/entry", status_code=202)
def add_merge(state: Server, review: Reviewed) -> Job:
    """Add the previewed ontology to the library. The job's result is its name."""
    return state.jobs.start(
        "Indexing the merged ontology", _errand(review, add=True), library.sweep
    )


def _errand(review: Review, *, add: bool) -> "partial[str]":
    return partial(
        errands.merge, review.merged.mappings, review.source.name, review.target.name, add
    )
