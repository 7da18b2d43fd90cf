"""The OBO tags that become annotations."""

from collections.abc import Callable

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


class Annotator:
    """Translates one clause at a time."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._xref_lists: dict[str, tuple[Annotation, ...]] = {}
        self._readers: dict[str, Callable[[str, str], Annotation]] = {
            "property_value": self._property_value,
            **dict.fromkeys(("def", "expand_expression_to", "expand_assertion_to"), self._cited),
            **dict.fromkeys(("synonym", *(f"{s.lower()}_synonym" for s in SCOPES)), self._synonym),
            **dict.fromkeys(("xref", "xref_analog", "xref_unknown", "xref_unk"), self._xref),
            **dict.fromkeys(("subset", "replaced_by", "consider", "use_term"), self._reference),
        }

    def clause(self, tag: str, value: str, qualifiers: Qualifiers) -> Annotation:
        found = self._readers.get(tag, self._text)(tag, value)
        if not qualifiers:
            return found
        nested = found.annotations + self.qualifiers(qualifiers)
        return Annotation(found.property, found.value, nested)

    def qualifiers(self, qualifiers: Qualifiers) -> tuple[Annotation, ...]:
        if not qualifiers:
            return ()
        return tuple(Annotation(self._names.tag_property(k), Literal(t)) for k, t in qualifiers)

    def _text(self, tag: str, value: str) -> Annotation:
        datatype = v.XSD + "boolean" if value in ("true", "false") and tag[:3] == "is_" else ""
        return Annotation(self._names.tag_property(tag), Literal(unescape(value), "", datatype))

    def _reference(self, tag: str, value: str) -> Annotation:
        return Annotation(self._names.tag_property(tag), self._names.iri(value))

    def _cited(self, tag: str, value: str) -> Annotation:
        text, rest = split_quoted(value)
        sources = self._xref_list(rest.partition("[")[2])
        return Annotation(self._names.tag_property(tag), Literal(text), sources)

    def _synonym(self, tag: str, value: str) -> Annotation:
        text, rest = split_quoted(value)
        words, _, xrefs = rest.partition("[")
        # OBO 1.0 has the scope in the tag.
        scope = v.RELATED_SYNONYM if tag == "synonym" else SCOPES[tag.partition("_")[0].upper()]
        nested = self._xref_list(xrefs)
        for word in words.split():
            if word in SCOPES:
                scope = SCOPES[word]
            else:
                nested += (Annotation(_SYNONYM_TYPE, self._names.iri(word)),)
        return Annotation(scope, Literal(text), nested)

    def _xref(self, tag: str, value: str) -> Annotation:
        identifier, quote, rest = value.partition(' "')
        description = unescape(rest.removesuffix('"')) if quote else ""
        return self._described(unescape(identifier.rstrip()), description, ())

    def _xref_list(self, items: str) -> tuple[Annotation, ...]:
        if items not in self._xref_lists:
            xrefs = split_xrefs(items.removesuffix("]"))
            self._xref_lists[items] = tuple(self._described(*xref) for xref in xrefs)
        return self._xref_lists[items]

    def _described(self, identifier: str, description: str, qualifiers: Qualifiers) -> Annotation:
        label = (Annotation(v.LABEL, Literal(description)),) if description else ()
        return Annotation(v.XREF, Literal(identifier), label + self.qualifiers(qualifiers))

    def _property_value(self, tag: str, value: str) -> Annotation:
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
