"""What annotations say about a class, property or individual, whichever vocabulary they use."""

import typing
from collections.abc import Mapping, Sequence

from msgspec import Struct

from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Literal
from ontoloupe.ontology.identifiers import expand, name_from_iri

Scope = typing.Literal["exact", "narrow", "broad", "related"]

_NCIT = "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#"
_EFO = "http://www.ebi.ac.uk/efo/"

# Where an entity has several labels or definitions, the earlier property is shown.
_LABELS = (v.LABEL, v.SKOS + "prefLabel", v.SKOS_XL + "prefLabel")
_DEFINITIONS = (
    v.DEFINITION,
    v.SKOS + "definition",
    v.OBO_IN_OWL + "hasDefinition",
    _NCIT + "P97",
    _EFO + "definition",
    "https://spec.industrialontologies.org/ontology/core/meta/AnnotationVocabulary/"
    "naturalLanguageDefinition",
    v.OBO + "IAO_0000600",  # elucidation, which BFO gives its primitives
    v.DCTERMS + "description",
    v.DC + "description",
)
_SYNONYMS: dict[str, Scope] = {
    v.EXACT_SYNONYM: "exact",
    v.NARROW_SYNONYM: "narrow",
    v.BROAD_SYNONYM: "broad",
    v.RELATED_SYNONYM: "related",
    v.OBO_IN_OWL + "hasSynonym": "related",
    v.SKOS + "altLabel": "exact",
    v.SKOS_XL + "altLabel": "exact",
    v.SKOS + "hiddenLabel": "related",
    v.SKOS_XL + "hiddenLabel": "related",
    v.OBO + "IAO_0000118": "exact",  # alternative label
    _NCIT + "P90": "exact",
    _EFO + "alternative_term": "exact",
}
_FIELDS = {
    **dict.fromkeys(_LABELS, "labels"),
    **dict.fromkeys(_DEFINITIONS, "definitions"),
    **dict.fromkeys(_SYNONYMS, "synonyms"),
    **dict.fromkeys((v.COMMENT, v.SKOS + "scopeNote"), "comments"),
    **dict.fromkeys((v.XREF, v.SKOS + "exactMatch"), "xrefs"),
    **dict.fromkeys((v.REPLACED_BY, v.DCTERMS + "isReplacedBy"), "replaced_by"),
    v.CONSIDER: "consider",
    v.ALT_ID: "alt_ids",
    v.IN_SUBSET: "subsets",
    v.SHORTHAND: "shorthands",
    v.DEPRECATED: "obsolete",
}
_ORDER = {iri: rank for rank, iri in enumerate(_FIELDS)}
# How a resource that stands in for a text gives that text.
_TEXT_OF_RESOURCE = {v.LABEL, v.SKOS_XL + "literalForm", v.RDF + "value"}
# These restate the identifier.
_REDUNDANT = {v.OBO_IN_OWL + "id"}


class Text(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A label, definition or comment, with its language tag where it has one."""

    text: str
    language: str = ""


class Synonym(Struct, frozen=True, order=True, array_like=True, gc=False):
    """Another name, and how its meaning compares with the label's."""

    text: str
    language: str
    scope: Scope


class Entity(Struct, array_like=True, gc=False):
    """A named class, property or individual. `replaced_by`, `consider` and `alt_ids` hold IRIs."""

    iri: str
    id: str
    labels: tuple[Text, ...] = ()
    definitions: tuple[Text, ...] = ()
    synonyms: tuple[Synonym, ...] = ()
    comments: tuple[Text, ...] = ()
    xrefs: tuple[str, ...] = ()
    subsets: tuple[str, ...] = ()
    shorthands: tuple[str, ...] = ()
    alt_ids: tuple[str, ...] = ()
    replaced_by: tuple[str, ...] = ()
    consider: tuple[str, ...] = ()
    obsolete: bool = False
    declared: bool = True
    imported: bool = False
    other: tuple[Annotation, ...] = ()

    def label(self, language: str = "en") -> str:
        """The name to show: in `language` if there is one, else the nearest thing to it."""
        return in_language(self.labels, language) or name_from_iri(self.iri)


def in_language(texts: Sequence[Text], language: str) -> str | None:
    """The text in a language, else in a variant of it, untagged, in English, or the first."""
    if len(texts) < 2:
        return texts[0].text if texts else None
    wanted = language.lower()
    family = wanted.partition("-")[0]

    def distance(text: Text) -> tuple[bool, ...]:
        tag = text.language
        base = tag.partition("-")[0]
        return tag != wanted, base != family, tag != "", base != "en"

    return min(texts, key=distance).text


def describe(
    iri: str, curie: str, annotations: Mapping[str, list[Annotation]], prefixes: Mapping[str, str]
) -> Entity:
    """Sort an IRI's annotations into an entity, in an order that no syntax changes."""
    entity = Entity(iri, curie)
    fields: dict[str, list[Annotation]] = {}
    for annotation in annotations.get(iri, ()):
        name = _FIELDS.get(annotation.property, "other")
        if name in fields:
            fields[name].append(annotation)
        else:
            fields[name] = [annotation]

    for name, found in fields.items():
        value: object
        if name in ("labels", "definitions", "comments"):
            texts = [(_ORDER[p], Text(t, tag)) for p, t, tag in _texts(found, annotations)]
            value = tuple(dict.fromkeys([text for _, text in sorted(texts)]))
        elif name == "synonyms":
            unique = {Synonym(t, tag, _SYNONYMS[p]) for p, t, tag in _texts(found, annotations)}
            value = tuple(sorted(unique))
        elif name == "other":
            value = tuple([a for a in found if a.property not in _REDUNDANT])
        elif name == "xrefs":
            value = tuple(sorted({t for a in found for t in _reference(a, annotations)}))
        elif name == "obsolete":
            value = any(_plain(a).lower() in ("true", "1") for a in found)
        elif name in ("subsets", "shorthands"):
            value = tuple(sorted({_plain(a).rpartition("#")[2] for a in found}))
        else:
            value = tuple(sorted({expand(_plain(a), prefixes) for a in found}))
        setattr(entity, name, value)
    return entity


def _plain(annotation: Annotation) -> str:
    value = annotation.value
    return value.text.strip() if isinstance(value, Literal) else value


def _texts(
    found: list[Annotation], annotations: Mapping[str, list[Annotation]]
) -> list[tuple[str, str, str]]:
    """Each annotation's property, text and language; a resource stands for its own label."""
    texts = []
    for annotation in found:
        value = annotation.value
        if isinstance(value, Literal):
            if text := value.text.strip():
                texts.append((annotation.property, text, value.language))
            continue
        for inner in annotations.get(value, ()):
            if inner.property in _TEXT_OF_RESOURCE and isinstance(inner.value, Literal):
                texts.append((annotation.property, inner.value.text.strip(), inner.value.language))
    return texts


def _reference(annotation: Annotation, annotations: Mapping[str, list[Annotation]]) -> list[str]:
    """A cross-reference's text. Early OBO conversions made each a resource with a label."""
    if annotation.property == v.XREF and annotation.value in annotations:
        return [text for _, text, _ in _texts([annotation], annotations)]
    return [_plain(annotation)]
