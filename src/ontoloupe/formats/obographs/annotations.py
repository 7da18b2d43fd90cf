"""The `meta` objects of OBO Graphs, as annotations."""

import re
from collections.abc import Callable

from ontoloupe.formats.canonical import literal
from ontoloupe.formats.obographs.schema import Meta, Value
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import IS_DEPRECATED, Annotation, Literal

# The format writes an IRI and a text alike.
_LOOKS_LIKE_AN_IRI = re.compile(r"https?://\S+")


class Annotator:
    def __init__(self, iri: Callable[[str], str]) -> None:
        self._iri = iri

    def of(self, meta: Meta | None) -> list[Annotation]:
        if meta is None:
            return []
        found = [self._property_value(value) for value in meta.basic_property_values]
        if meta.definition:
            found.append(self._text(v.DEFINITION, meta.definition))
        for comment in meta.comments:
            found.append(Annotation(v.COMMENT, Literal(comment)))
        for subset in meta.subsets:
            found.append(Annotation(v.IN_SUBSET, self._iri(subset)))
        for synonym in meta.synonyms:
            scope = synonym.pred or v.RELATED_SYNONYM
            found.append(self._text(self._property(scope), synonym))
        for xref in meta.xrefs:
            found.append(self._text(v.XREF, xref))
        if meta.deprecated:
            found.append(IS_DEPRECATED)
        return found

    def _property(self, name: str) -> str:
        return self._iri(name) if ":" in name else v.OBO_IN_OWL + name

    def _text(self, predicate: str, value: Value) -> Annotation:
        return Annotation(predicate, Literal(value.val, value.lang.lower()), self._notes(value))

    def _property_value(self, value: Value) -> Annotation:
        predicate, notes = self._property(value.pred), self._notes(value)
        if not value.val_type and _LOOKS_LIKE_AN_IRI.fullmatch(value.val):
            return Annotation(predicate, value.val, notes)
        datatype = value.val_type and self._iri(value.val_type)
        return Annotation(predicate, literal(value.val, value.lang, datatype), notes)

    def _notes(self, value: Value) -> tuple[Annotation, ...]:
        notes = self.of(value.meta) if value.meta else []
        for xref in value.xrefs:
            notes.append(Annotation(v.XREF, Literal(xref)))
        if value.synonym_type:
            notes.append(Annotation(v.OBO_IN_OWL + "hasSynonymType", self._iri(value.synonym_type)))
        if value.lbl:
            notes.append(Annotation(v.LABEL, Literal(value.lbl)))
        return tuple(dict.fromkeys(notes)) if value.meta else tuple(notes)
