"""What one server keeps between requests."""

import threading
from typing import Annotated

from fastapi import Depends, Query, Request

from ontoloupe.api.library import open_if_indexed
from ontoloupe.api.ontology import Ontology
from ontoloupe.errors import LibraryError
from ontoloupe.server.jobs import Jobs

_MOST_OPEN = 32


class State:
    def __init__(self, start_with: list[str]) -> None:
        self.start_with = start_with
        self.jobs = Jobs()
        self._open: dict[tuple[str, str], Ontology] = {}

    def ontology(self, name: str, language: str) -> Ontology:
        """An open ontology, which stays as it is until `reopen`, whatever happens to its file."""
        if (ontology := self._open.get((name.casefold(), language))) is not None:
            return ontology
        if (indexed := open_if_indexed(name)) is None:
            raise LibraryError(f"{name} has changed and must be indexed. Open it again.")
        return self._keep(indexed, language)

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
        self._open.clear()


async def _state(request: Request) -> State:
    state: State = request.app.state.ontoloupe
    return state


Server = Annotated[State, Depends(_state)]


def _ontology(
    state: Server, name: str, language: Annotated[str, Query(max_length=35)] = "en"
) -> Ontology:
    return state.ontology(name, language)


Opened = Annotated[Ontology, Depends(_ontology)]
