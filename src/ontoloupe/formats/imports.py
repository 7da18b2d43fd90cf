"""Reading an ontology with all that it imports."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from ontoloupe.errors import DownloadError, FileError
from ontoloupe.formats import Fetch
from ontoloupe.formats.catalogs import (
    CATALOG,
    SUFFIXES,
    Catalog,
    local_paths,
    namesakes,
    same_ontology,
)
from ontoloupe.formats.merging import merge_imports
from ontoloupe.formats.reading import read_document
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.vocabulary import OBO

# Gives a local copy of a web address.

_HEAD_BYTES = 2**15
_MOST_SCANNED = 500


def read_with_imports(
    path: Path, fetch: Fetch | None = None, watch: Callable[[Path], None] = lambda _: None
) -> Document:
    """`watch` is told of each file that matters, present or not, before it is read."""
    return _Closure(path, fetch, watch).read()


class _Closure:
    def __init__(self, path: Path, fetch: Fetch | None, watch: Callable[[Path], None]) -> None:
        self._path = path
        self._fetch = fetch
        self._watch = watch
        self._documents: dict[Path, Document] = {}
        self._catalogs: dict[Path, Catalog | None] = {}
        self._warnings: list[str] = []

    def read(self) -> Document:
        main = self._documents[self._path] = self._read(self._path)
        waiting = [(iri, self._path.parent) for iri in main.imports]
        seen, missing = set(), {}
        for iri, folder in waiting:
            if iri in seen or self._has(iri):
                continue
            seen.add(iri)
            try:
                path, document = self._find(iri, folder)
            except DownloadError as error:
                missing[iri] = str(error)
                continue
            if path not in self._documents:
                self._documents[path] = document
                waiting += [(further, path.parent) for further in document.imports]
        main.missing = [iri for iri in missing if not self._has(iri)]
        main.warnings += self._warnings
        main.warnings += [f"The import {iri} is missing: {missing[iri]}" for iri in main.missing]
        del self._documents[self._path]
        return merge_imports(main, self._documents)

    def _read(self, path: Path) -> Document:
        self._watch(path)
        return self._documents.get(path) or read_document(path, fetch=self._fetch)

    def _has(self, iri: str) -> bool:
        return any(_is_called(document, iri) for document in self._documents.values())

    def _find(self, iri: str, folder: Path) -> tuple[Path, Document]:
        folders = list(dict.fromkeys([self._path.parent, folder]))
        targets = [target for place in folders for target in self._catalogued(iri, place)]
        catalogued = [path for target in targets for path in local_paths(target)]
        for path in filter(Path.is_file, catalogued):
            return path.resolve(), self._read(path.resolve())

        named = [candidate for place in folders for candidate in namesakes(iri, place)]
        for path, is_exact in named:
            if is_exact and path.is_file() and path.resolve() not in self._documents:
                return path.resolve(), self._read(path.resolve())
        # Any other file must say that it is this ontology, unless it names none.
        guesses = [path for path, _ in named if path.is_file()]
        for path in [*guesses, *(p for place in folders for p in _mentioning(iri, place))]:
            with suppress(FileError):
                document = self._read(path.resolve())
                if _is_called(document, iri) or (path in guesses and document.iri is None):
                    return path.resolve(), document

        for path in [*catalogued, *[path for path, _ in named]]:
            self._watch(path)
        return self._download([*targets, iri])

    def _download(self, addresses: list[str]) -> tuple[Path, Document]:
        address = next((a for a in addresses if a.startswith(("http://", "https://"))), None)
        if address is None or self._fetch is None:
            remedy = ", or use --fetch-imports" if address else ""
            raise DownloadError(f"put its file beside this one or in {CATALOG}{remedy}.")
        path = self._fetch(address)
        try:
            return path, self._read(path)
        except FileError as error:
            raise DownloadError(
                f"{urlsplit(address).hostname} sent no ontology: {error.cause}"
            ) from error

    def _catalogued(self, iri: str, folder: Path) -> list[str]:
        path = folder / CATALOG
        if path not in self._catalogs:
            self._watch(path)
            self._catalogs[path] = None
            try:
                self._catalogs[path] = Catalog(path) if path.is_file() else None
            except FileError as error:
                self._warnings.append(f"{CATALOG} is left unused: {error.cause}")
        catalog = self._catalogs[path]
        return catalog.targets(iri) if catalog else []


def _is_called(document: Document, iri: str) -> bool:
    names = [same_ontology(name) for name in (document.iri, document.version_iri) if name]
    return same_ontology(iri) in names


def _mentioning(iri: str, folder: Path) -> Iterator[Path]:
    """The ontology files of a folder whose first lines hold an IRI, or OBO's short form of it."""
    files = sorted(p for p in folder.glob("*") if p.name.removesuffix(".gz").endswith(SUFFIXES))
    spellings = [same_ontology(iri)]
    if iri.startswith(OBO):
        spellings.append(f"ontology: {iri.removeprefix(OBO).removesuffix('.owl')}")
    for path in files[:_MOST_SCANNED]:
        opener = gzip.open if path.suffix == ".gz" else open
        with suppress(OSError, EOFError, zlib.error), opener(path, "rb") as file:
            head = file.read(_HEAD_BYTES)
            if any(spelling.encode() in head for spelling in spellings):
                yield path
