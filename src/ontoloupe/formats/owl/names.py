"""From names as they are written to IRIs."""

import re
from urllib.parse import urljoin

from ontoloupe.formats.rdf.parsing import BASE_IRI
from ontoloupe.ontology import vocabulary as v

_STANDARD_PREFIXES = {
    "rdf": v.RDF,
    "rdfs": v.RDFS,
    "owl": v.OWL,
    "xsd": v.XSD,
    "xml": "http://www.w3.org/XML/1998/namespace",
}
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")


class Names:
    """A name that leads nowhere is a ValueError, to which the reader adds the line."""

    def __init__(self, prefixes: dict[str, str], base: str | None = None) -> None:
        self._prefixes = prefixes
        self._base = (base or BASE_IRI).partition("#")[0]
        self._anonymous: dict[str, str] = {}

    def declare(self, prefix: str, namespace: str) -> None:
        self._prefixes[prefix] = namespace

    def absolute(self, iri: str) -> str:
        if _SCHEME.match(iri):
            return iri
        # urljoin would drop the empty fragment that ends a namespace.
        path, mark, fragment = iri.partition("#")
        return (urljoin(self._base, path) if path else self._base) + mark + fragment

    def expanded(self, name: str) -> str:
        """The IRI of `prefix:local`, or of a bare name in the default namespace."""
        prefix, colon, local = name.partition(":")
        if not colon:
            prefix, local = "", name
        namespace = self._prefixes.get(prefix) or _STANDARD_PREFIXES.get(prefix)
        if namespace is None:
            raise ValueError(f"the prefix of {name[:60]!r} is not declared")
        return namespace + local.replace("\\", "")

    def anonymous(self, label: str) -> str:
        """Anonymous individuals are numbered, as in RDF, since their labels mean nothing."""
        return self._anonymous.setdefault(label, f"_:b{len(self._anonymous)}")
