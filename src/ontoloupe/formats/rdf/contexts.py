"""Puts the JSON-LD contexts that a document names by address in its place, for the parser."""

from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from ontoloupe.errors import FileError
from ontoloupe.formats import Fetch
from ontoloupe.formats.json import load_json
from ontoloupe.formats.text import read_text

# Contexts can name each other in a circle, or so that their number doubles at each step.
_MAX_LOADS_PER_CONTEXT = 100


class Contexts:
    def __init__(self, path: Path, base: str, fetch: Fetch | None) -> None:
        self._path = path
        self._base = base
        self._fetch = fetch
        self._loaded: dict[str, Any] = {}
        self._loads = 0

    def inline(self, value: Any) -> None:
        """Replace each address of a context, however deep in the document."""
        waiting = [value]
        while waiting:
            item = waiting.pop()
            if isinstance(item, list):
                waiting += item
            elif isinstance(item, dict):
                waiting += (item[key] for key in item if key not in ("@context", "@value"))
                if "@context" in item:
                    self._loads = 0
                    item["@context"] = self._resolved(item["@context"], self._base)

    def _resolved(self, context: Any, base: str) -> Any:
        if isinstance(context, str):
            return self._remote(context, base)
        if isinstance(context, dict):
            return self._definitions(context, base)
        if not isinstance(context, list):
            return context
        parts = [self._resolved(part, base) for part in context]
        return [one for part in parts for one in (part if isinstance(part, list) else [part])]

    def _definitions(self, context: dict[str, Any], base: str) -> dict[str, Any]:
        terms = dict(context)
        for term, meaning in context.items():
            if isinstance(meaning, dict) and "@context" in meaning:
                terms[term] = meaning | {"@context": self._resolved(meaning["@context"], base)}
        if not isinstance(terms.get("@import"), str):
            return terms
        imported = self._remote(terms.pop("@import"), base)
        if not isinstance(imported, dict):
            raise FileError(self._path, "not valid JSON-LD: @import must name a single context")
        return imported | terms

    def _remote(self, address: str, base: str) -> Any:
        try:
            url = urljoin(base, address)
        except ValueError as error:
            raise FileError(self._path, f"the JSON-LD context {address} is no address") from error
        self._loads += 1
        if self._loads > _MAX_LOADS_PER_CONTEXT:
            raise FileError(self._path, f"the JSON-LD context {url} names contexts without end")
        if url not in self._loaded:
            self._loaded[url] = self._load(url, address)
        return self._resolved(self._loaded[url], url)

    def _load(self, url: str, address: str) -> Any:
        copy = self._local_copy(url, address)
        document = load_json(read_text(copy), copy)
        if not isinstance(document, dict) or "@context" not in document:
            raise FileError(self._path, f"{url} is not a JSON-LD context")
        return document["@context"]

    def _local_copy(self, url: str, address: str) -> Path:
        if not url.startswith(("http://", "https://")):
            # A document must not have any file on the machine opened, only one beside it.
            beside = self._path.parent / url.rpartition("/")[2]
            if address.removeprefix("./") == beside.name and beside.is_file():
                return beside
            raise FileError(self._path, f"the JSON-LD context {address} is not a file beside it")
        if self._fetch is None:
            raise FileError(
                self._path, f"it needs the JSON-LD context {url}; --fetch-imports downloads it"
            )
        return self._fetch(url)
