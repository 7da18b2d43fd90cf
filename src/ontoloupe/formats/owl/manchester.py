"""Reads Manchester syntax: frames, each of which states axioms about one entity."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.owl.building import Builder, part
from ontoloupe.formats.owl.descriptions import Descriptions
from ontoloupe.formats.owl.names import Names
from ontoloupe.formats.owl.tokens import Terms, line_of, token_pattern, unexpected
from ontoloupe.formats.text import decode
from ontoloupe.ontology.axioms import Annotation, EntityKind, Literal
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.limits import check_depth

# A `<` before a number is a facet, and starts no IRI.
_TOKEN = token_pattern(r'[^\s()<>",{}\[\]\#][^\s()<>",{}\[\]]*+', r'[<>]=|<(?=\s*+[\d"+-])')
_FRAMES_PER_REPORT = 2000

_FRAMES: dict[str, EntityKind] = {
    "Class:": "Class",
    "ObjectProperty:": "ObjectProperty",
    "DataProperty:": "DataProperty",
    "AnnotationProperty:": "AnnotationProperty",
    "Individual:": "NamedIndividual",
    "Datatype:": "Datatype",
}
# The axiom that each section of each frame states. The gap takes Object or Data.
_PROPERTY_SECTIONS = {
    "Domain:": "{}PropertyDomain",
    "Range:": "{}PropertyRange",
    "SubPropertyOf:": "Sub{}PropertyOf",
}
_LOGICAL_PROPERTY_SECTIONS = _PROPERTY_SECTIONS | {
    "EquivalentTo:": "Equivalent{}Properties",
    "DisjointWith:": "Disjoint{}Properties",
    "Characteristics:": "{}Property",
}
_SECTIONS: dict[EntityKind, dict[str, str]] = {
    "Class": {
        "SubClassOf:": "SubClassOf",
        "EquivalentTo:": "EquivalentClasses",
        "DisjointWith:": "DisjointClasses",
        "DisjointUnionOf:": "DisjointUnion",
        "HasKey:": "HasKey",
    },
    "ObjectProperty": _LOGICAL_PROPERTY_SECTIONS
    | {"InverseOf:": "InverseObjectProperties", "SubPropertyChain:": "SubObjectPropertyOf"},
    "DataProperty": _LOGICAL_PROPERTY_SECTIONS,
    "AnnotationProperty": _PROPERTY_SECTIONS,
    "NamedIndividual": {
        "Types:": "ClassAssertion",
        "Facts:": "PropertyAssertion",
        "SameAs:": "SameIndividual",
        "DifferentFrom:": "DifferentIndividuals",
    },
    "Datatype": {"EquivalentTo:": "DatatypeDefinition"},
}
_LISTS = {
    "EquivalentClasses:": "EquivalentClasses",
    "DisjointClasses:": "DisjointClasses",
    "EquivalentProperties:": "Equivalent{}Properties",
    "DisjointProperties:": "Disjoint{}Properties",
    "SameIndividual:": "SameIndividual",
    "DifferentIndividuals:": "DifferentIndividuals",
}
_STARTS = {*_FRAMES, *_LISTS, "Rule:", "Prefix:", "Ontology:", "Import:", ""}
_KEYWORDS = _STARTS.union(*_SECTIONS.values(), ["Annotations:"])


def read(content: bytes, path: Path) -> Document:
    text = decode(content)
    parser = _Parser(_TOKEN.findall(text))
    try:
        return parser.document(f"Reading {path.name}")
    except ValueError as error:
        line = line_of(text, _TOKEN, parser.cursor.position)
        raise FileError(path, f"not valid Manchester syntax: {error}", line) from error


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._builder = Builder("Manchester syntax")
        self._names = Names(self._builder.document.prefixes)
        self._terms = Terms(self._names)
        self.cursor = Descriptions(tokens, self._terms, _KEYWORDS)

    def document(self, step: str) -> Document:
        cursor, done = self.cursor, 0
        self._heading()
        self._find_data_names()
        while keyword := cursor.peek():
            if done % _FRAMES_PER_REPORT == 0:
                progress.report(step, cursor.position / len(cursor.tokens))
            done += 1
            self._statement(keyword)
        return self._builder.finish()

    def _heading(self) -> None:
        cursor, document = self.cursor, self._builder.document
        while cursor.accept("Prefix:"):
            if not (prefix := cursor.peek()).endswith(":"):
                raise unexpected(prefix, "a prefix and its colon")
            cursor.position += 1
            self._names.declare(prefix[:-1], cursor.name())
        if cursor.peek() not in _FRAMES:
            cursor.expect("Ontology:")
        document.iri = None if cursor.peek() in _KEYWORDS else cursor.name()
        document.version_iri = None if cursor.peek() in _KEYWORDS else cursor.name()

    def _find_data_names(self) -> None:
        """A name may be used before its frame."""
        cursor = self.cursor
        found = {"DataProperty:": cursor.data_properties, "Datatype:": cursor.datatypes}
        for keyword, name in pairwise(cursor.tokens):
            if keyword in found:
                # A bad name is reported when its frame is read, with the right line.
                with suppress(ValueError):
                    found[keyword].add(str(self._terms[name]))

    def _statement(self, keyword: str) -> None:
        cursor = self.cursor
        if keyword == "Annotations:":
            self._builder.document.header += self._notes()
        elif keyword in _FRAMES and cursor.accept(keyword):
            self._frame(_FRAMES[keyword])
        elif keyword in _LISTS and cursor.accept(keyword):
            notes, members = self._notes(), self._list(cursor.description)
            family = "Data" if cursor.data_properties.intersection(members) else "Object"
            self._builder.state(_LISTS[keyword].format(family), [*notes, *members])
        elif cursor.accept("Import:"):
            self._builder.state("Import", [cursor.name()])
        elif cursor.accept("Rule:"):
            self._rule()
        else:
            raise unexpected(keyword, "a frame, or a section that this frame can have")

    def _frame(self, kind: EntityKind) -> None:
        cursor, builder, sections = self.cursor, self._builder, _SECTIONS[kind]
        # The OWL API writes general axioms as the frame of an expression.
        notes, subject = self._notes(), cursor.description()
        if isinstance(subject, str):
            builder.declare(kind, subject, len(notes))
        elif notes:
            builder.document.skipped["annotation on an expression"] += len(notes)
        while True:
            keyword = cursor.peek()
            if keyword == "Annotations:" and isinstance(subject, str):
                builder.document.annotations[subject] += self._notes()
            elif keyword == "Annotations:":
                builder.document.skipped["annotation on an expression"] += len(self._notes())
            elif keyword in sections and cursor.accept(keyword):
                axiom = sections[keyword].format(kind.removesuffix("Property"))
                self._section(keyword, axiom, subject)
            else:
                return

    def _section(self, keyword: str, axiom: str, subject: Any) -> None:
        for _ in self._items():
            notes = self._notes()
            kind, arguments = self._item(keyword, axiom, subject)
            self._builder.state(kind, [*notes, *arguments])

    def _item(self, keyword: str, axiom: str, subject: Any) -> tuple[str, list[Any]]:
        cursor = self.cursor
        match keyword:
            case "Types:":
                return axiom, [cursor.description(), subject]
            case "Facts:":
                return self._fact(subject)
            case "Characteristics:":
                return self._characteristic() + axiom, [subject]
            case "DisjointUnionOf:":
                return axiom, [subject, *self._list(cursor.description)]
            case "SubPropertyChain:":
                links = self._list(cursor.property, "o")
                return axiom, [part("ObjectPropertyChain", links), subject]
            case "HasKey:":
                return axiom, [subject, *self._keys()]
        return axiom, [subject, cursor.description()]

    def _characteristic(self) -> str:
        if not (word := self.cursor.peek()).isalpha():
            raise unexpected(word, "a characteristic")
        self.cursor.position += 1
        return word

    def _fact(self, subject: Any) -> tuple[str, list[Any]]:
        sign = "Negative" if self.cursor.accept("not") else ""
        on, value = self.cursor.property(), self.cursor.value()
        family = "Data" if isinstance(value, Literal) else "Object"
        return f"{sign}{family}PropertyAssertion", [on, subject, value]

    def _keys(self) -> list[Any]:
        cursor = self.cursor
        keys = [cursor.property()]
        # The standard has no commas here, and the OWL API writes them.
        while cursor.accept(",") or cursor.peek() not in _KEYWORDS:
            keys.append(cursor.property())
        data = [key for key in keys if key in cursor.data_properties]
        return [part("", [key for key in keys if key not in data]), part("", data)]

    def _notes(self, depth: int = 0) -> list[Annotation]:
        """The annotations that stand here, if any do."""
        cursor = self.cursor
        found: list[Annotation] = []
        more = cursor.accept("Annotations:")
        while more:
            check_depth(depth)
            inner = tuple(self._notes(depth + 1)) if cursor.peek() == "Annotations:" else ()
            found.append(Annotation(cursor.name(), cursor.value(), inner))
            more = cursor.accept(",")
        return found

    def _rule(self) -> None:
        cursor, start = self.cursor, self.cursor.position
        while cursor.peek() not in _STARTS:
            cursor.position += 1
        rule = cursor.tokens[start : cursor.position]
        if ">" not in rule or rule.count("(") != rule.count(")"):
            raise ValueError("a rule is not complete")
        self._builder.skip("DLSafeRule")

    def _items(self, separator: str = ",") -> Iterator[None]:
        """One turn for each item of a list, which the caller reads."""
        yield
        while self.cursor.accept(separator):
            yield

    def _list(self, item: Callable[[], Any], separator: str = ",") -> list[Any]:
        return [item() for _ in self._items(separator)]
