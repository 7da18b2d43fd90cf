"""The application: the routes, the page, and how errors become answers."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import ontoloupe
from ontoloupe import errors
from ontoloupe.api.library import without_paths
from ontoloupe.api.reviewing.review import Review
from ontoloupe.formats.output import cause_of
from ontoloupe.server.guard import Guard
from ontoloupe.server.routes import (
    browsing,
    curation,
    embeddings,
    library,
    merges,
    queries,
    reviews,
    work,
)
from ontoloupe.server.schemas import Problem
from ontoloupe.server.state import State

PAGE = Path(__file__).with_name("page")

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES: dict[type, int] = {
    errors.SourceNotFoundError: 404,
    errors.LibraryError: 409,
    errors.LimitError: 413,
}


def create_app(
    start_with: Sequence[str] = (), token: str | None = None, review: Review | None = None
) -> FastAPI:
    """`start_with` names the entries that the page opens first."""
    state = State(list(start_with), review)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        state.jobs.cancel_all()

    app = FastAPI(
        title="Ontoloupe",
        version=ontoloupe.__version__,
        # FastAPI's own pages load their scripts from other hosts. Ours is part of the explorer.
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        responses={"4XX": {"model": Problem, "description": "Refused"}},
    )
    for kind in (
        errors.OntoloupeError,
        OSError,
        RequestValidationError,
        HTTPException,
        ClientDisconnect,
    ):
        app.add_exception_handler(kind, _refuse)
    app.state.ontoloupe = state
    for routes in (library, browsing, queries, work, embeddings, curation, reviews, merges):
        app.include_router(routes.router)
    if PAGE.is_dir():
        # Windows' registry may call these plain text, which a browser refuses to run or apply.
        for suffix, media in _MEDIA_TYPES.items():
            mimetypes.add_type(media, suffix)
        app.mount("/", StaticFiles(directory=PAGE, html=True))
    app.add_middleware(Guard, token=token)
    return app


def _refuse(_: Request, error: Exception) -> JSONResponse:
    status, problem = _STATUSES.get(type(error), 400), Problem(message=str(error))
    if isinstance(error, errors.LibraryError | errors.FileError):
        problem.message = without_paths(problem.message)
    if isinstance(error, OSError):
        status, problem = 409, Problem(message=f"Cannot use a file: {cause_of(error)}")
    if isinstance(error, errors.QueryError):
        problem = Problem.of(error)
    if isinstance(error, HTTPException):
        status, problem = error.status_code, Problem(message=error.detail)
    if isinstance(error, RequestValidationError):
        faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3]]
        status, problem = 422, Problem(message="; ".join(faults))
    problem.message = problem.message.encode(errors="replace").decode()
    return JSONResponse(problem.model_dump(), status, getattr(error, "headers", None))
