"""A model behind an OpenAI-compatible endpoint, which the user has named."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ontoloupe.library.library import Library

if TYPE_CHECKING:
    from ontoloupe.text.endpoint import Endpoint


@dataclass(frozen=True)
class Remote:
    """The key, if one is needed, is in ONTOLOUPE_API_KEY. `budget` is the most requests."""

    url: str = field(repr=False)
    model: str
    trials: int = 5
    budget: int = 2000
    concurrency: int = 4

    def endpoint(self) -> "Endpoint":
        from ontoloupe.text.endpoint import Endpoint

        cache = Library().home / "replies.sqlite"
        return Endpoint(
            self.url, self.model, cache=cache, budget=self.budget, concurrency=self.concurrency
        )
