"""Scoring and suggesting as one types, and the runs that fill a review."""

from functools import partial
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Header, Request

from ontoloupe.api import errands, uploads
from ontoloupe.api.curation.suggestions import Suggestion
from ontoloupe.api.ontology import Ontology
from ontoloupe.errors import LibraryError
from ontoloupe.server.guard import UPLOADS
from ontoloupe.server.jobs import Job
from ontoloupe.server.routes.library import receive
from ontoloupe.server.schemas import Name, Schema, Text
from ontoloupe.server.state import Opened, Server

router = APIRouter(tags=["Curation"])

_CURATION = "/api/ontologies/{name}/curation"
# Someone is waiting at the keyboard.
_REASONING_SECONDS = 3
_PARENTS = 5


class Preparation(Schema):
    """The job that is training the parent model, unless that is ready."""

    job: Job | None


class AxiomText(Schema):
    text: Text


class NewTerm(Schema):
    label: Text
    definition: Text = ""


class Verdict(Schema):
    """`score` runs from −1 to 1. Without one, `reasons` says what is wrong with the text."""

    score: float | None
    reasons: list[str]


class Parent(Name):
    score: float
    reasons: list[str]

    @classmethod
    def of(cls, found: Suggestion) -> Self:
        return cls(
            id=found.object, label=found.object_label, score=found.score, reasons=found.reasons
        )


class Run(Schema):
    task: Literal["subclass", "disjoint", "equivalent", "all", "audit"]


class Alignment(Schema):
    task: Literal["match", "place"]
    target: Text
    model: bool = True


@router.post(_CURATION + "/preparation")
def prepare(state: Server, ontology: Opened) -> Preparation:
    if ontology.axioms.is_prepared:
        return Preparation(job=None)
    work = partial(errands.prepare_curation, ontology.name)
    return Preparation(job=state.jobs.start(f"Learning from {ontology.name}", work))


@router.post(_CURATION + "/score")
def score_axiom(ontology: Opened, axiom: AxiomText) -> Verdict:
    scores = _prepared(ontology).axioms.score([axiom.text], time_limit=_REASONING_SECONDS)
    if not scores:
        return Verdict(
            score=None, reasons=["Write: A is a B, A DisjointWith B or A EquivalentTo B."]
        )
    return Verdict.model_validate(scores[0])


@router.get(_CURATION + "/parents")
def suggest_parents(ontology: Opened, concept: Text) -> list[Parent]:
    axioms = _prepared(ontology).axioms
    found = axioms.suggest(concept, k=_PARENTS, time_limit=_REASONING_SECONDS)
    return [Parent.of(suggestion) for suggestion in found]


@router.post(_CURATION + "/parents")
def place_new_term(ontology: Opened, term: NewTerm) -> list[Parent]:
    found = _prepared(ontology).axioms.suggest_for_new(term.label, term.definition, _PARENTS)
    return [Parent.of(suggestion) for suggestion in found]


@router.post(_CURATION + "/items")
def queue_items(ontology: Opened, item: AxiomText | NewTerm) -> str:
    """Put an axiom, or a new term's parents, into the ontology's review. Gives the review's id."""
    runs = _prepared(ontology).reviews
    if isinstance(item, NewTerm):
        return runs.new_term(item.label, item.definition)
    return runs.score([item.text], _REASONING_SECONDS)


@router.post(_CURATION + "/runs", status_code=202)
def start_run(state: Server, ontology: Opened, run: Run) -> Job:
    """The job's result is the id of the review."""
    if run.task == "audit":
        work = partial(errands.curate, ontology.name, "audit")
        return state.jobs.start(f"Auditing {ontology.name}", work)
    work = partial(errands.curate, ontology.name, "suggest", run.task)
    return state.jobs.start(f"Suggesting axioms for {ontology.name}", work)


@router.post(UPLOADS + "/candidates", status_code=202)
async def upload_candidates(
    state: Server,
    ontology: Opened,
    request: Request,
    filename: Text,
    content_length: Annotated[int, Header(include_in_schema=False)] = 0,
) -> Job:
    """Score the request's body, a table of axioms, into the ontology's review."""
    path = await receive(request, filename, content_length, for_one_job=True)
    work = partial(errands.curate, ontology.name, "score", path)
    return state.jobs.start(f"Scoring {path.name}", work, partial(uploads.discard_upload, path))


@router.post("/api/ontologies/{name}/alignments", status_code=202)
def start_alignment(state: Server, ontology: Opened, order: Alignment) -> Job:
    """The job's result is the id of the review."""
    work = partial(errands.align, ontology.name, order.target, order.task, order.model)
    title = "Placing {} under {}" if order.task == "place" else "Matching {} with {}"
    return state.jobs.start(title.format(ontology.name, order.target), work)


def _prepared(ontology: Ontology) -> Ontology:
    """Training would hold up the server, so it is a job of its own."""
    if not ontology.axioms.is_prepared:
        raise LibraryError(f"The parent model of {ontology.name} must be prepared first.")
    return ontology
