"""An ontology's identity and size."""

from collections import Counter
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Literal

if TYPE_CHECKING:
    from ontoloupe.ontology.model import Model

_TITLES = (v.DCTERMS + "title", v.DC + "title", v.LABEL)


class Summary(Struct, frozen=True):
    iri: str | None
    version: str | None
    title: str | None
    syntax: str
    imports: list[str]
    # The languages of the labels, commonest first.
    languages: list[str]
    subsets: list[str]
    counts: dict[str, int]
    axioms: dict[str, int]
    skipped: dict[str, int]
    warnings: list[str]

    @classmethod
    def of(cls, model: "Model") -> Self:
        document, hierarchy = model.document, model.hierarchy
        header = {
            a.property: a.value.text for a in document.header[::-1] if isinstance(a.value, Literal)
        }
        languages = Counter(text.language for e in model.concepts for text in e.labels)
        axioms: Counter[str] = Counter(axiom.kind for axiom in document.axioms)
        axioms["AnnotationAssertion"] = sum(map(len, document.annotations.values()))
        return cls(
            iri=document.iri,
            version=header.get(v.VERSION_INFO) or document.version_iri,
            title=next((header[title] for title in _TITLES if title in header), None),
            syntax=document.syntax,
            imports=document.imports,
            languages=[language for language, _ in languages.most_common() if language],
            subsets=sorted({subset for entity in model.concepts for subset in entity.subsets}),
            counts={
                "classes": len(model.concepts),
                "obsolete_classes": len(model.obsolete),
                "undeclared_classes": sum(not entity.declared for entity in model.concepts),
                "roots": len(hierarchy.concepts_of(hierarchy.roots)),
                "depth": int(hierarchy.depth.max(initial=0)),
                "object_properties": len(model.roles),
                "data_properties": len(document.declared["DataProperty"]),
                "annotation_properties": len(document.declared["AnnotationProperty"]),
                "individuals": len(document.declared["NamedIndividual"]),
            },
            axioms=dict((+axioms).most_common()),
            skipped=dict(document.skipped.most_common()),
            warnings=model.warnings,
        )
