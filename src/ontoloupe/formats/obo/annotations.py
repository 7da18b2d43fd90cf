"""The OBO tags that become annotations."""

from collections.abc import Callable
from functools import cache, partial

from ontoloupe.formats.canonical import literal
from ontoloupe.formats.obo.names import Names
from ontoloupe.formats.obo.syntax import (
    ClauseError,
    Qualifiers,
    split_quoted,
    split_xrefs,
    unescape,
)
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Literal

SCOPES = {
    "EXACT": v.EXACT_SYNONYM,
    "BROAD": v.BROAD_SYNONYM,
    "NARROW": v.NARROW_SYNONYM,
    "RELATED": v.RELATED_SYNONYM,
}
_SYNONYM_TYPE = v.OBO_IN_OWL + "hasSynonymType"
_CITED_TAGS = {"def", "expand_expression_to", "expand_assertion_to"}
_XREF_TAGS = {"xref", "xref_analog", "xref_unknown", "xref_unk"}
_REFERENCE_TAGS = {"subset", "replaced_by", "consider", "use_term"}
# OBO 1.0 has the scope in the tag.
_SYNONYM_TAGS = {"synonym": v.RELATED_SYNONYM} | {
    f"{scope.lower()}_synonym": iri for scope, iri in SCOPES.items()
}

Translator = Callable[[str], Annotation]


class Annotator:
    """Translates one clause at a time. What recurs from term to term is translated once."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._xref_list = cache(self._parse_xref_list)
        self._synonym_details = cache(self._parse_synonym_details)
        # For each annotation tag met so far, the function that reads its values.
        self.translators: dict[str, Translator] = {}

    def clause(self, tag: str, value: str, qualifiers: Qualifiers) -> Annotation:
        if tag not in self.translators:
            self.translators[tag] = self._translator(tag)
        found = self.translators[tag](value)
        if not qualifiers:
            return found
        nested = found.annotations + self.qualifiers(qualifiers)
        return Annotation(found.property, found.value, nested)

    def denial(self, tag: str) -> Annotation:
        """`is_transitive: false` and the like, for which OWL has no axiom."""
        return self._translator(tag)("false")

    def qualifiers(self, qualifiers: Qualifiers) -> tuple[Annotation, ...]:
        return tuple(Annotation(self._names.tag_property(k), Literal(t)) for k, t in qualifiers)

    def _translator(self, tag: str) -> Translator:
        iri = self._names.tag_property(tag)
        if tag == "property_value":
            return cache(self._property_value)
        if tag in _CITED_TAGS:
            return partial(self._cited, iri)
        if tag in _SYNONYM_TAGS:
            return partial(self._synonym, _SYNONYM_TAGS[tag])
        if tag in _XREF_TAGS:
            return self._xref
        if tag in _REFERENCE_TAGS:
            return cache(lambda value: Annotation(iri, self._names.iri(value)))
        if tag.startswith("is_"):
            return cache(lambda value: Annotation(iri, Literal(value, "", v.XSD + "boolean")))
        return lambda value: Annotation(iri, Literal(unescape(value) if "\\" in value else value))

    def _cited(self, iri: str, value: str) -> Annotation:
        text, rest = split_quoted(value)
        return Annotation(iri, Literal(text), self._xref_list(rest))

    def _synonym(self, default_scope: str, value: str) -> Annotation:
        text, rest = split_quoted(value)
        scope, nested = self._synonym_details(rest)
        return Annotation(scope or default_scope, Literal(text), nested)

    def _parse_synonym_details(self, details: str) -> tuple[str | None, tuple[Annotation, ...]]:
        scope, nested = None, self._xref_list(details)
        for word in details.partition("[")[0].split():
            if word in SCOPES:
                scope = SCOPES[word]
            else:
                nested += (Annotation(_SYNONYM_TYPE, self._names.iri(word)),)
        return scope, nested

    def _xref(self, value: str) -> Annotation:
        if '"' not in value:
            return Annotation(v.XREF, Literal(unescape(value)))
        identifier, _, rest = value.partition(' "')
        return self._described(unescape(identifier.rstrip()), unescape(rest.removesuffix('"')), ())

    def _parse_xref_list(self, text: str) -> tuple[Annotation, ...]:
        items = text.partition("[")[2].removesuffix("]")
        return tuple([self._described(*xref) for xref in split_xrefs(items)])

    def _described(self, identifier: str, description: str, qualifiers: Qualifiers) -> Annotation:
        if not description and not qualifiers:
            return Annotation(v.XREF, Literal(identifier))
        label = (Annotation(v.LABEL, Literal(description)),) if description else ()
        return Annotation(v.XREF, Literal(identifier), label + self.qualifiers(qualifiers))

    def _property_value(self, value: str) -> Annotation:
        words = value.split(None, 1)
        if len(words) < 2:
            raise ClauseError("expected a property and a value")
        iri, rest = self._names.iri(words[0].removesuffix(":")), words[1]
        if rest.startswith('"'):
            text, datatype = split_quoted(rest)
        else:
            text, space, datatype = rest.rpartition(" ")
            if not space:
                return Annotation(iri, self._names.iri(rest))
            if not datatype.startswith("xsd:"):
                text, datatype = rest, ""
        return Annotation(iri, literal(text, "", datatype and self._names.iri(datatype)))
