"""A local workbench for ontologies. Start with `ontoloupe.open`."""

from importlib import import_module
from typing import TYPE_CHECKING

from ontoloupe import errors, progress
from ontoloupe.errors import OntoloupeError

if TYPE_CHECKING:
    from ontoloupe.api.concept import Concept, Relation
    from ontoloupe.api.library import add, demo_file, entries, open, remove
    from ontoloupe.api.ontology import Ontology
    from ontoloupe.api.results import Hit, QueryResult, SearchHit, SearchResult
    from ontoloupe.fuzzy.expressions import Query

__version__ = "0.1.0"
__all__ = [
    "Concept",
    "Hit",
    "Ontology",
    "OntoloupeError",
    "Query",
    "QueryResult",
    "Relation",
    "SearchHit",
    "SearchResult",
    "add",
    "demo_file",
    "entries",
    "errors",
    "open",
    "progress",
    "remove",
]

# Searched in this order on first use, so that `import ontoloupe` loads nothing heavy.
_MODULES = ("api.library", "fuzzy.expressions", "api.concept", "api.results", "api.ontology")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in __all__:
            for module in _MODULES:
                if found := getattr(import_module(f"ontoloupe.{module}"), name, None):
                    globals()[name] = found
                    return found
        raise AttributeError(f"module 'ontoloupe' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
