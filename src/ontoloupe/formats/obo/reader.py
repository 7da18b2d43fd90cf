"""Reads OBO into a document. A line that makes no sense costs a warning, not the file."""

import re
from pathlib import Path

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.obo.annotations import SCOPES, Annotator
from ontoloupe.formats.obo.logic import LOGICAL_TAGS, Logic
from ontoloupe.formats.obo.names import Names
from ontoloupe.formats.obo.syntax import (
    ClauseError,
    Stanza,
    split_quoted,
    split_stanzas,
    split_trailer,
    unescape,
)
from ontoloupe.formats.obo.truncation import refuse_if_cut_short
from ontoloupe.formats.text import decode
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, EntityKind, Literal
from ontoloupe.ontology.document import Document

_ENTITY_KINDS: dict[str, EntityKind] = {
    "Term": "Class",
    "Typedef": "ObjectProperty",
    "Instance": "NamedIndividual",
}
# The header tags that declare an annotation property, and what holds its description.
_DECLARATIONS = {"subsetdef": v.COMMENT, "synonymtypedef": v.LABEL}
_TAG = re.compile(r"[\w.-]+")
_MAX_WARNINGS = 100
_STANZAS_PER_REPORT = 2000


def read(content: bytes, path: Path) -> Document:
    stanzas = split_stanzas(decode(content))
    refuse_if_cut_short(stanzas, path)
    return _Reader(stanzas, path).read()


