"""Listing, opening, uploading and removing ontologies, and following jobs."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import field_validator

from ontoloupe.api import errands, library, uploads
from ontoloupe.api.reviewing.runs import kept_reviews
from ontoloupe.server.guard import UPLOADS
from ontoloupe.server.jobs import Job
from ontoloupe.server.schemas import Schema, Spelt, Text
from ontoloupe.server.state import Server

router = APIRouter(tags=["Library"])


class Entry(Schema):
    name: str
    title: str | None
    version: str | None
    syntax: str
    classes: int
    depth: int
    languages: list[str]
    subsets: list[str]
    warnings: list[str]

    @field_validator("warnings")
    @classmethod
    def _without_paths(cls, warnings: list[str]) -> list[str]:
        return [library.without_paths(warning) for warning in warnings]


class ReviewEntry(Schema):
    """Its `task` is "file" where the server was started on it."""

    id: str
    task: Literal["axioms", "match", "place", "file"]
    source: str
    target: str


class Listing(Schema):
    """`start_with` names the entries that the server was started on."""

    entries: list[Entry]
    start_with: list[str]
    reviews: list[ReviewEntry]
    upload_limit: int


class Profile(Entry):
    relations: list[Spelt]
    has_parts: bool


class Opening(Schema):
    """The ontology, or else the job that is indexing it."""

    ontology: Profile | None = None
    job: Job | None = None


@router.get("/api/library")
def list_entries(state: Server) -> Listing:
    reviews = [ReviewEntry.model_validate(kept) for kept in kept_reviews()]
    if given := state.given:
        names = {"source": given.source.name, "target": given.target.name}
        reviews.insert(0, ReviewEntry(id=given.id, task="file", **names))
    return Listing(
        reviews=reviews,
        entries=[Entry.model_validate(info) for info in library.entries()],
        start_with=state.start_with,
        upload_limit=uploads.MAX_UPLOAD_BYTES,
    )


@router.post("/api/ontologies/{name}/open")
def open_entry(state: Server, name: str) -> Opening:
    """Open an entry, indexing it first if its file has changed."""
    if (ontology := state.reopen(name)) is None:
        work = partial(errands.refresh, name)
        return Opening(job=state.jobs.start(f"Indexing {name}", work, library.sweep))
    profile = Profile(
        **dict(Entry.model_validate(ontology.info)),
        relations=[Spelt.of(relation) for relation in ontology.relations if relation.edge_count],
        has_parts=bool(len(ontology.browser.parts.indices)),
    )
    return Opening(ontology=profile)


@router.delete("/api/ontologies/{name}", status_code=204)
def remove_entry(state: Server, name: str) -> None:
    """Take an entry out of the library. The work saved under it is kept."""
    library.remove(name)
    state.forget()


@router.post(UPLOADS, status_code=202)
async def upload(
    state: Server,
    request: Request,
    filename: Text,
    release_of: Text | None = None,
    content_length: Annotated[int, Header(include_in_schema=False)] = 0,
) -> Job:
    """Add the request's body, an ontology file of up to 1 GB, as a new entry or a new release."""
    path = await receive(request, filename, content_length)
    work = partial(uploads.add_upload, path, release_of)
    return state.jobs.start(f"Indexing {path.name}", work, partial(uploads.discard_upload, path))


@router.get("/api/jobs")
def list_jobs(state: Server) -> list[Job]:
    return state.jobs.all()


@router.get("/api/jobs/{key}")
def get_job(state: Server, key: str) -> Job:
    return state.jobs.get(key)


@router.delete("/api/jobs/{key}")
def cancel_job(state: Server, key: str) -> Job:
    return state.jobs.cancel(key)


async def receive(
    request: Request, filename: str, length: int, *, for_one_job: bool = False
) -> Path:
    uploads.check_upload_size(length)
    with uploads.Upload(filename) as file:
        async for chunk in request.stream():
            await run_in_threadpool(file.write, chunk)
        return file.keep(for_one_job=for_one_job)
