"""What one server keeps between requests."""

import threading
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.concurrency import run_in_threadpool

from ontoloupe.api.library import open_if_indexed
from ontoloupe.api.ontology import Ontology
from ontoloupe.api.reviewing.review import Review
from ontoloupe.api.reviewing.runs import kept_reviews
from ontoloupe.errors import LibraryError, SourceNotFoundError
from ontoloupe.server.jobs import Jobs

_MOST_OPEN = 32


class State:
    def __init__(self, start_with: list[str], given: Review | None = None) -> None:
        self.start_with = start_with
        # The one file outside the library that the page may write to.
        self.given = given
        self._reviews: dict[str, Review] = {}
        self.jobs = Jobs()
        self._open: dict[tuple[str, str], Ontology] = {}

    def if_open(self, name: str, language: str) -> Ontology | None:
        return self._open.get((name.casefold(), language))

    def ontology(self, name: str, language: str) -> Ontology:
        """An open ontology, which stays as it is until `reopen`, whatever happens to its file."""
        if (ontology := self.if_open(name, language)) is not None:
            return ontology
        if (indexed := open_if_indexed(name)) is None:
            raise LibraryError(f"{name} has changed and must be indexed. Open it again.")
        return self._keep(indexed, language)

    def review(self, key: str) -> Review:
        """It is opened again when one of its ontologies is."""
        known = self._reviews.get(key) or (
            self.given if self.given and self.given.id == key else None
        )
        if known:
            path, kind, names = known.path, known.kind, (known.source.name, known.target.name)
        elif kept := next((kept for kept in kept_reviews() if kept.id == key), None):
            path, names = kept.path, (kept.source, kept.target)
            kind = "axioms" if kept.task == "axioms" else "mappings"
        else:
            raise SourceNotFoundError("There is no such review.")
        source, target = (self.ontology(name, "en") for name in names)
        if known and known.source is source and known.target is target:
            return known
        self._reviews[key] = Review(path, kind, source, target)
        return self._reviews[key]

    def reopen(self, name: str) -> Ontology | None:
        """The entry as it is now, or None where it must be indexed first."""
        current = open_if_indexed(name)
        for key, ontology in list(self._open.items()):
            if key[0] == name.casefold() and (current is None or ontology.entry != current.entry):
                self._open.pop(key, None)
        return None if current is None else self._keep(current, current.language)

    def _keep(self, ontology: Ontology, language: str) -> Ontology:
        """The one open copy in a language. All languages share an index, warmed up once."""
        if len(self._open) >= _MOST_OPEN:
            self._open.clear()
        name = ontology.name.casefold()
        shared = self._open.setdefault((name, ontology.language), ontology)
        if shared is ontology:
            threading.Thread(target=ontology.warm_up, name="warm-up").start()
        return self._open.setdefault((name, language), shared.in_language(language))

    def forget(self) -> None:
        self._reviews.clear()
        self._open.clear()


async def _state(request: Request) -> State:
    state: State = request.app.state.ontoloupe
    return state


Server = Annotated[State, Depends(_state)]


async def _ontology(
    state: Server, name: str, language: Annotated[str, Query(max_length=35)] = "en"
) -> Ontology:
    # Handing over to a thread costs more than finding one that is open.
    if (ontology := state.if_open(name, language)) is not None:
        return ontology
    return await run_in_threadpool(state.ontology, name, language)


Opened = Annotated[Ontology, Depends(_ontology)]


def _review(state: Server, review_id: str) -> Review:
    return state.review(review_id)


Reviewed = Annotated[Review, Depends(_review)]