class _Reader:
    def __init__(self, stanzas: list[Stanza], path: Path) -> None:
        self._stanzas = stanzas
        self._path = path
        # The default is no part of the file's name, so that a renamed file keeps its IRIs.
        self._names = Names(stanzas, default_ontology="TEMP")
        self._document = Document("OBO", prefixes=self._names.prefixes)
        self._annotator = Annotator(self._names)
        self._logic = Logic(self._names, self._annotator, self._document.skipped)
        namespace = stanzas[0].first("default-namespace")
        self._default_namespace = (
            self._annotator.clause("namespace", namespace, ()) if namespace else None
        )
        self._faults = 0

    def read(self) -> Document:
        header, *entities = self._stanzas
        self._identify(header)
        remarks = self._clauses(header, "", "")
        self._document.header = list(dict.fromkeys(remarks + self._document.header))
        for done, stanza in enumerate(entities):
            if done % _STANZAS_PER_REPORT == 0:
                progress.report(f"Reading {self._path.name}", done / len(entities))
            self._entity(stanza)
        if self._faults > _MAX_WARNINGS:
            self._document.warnings.append(f"{self._faults - _MAX_WARNINGS:,} more such warnings")
        self._document.axioms = self._logic.finish().to_list()
        return self._document

    def _identify(self, header: Stanza) -> None:
        name, version = header.first("ontology"), header.first("data-version")
        if "://" in name:
            self._document.iri = name
        elif name:
            self._document.iri = f"{v.OBO}{name}.owl"
            self._document.version_iri = f"{v.OBO}{name}/{version}/{name}.owl" if version else None

    def _entity(self, stanza: Stanza) -> None:
        kind, identifier = _ENTITY_KINDS.get(stanza.kind), stanza.first("id")
        if not kind or not identifier:
            cause = "has no id" if kind else "is of an unknown kind"
            self._leave_out("OBO stanza", stanza.line, f"the [{stanza.kind}] stanza {cause}")
            return
        iri = self._names.iri(identifier)
        if kind == "ObjectProperty" and iri in self._names.metadata_tags:
            kind = "AnnotationProperty"
        self._document.declared[kind].add(iri)
        found = self._clauses(stanza, kind, iri)
        if identifier in self._names.shorthands:
            found.append(Annotation(v.SHORTHAND, Literal(identifier)))
        if self._default_namespace and not stanza.first("namespace"):
            found.append(self._default_namespace)
        self._annotate(iri, found)

    def _annotate(self, iri: str, found: list[Annotation]) -> None:
        annotations = self._document.annotations
        if iri in annotations:
            found = annotations[iri] + found
        annotations[iri] = list(dict.fromkeys(found))

    def _clauses(self, stanza: Stanza, kind: str, iri: str) -> list[Annotation]:
        """The annotations of a stanza. Its axioms are collected on the way."""
        found, translators = [], self._annotator.translators
        for number, line in enumerate(stanza.body.split("\n"), stanza.line):
            if not line:
                continue
            tag, _, value = line.partition(": ")
            value = value.strip()
            try:
                # Nearly all lines are of these two plain kinds, which need no further look.
                if tag in translators and value and "!" not in value and "{" not in value:
                    found.append(translators[tag](value))
                elif tag == "is_a" and kind == "Class" and "{" not in value:
                    self._logic.add_parent(iri, value.partition("!")[0].rstrip())
                elif annotation := self._clause(line, kind, iri):
                    found.append(annotation)
            except ClauseError as error:
                self._refuse_if_cut_short(stanza, number, error)
                self._leave_out("OBO line", number, str(error))
        return found

    def _clause(self, line: str, kind: str, iri: str) -> Annotation | None:
        tag, colon, rest = line.strip().partition(":")
        tag = tag.rstrip()
        if tag.startswith("!") or not (tag or colon):
            return None
        if not colon or not _TAG.fullmatch(tag):
            raise ClauseError("expected `tag: value`")
        if not kind and tag == "owl-axioms":
            self._embedded_owl(unescape(rest))
            return None
        value, qualifiers = split_trailer(rest.strip())
        if not value:
            raise ClauseError(f"{tag} has no value")
        if not kind and self._header_clause(tag, value):
            return None
        if tag in LOGICAL_TAGS:
            if value == "false":
                return self._annotator.denial(tag)
            if tag != "relationship" or not self._is_remark(kind, value):
                self._logic.add(kind, iri, tag, value, qualifiers)
                return None
            return self._annotator.clause("property_value", value, qualifiers)
        return self._annotator.clause(tag, value, qualifiers)

    def _is_remark(self, kind: str, relationship: str) -> bool:
        relation = self._names.iri(relationship.split()[0])
        return kind.endswith("Property") or relation in self._names.metadata_tags

    def _header_clause(self, tag: str, value: str) -> bool:
        """Take a header clause that is more than an annotation, and say whether it was one."""
        if tag == "import":
            is_id = ":" not in value and "." not in value
            self._document.imports.append(f"{v.OBO}{value}.owl" if is_id else value)
        elif tag in _DECLARATIONS:
            self._declare_property(value, self._names.tag_property(tag), _DECLARATIONS[tag])
        elif tag.startswith("treat-xrefs-as-"):
            self._document.skipped[f"{tag} header"] += 1
        else:
            return tag in ("ontology", "idspace")
        return True

    def _embedded_owl(self, text: str) -> None:
        """Take the axioms that OBO cannot state, which its header carries in functional syntax."""
        from ontoloupe.formats.owl import functional

        try:
            embedded = functional.read(text.encode(), self._path)
        except FileError as error:
            raise ClauseError(f"owl-axioms: {error.cause}") from error
        self._logic.include(embedded.axioms)
        self._document.skipped.update(embedded.skipped)
        self._document.header += embedded.header
        for kind, iris in embedded.declared.items():
            # It declares every class that it mentions, which does not make them terms of this file.
            if kind != "Class":
                self._document.declared[kind] |= iris
        for iri, found in embedded.annotations.items():
            self._annotate(iri, found)

    def _declare_property(self, value: str, parent: str, described_by: str) -> None:
        name, _, rest = value.partition(" ")
        iri = self._names.iri(name)
        self._document.declared["AnnotationProperty"].add(iri)
        self._logic.add("AnnotationProperty", iri, "is_a", parent, ())
        description, scope = split_quoted(rest.lstrip())
        found = [Annotation(described_by, Literal(description))]
        if scope in SCOPES:
            found.append(Annotation(v.OBO_IN_OWL + "hasScope", SCOPES[scope]))
        self._annotate(iri, found)

    def _refuse_if_cut_short(self, stanza: Stanza, number: int, error: ClauseError) -> None:
        """OBO has no end mark. A broken last line without a newline is a sign of a cut."""
        if stanza is self._stanzas[-1] and number == stanza.line + stanza.body.count("\n"):
            raise FileError(self._path, f"the file seems cut short: {error}", number) from error

    def _leave_out(self, what: str, number: int, cause: str) -> None:
        self._document.skipped[f"malformed {what}"] += 1
        self._faults += 1
        if self._faults <= _MAX_WARNINGS:
            self._document.warnings.append(f"line {number}: {cause}; left out")
