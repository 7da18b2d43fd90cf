"""Listing, building, uploading and removing embeddings."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Request

from ontoloupe.api import errands, uploads
from ontoloupe.server.guard import UPLOADS
from ontoloupe.server.jobs import Job
from ontoloupe.server.routes.library import receive
from ontoloupe.server.schemas import LogicName, Schema, Text
from ontoloupe.server.state import Opened, Server

router = APIRouter(tags=["Embeddings"])

_EMBEDDINGS = "/api/ontologies/{name}/embeddings"


class Embedding(Schema):
    """It is `stale` where it was made from another release."""

    name: str
    method: str
    logic: str
    size: int
    stale: bool
    report: dict[str, Any]


class Order(Schema):
    """What is left out takes the method's default."""

    method: Literal["walk", "alpha", "falcon", "random"]
    name: Text | None = None
    logic: LogicName | None = None
    alpha: float | None = None
    size: int | None = None
    seed: int | None = None


@router.get(_EMBEDDINGS)
def list_embeddings(ontology: Opened) -> list[Embedding]:
    return [Embedding.model_validate(embedding) for embedding in ontology.embeddings.all()]


@router.post(_EMBEDDINGS, status_code=202)
def build_embedding(state: Server, ontology: Opened, order: Order) -> Job:
    work = partial(errands.build_embedding, ontology.name, **order.model_dump())
    return state.jobs.start(f"Building {order.name or order.method} for {ontology.name}", work)


@router.post(UPLOADS + "/embeddings", status_code=202)
async def upload_embedding(
    state: Server,
    ontology: Opened,
    request: Request,
    filename: Text,
    content_length: Annotated[int, Header(include_in_schema=False)] = 0,
) -> Job:
    """Import the request's body: an `.npz`, CSV or TSV file of vectors by CURIE or IRI."""
    path = await receive(request, filename, content_length, for_one_job=True)
    work = partial(errands.import_embedding, ontology.name, path)
    return state.jobs.start(f"Importing {path.name}", work, partial(uploads.discard_upload, path))


@router.delete(_EMBEDDINGS + "/{embedding}", status_code=204)
def remove_embedding(ontology: Opened, embedding: str) -> None:
    ontology.embeddings.remove(embedding)
