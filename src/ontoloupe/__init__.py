"""A local workbench for ontologies. Start with `ontoloupe.open`."""

from importlib import import_module
from typing import TYPE_CHECKING

from ontoloupe import errors, progress
from ontoloupe.errors import OntoloupeError

if TYPE_CHECKING:
    from ontoloupe.api.alignment.aligning import align
    from ontoloupe.api.alignment.placing import place
    from ontoloupe.api.alignment.remote import Remote
    from ontoloupe.api.concept import Concept, Relation
    from ontoloupe.api.fine_tuning import fine_tune
    from ontoloupe.api.highlights import Rule
    from ontoloupe.api.library import add, demo_file, entries, open, remove
    from ontoloupe.api.merging import merge
    from ontoloupe.api.ontology import Ontology
    from ontoloupe.api.results import Hit, QueryResult, SearchHit, SearchResult
    from ontoloupe.api.reviewing.opening import open_review
    from ontoloupe.fuzzy.expressions import Query
    from ontoloupe.server.serving import serve

__version__ = "0.1.0"
__all__ = [
    "Concept",
    "Hit",
    "Ontology",
    "OntoloupeError",
    "Query",
    "QueryResult",
    "Relation",
    "Remote",
    "Rule",
    "SearchHit",
    "SearchResult",
    "add",
    "align",
    "demo_file",
    "entries",
    "errors",
    "fine_tune",
    "merge",
    "open",
    "open_review",
    "place",
    "progress",
    "remove",
    "serve",
]

# Each is imported on first use, so that `import ontoloupe` loads nothing heavy.
_HOMES = {
    "api.alignment.aligning": ("align",),
    "api.alignment.placing": ("place",),
    "api.alignment.remote": ("Remote",),
    "api.fine_tuning": ("fine_tune",),
    "api.merging": ("merge",),
    "api.concept": ("Concept", "Relation"),
    "api.highlights": ("Rule",),
    "api.library": ("add", "demo_file", "entries", "open", "remove"),
    "api.ontology": ("Ontology",),
    "api.reviewing.opening": ("open_review",),
    "api.results": ("Hit", "QueryResult", "SearchHit", "SearchResult"),
    "fuzzy.expressions": ("Query",),
    "server.serving": ("serve",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"ontoloupe.{module}"), name)
        raise AttributeError(f"module 'ontoloupe' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
