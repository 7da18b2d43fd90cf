"""The IRIs of an OBO file's identifiers and tags."""

from ontoloupe.formats.obo.syntax import ClauseError, Stanza, unescape
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.identifiers import expand

# Any other tag or qualifier is its own name in the oboInOwl namespace.
_TAG_PROPERTIES = {
    "name": v.LABEL,
    "comment": v.COMMENT,
    "remark": v.COMMENT,
    "def": v.DEFINITION,
    "xref": v.XREF,
    "alt_id": v.ALT_ID,
    "subset": v.IN_SUBSET,
    "is_obsolete": v.DEPRECATED,
    "replaced_by": v.REPLACED_BY,
    "use_term": v.CONSIDER,
    "namespace": v.OBO_IN_OWL + "hasOBONamespace",
    "format-version": v.OBO_IN_OWL + "hasOBOFormatVersion",
    "synonymtypedef": v.OBO_IN_OWL + "SynonymTypeProperty",
    "subsetdef": v.OBO_IN_OWL + "SubsetProperty",
    "data-version": v.VERSION_INFO,
    "expand_expression_to": v.OBO + "IAO_0000424",
    "expand_assertion_to": v.OBO + "IAO_0000425",
    "is_anti_symmetric": v.OBO + "IAO_0000427",
}


class Names:
    """Turns identifiers into IRIs, by the file's header and its `[Typedef]` stanzas."""

    def __init__(self, stanzas: list[Stanza], default_ontology: str) -> None:
        header = stanzas[0]
        self.ontology = header.first("ontology") or default_ontology
        idspaces = (value.split() for value in header.values("idspace"))
        self.prefixes = {words[0]: unescape(words[1]) for words in idspaces if len(words) > 1}
        self._namespace = (self.ontology if "://" in self.ontology else v.OBO + self.ontology) + "#"
        self._iris: dict[str, str] = {}
        typedefs = [s for s in stanzas if s.kind == "Typedef" and s.first("id")]
        self.shorthands = {s.first("id"): xref for s in typedefs if (xref := _standard_id(s))}
        self._iris = {short: self.iri(xref) for short, xref in self.shorthands.items()}
        self.metadata_tags = self._flagged(typedefs, "is_metadata_tag")
        self.class_level = self._flagged(typedefs, "is_class_level")

    def iri(self, identifier: str) -> str:
        if known := self._iris.get(identifier):
            return known
        if not identifier:
            raise ClauseError("expected an identifier")
        plain = unescape(identifier).replace(" ", "%20")
        iri = expand(plain, self.prefixes) if ":" in plain else self._namespace + plain
        self._iris[identifier] = iri
        return iri

    def tag_property(self, tag: str) -> str:
        """The annotation property that a tag or a qualifier stands for."""
        return _TAG_PROPERTIES.get(tag) or (self.iri(tag) if ":" in tag else v.OBO_IN_OWL + tag)

    def _flagged(self, typedefs: list[Stanza], tag: str) -> set[str]:
        return {self.iri(s.first("id")) for s in typedefs if s.first(tag) == "true"}


def _standard_id(typedef: Stanza) -> str | None:
    """The identifier behind a shorthand such as `part_of`. One from BFO or RO is preferred."""
    if ":" in typedef.first("id"):
        return None
    xrefs = [xref.split()[0] for xref in typedef.values("xref") if ":" in xref]
    return min(xrefs, key=lambda xref: not xref.startswith(("BFO:", "RO:")), default=None)
