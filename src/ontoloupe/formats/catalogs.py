"""Where on disk an imported ontology may be: by `catalog-v001.xml`, or by its name."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

from ontoloupe.formats.text import read_bytes

CATALOG = "catalog-v001.xml"
SUFFIXES = (".owl", ".ttl", ".rdf", ".obo", ".omn", ".ofn", ".owx", ".nt", ".jsonld", ".json")


def same_ontology(iri: str) -> str:
    """What the spellings of one ontology's IRI have in common."""
    return re.sub(r"^https?://", "", iri).rstrip("#/")


class Catalog:
    """The `uri` and `rewriteURI` entries of an XML catalog, as Protégé and ROBOT write them."""

    def __init__(self, path: Path) -> None:
        from ontoloupe.formats.xml import parse_xml

        self._exact: list[tuple[str, str]] = []
        self._rewrites: list[tuple[str, str]] = []
        root = parse_xml(read_bytes(path), path)
        for entry in root.iter("{*}uri", "{*}rewriteURI"):
            target = (entry.get("uri") or entry.get("rewritePrefix") or "").replace("\\", "/")
            target = urljoin(entry.base or path.as_uri(), target)
            if name := entry.get("name"):
                self._exact.append((same_ontology(name.removeprefix("duplicate:")), target))
            elif start := entry.get("uriStartString"):
                self._rewrites.append((start, target))

    def targets(self, iri: str) -> list[str]:
        """The addresses that the catalog gives for an IRI."""
        exact = [target for name, target in self._exact if name == same_ontology(iri)]
        return exact + [
            to + iri[len(start) :] for start, to in self._rewrites if iri.startswith(start)
        ]


def local_paths(address: str) -> list[Path]:
    """The file at a `file:` address, gzipped or not."""
    parts = urlsplit(address)
    if parts.scheme != "file" or parts.netloc not in ("", "localhost"):
        return []
    path = url2pathname(parts.path)
    return [Path(path), Path(f"{path}.gz")]


def namesakes(iri: str, folder: Path) -> Iterator[tuple[Path, bool]]:
    """Files in or under a folder that are named like an IRI's end, each with whether exactly so.

    An ontology never leads outside its folder, since it may be a stranger's.
    """
    parts = [part for part in re.split(r"[/\\:]", unquote(iri.rstrip("#"))) if part.strip(".")]
    if not parts or "\0" in "".join(parts) or max(map(len, parts[-3:])) > 200:
        return
    name = parts[-1]
    stem = name.rpartition(".")[0] if name.endswith(SUFFIXES) else name
    folders = [folder.joinpath(*parts[-n:-1]) for n in (3, 2, 1)] + [folder / "imports"]
    for place in dict.fromkeys(folders):
        for spelling in dict.fromkeys([name, *[stem + suffix for suffix in SUFFIXES]]):
            for packing in ("", ".gz"):
                yield place / (spelling + packing), spelling == name and stem != name
