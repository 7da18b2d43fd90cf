"""IRIs, their short forms (CURIEs), and names made from them."""

import re
from collections.abc import Iterable, Mapping

from ontoloupe.ontology import vocabulary as v

STANDARD_PREFIXES = {
    "rdf": v.RDF,
    "rdfs": v.RDFS,
    "owl": v.OWL,
    "xsd": v.XSD,
    "skos": v.SKOS,
    "dc": v.DC,
    "dcterms": v.DCTERMS,
    "oboInOwl": v.OBO_IN_OWL,
    "foaf": "http://xmlns.com/foaf/0.1/",
    "dbo": "http://dbpedia.org/ontology/",
}

_OBO_IRI = re.compile(re.escape(v.OBO) + r"([A-Za-z]+_[A-Z]+(?=_\d+$)|[A-Za-z][^_#/]*)_([^#/]+)")
_ABSOLUTE = re.compile(r"[A-Za-z][\w+.-]*://|urn:|mailto:")
_WORD_BREAK = re.compile(
    r"[_\s]+|(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})"
)
# Parts of a namespace that say nothing of whose it is.
_FILLER = {"www", "http", "https", "org", "com", "net", "owl", "rdf", "ttl", "ontology", "ns", "id"}


def expand(identifier: str, prefixes: Mapping[str, str]) -> str:
    """The IRI of a CURIE, taken as an OBO identifier where its prefix is not declared."""
    prefix, colon, local = identifier.partition(":")
    if not colon or _ABSOLUTE.match(identifier):
        return identifier
    namespace = prefixes.get(prefix) or STANDARD_PREFIXES.get(prefix)
    return namespace + local if namespace else f"{v.OBO}{prefix}_{local}"


def split_iri(iri: str) -> tuple[str, str]:
    """An IRI's namespace and local name."""
    trimmed = iri.rstrip("#/")
    cut = max(trimmed.rfind("#"), trimmed.rfind("/"))
    if cut < 0:
        cut = trimmed.rfind(":")
    return iri[: cut + 1], iri[cut + 1 :]


def name_from_iri(iri: str) -> str:
    """What to call an entity that has no label: its OBO identifier, or its local name in words."""
    if match := _OBO_IRI.fullmatch(iri):
        return f"{match[1]}:{match[2]}"
    local = split_iri(iri)[1]
    return _WORD_BREAK.sub(" ", local).strip() or iri


class Prefixes:
    """Gives each IRI a CURIE of its own, making up a prefix where the file declares none."""

    def __init__(self, declared: Mapping[str, str], iris: Iterable[str] = ()) -> None:
        self.namespaces = {
            prefix: namespace
            for prefix, namespace in {**STANDARD_PREFIXES, **declared}.items()
            if prefix and namespace
        }
        self._prefixes = {
            ns: prefix for prefix, ns in sorted(self.namespaces.items(), reverse=True)
        }
        # Prefixes such as `.../efo/EFO_` end inside a local name, so splitting misses them.
        self._partial = tuple(
            sorted((ns for ns in self._prefixes if ns[-1] not in "#/"), key=len, reverse=True)
        )
        unnamed = {split_iri(iri)[0] for iri in iris if self.compress(iri) == iri}
        for namespace in sorted(unnamed - {""}):
            self._add(namespace)

    def compress(self, iri: str) -> str:
        """The CURIE of an IRI, or the IRI itself where its namespace has no prefix."""
        if match := _OBO_IRI.fullmatch(iri):
            usual = f"{v.OBO}{match[1]}_"
            if self.namespaces.get(match[1], usual) == usual:
                return f"{match[1]}:{match[2]}"
        namespace = split_iri(iri)[0]
        if iri.startswith(self._partial):
            partial = next(ns for ns in self._partial if iri.startswith(ns))
            namespace = max(namespace, partial, key=len)
        prefix = self._prefixes.get(namespace)
        return f"{prefix}:{iri[len(namespace) :]}" if prefix else iri

    def _add(self, namespace: str) -> None:
        parts = re.findall(r"\b[A-Za-z][\w-]*", namespace)
        stem = next((part for part in reversed(parts) if part.lower() not in _FILLER), "ns")
        prefix, number = stem, 1
        while prefix in self.namespaces:
            number += 1
            prefix = f"{stem}{number}"
        self.namespaces[prefix] = namespace
        self._prefixes[namespace] = prefix
