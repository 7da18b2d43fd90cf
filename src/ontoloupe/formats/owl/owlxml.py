"""Reads OWL/XML, whose elements are the constructs of the functional syntax."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.canonical import literal
from ontoloupe.formats.owl.building import Builder, count, part
from ontoloupe.formats.owl.names import Names
from ontoloupe.formats.owl.shapes import ENTITIES, UNSUPPORTED
from ontoloupe.formats.xml import parse_xml
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.limits import check_depth

Element = Any

_XML = "{http://www.w3.org/XML/1998/namespace}"
_LANGUAGE = _XML + "lang"
_AXIOMS_PER_REPORT = 10_000


def read(content: bytes, path: Path) -> Document:
    root = parse_xml(content, path)
    reader = _Reader(root)
    try:
        return reader.document(f"Reading {path.name}")
    except ValueError as error:
        raise FileError(path, f"not valid OWL/XML: {error}", reader.current.sourceline) from error


class _LocalNames(dict[str, str]):
    def __missing__(self, tag: str) -> str:
        name = self[tag] = tag.rpartition("}")[2]
        return name


class _Reader:
    def __init__(self, root: Element) -> None:
        self.current = self._root = root
        self._builder = Builder("OWL/XML")
        self._base = root.get(_XML + "base")
        self._names = Names(self._builder.document.prefixes, self._base)
        self._kinds = _LocalNames()
        self._iri = cache(self._resolved)

    def document(self, step: str) -> Document:
        root, document = self._root, self._builder.document
        document.iri, document.version_iri = (
            self._iri(iri) if (iri := root.get(name)) else None
            for name in ("ontologyIRI", "versionIRI")
        )
        for prefix in root.iterchildren("{*}Prefix"):
            self._names.declare(prefix.get("name", ""), self._iri(prefix.get("IRI", "")))
        total = len(root)
        for done, element in enumerate(root):
            if done % _AXIOMS_PER_REPORT == 0:
                progress.report(step, done / total)
            self.current = element
            self._statement(self._kinds[element.tag], element)
        return self._builder.finish()

    def _statement(self, kind: str, element: Element) -> None:
        if kind in UNSUPPORTED:
            self._builder.skip(kind)
            with suppress(ValueError):
                self._builder.rule(self._arguments(element, 0))
        elif kind == "Import":
            self._builder.state(kind, [self._iri((element.text or "").strip())])
        elif kind != "Prefix":
            arguments = self._arguments(element, 0)
            if kind == "Declaration" and arguments:
                arguments[-1] = part(self._kinds[element[-1].tag], arguments[-1:])
            elif kind == "HasKey":
                arguments = self._key(element, arguments)
            self._builder.state(kind, arguments)

    def _arguments(self, element: Element, depth: int) -> list[Any]:
        found: list[Any] = []
        for child in element:
            kind = self._kinds[child.tag]
            if kind in ENTITIES:
                found.append(self._named(child))
            elif kind == "Literal":
                language, datatype = child.get(_LANGUAGE, ""), child.get("datatypeIRI", "")
                found.append(literal(child.text or "", language, datatype))
            elif kind == "IRI":
                found.append(self._iri((child.text or "").strip()))
            elif kind == "AbbreviatedIRI":
                found.append(self._names.expanded((child.text or "").strip()))
            else:
                found += self._compound(kind, child, depth)
        return found

    def _compound(self, kind: str, element: Element, depth: int) -> list[Any]:
        if kind == "AnonymousIndividual":
            return [self._names.anonymous(_attribute(element, "nodeID"))]
        # Inverse properties and facets are no levels of their own.
        check_depth(depth + (kind not in ("ObjectInverseOf", "FacetRestriction")))
        arguments = self._arguments(element, depth + 1)
        if kind == "FacetRestriction":
            return [self._iri(_attribute(element, "facet")), *arguments]
        if kind in ("Variable", "BuiltInAtom"):
            arguments.insert(0, self._named(element))
        if kind.endswith("Cardinality"):
            arguments.insert(0, count(_attribute(element, "cardinality").strip()))
        return [part(kind, arguments)]

    def _key(self, element: Element, arguments: list[Any]) -> list[Any]:
        """The functional syntax has a list for each kind of property, where this has none."""
        groups: dict[str, list[Any]] = {"": [], "Object": [], "Data": []}
        families = {"ObjectProperty": "Object", "ObjectInverseOf": "Object", "DataProperty": "Data"}
        for child, argument in zip(element, arguments, strict=False):
            groups[families.get(self._kinds[child.tag], "")].append(argument)
        return [*groups[""], part("", groups["Object"]), part("", groups["Data"])]

    def _named(self, element: Element) -> str:
        if (iri := element.get("IRI")) is not None:
            return self._iri(iri)
        return self._names.expanded(_attribute(element, "abbreviatedIRI"))

    def _resolved(self, written: str) -> str:
        # Protégé shortens an IRI by cutting the base off, whatever that leaves.
        if self._base and written[:1] == "/":
            return str(self._base + written)
        return self._names.absolute(written)


def _attribute(element: Element, name: str) -> str:
    value: str | None = element.get(name)
    if value is None:
        raise ValueError(f"{element.tag.rpartition('}')[2]} lacks the attribute {name}")
    return value
