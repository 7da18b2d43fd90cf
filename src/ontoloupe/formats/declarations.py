"""The kind of each name that a document uses. In RDF, only a declaration tells a reader."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from ontoloupe.formats.owl.shapes import CHARACTERISTICS
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation, Axiom, EntityKind, Expression
from ontoloupe.ontology.document import Document

_KINDS: dict[str, EntityKind] = {
    "c": "Class",
    "o": "ObjectProperty",
    "d": "DataProperty",
    "a": "AnnotationProperty",
    "i": "NamedIndividual",
    "t": "Datatype",
}
# A letter for each argument's kind. The last one also stands for any further arguments.
_CONSTRUCTS = {
    "c": "SubClassOf EquivalentClasses DisjointClasses DisjointUnion ObjectIntersectionOf"
    " ObjectUnionOf ObjectComplementOf",
    "o": "SubObjectPropertyOf EquivalentObjectProperties DisjointObjectProperties ObjectHasSelf"
    " InverseObjectProperties ObjectInverseOf ObjectPropertyChain "
    + " ".join(f"{name}ObjectProperty" for name in CHARACTERISTICS.split()),
    "d": "SubDataPropertyOf EquivalentDataProperties DisjointDataProperties FunctionalDataProperty"
    " DataHasValue",
    "i": "SameIndividual DifferentIndividuals ObjectOneOf",
    "t": "DatatypeDefinition DataIntersectionOf DataUnionOf DataComplementOf DataOneOf",
    "t-": "DatatypeRestriction",
    "a": "SubAnnotationPropertyOf",
    "a-": "AnnotationPropertyDomain AnnotationPropertyRange",
    "oc": "ObjectSomeValuesFrom ObjectAllValuesFrom ObjectPropertyDomain ObjectPropertyRange",
    "-oc": "ObjectMinCardinality ObjectMaxCardinality ObjectExactCardinality",
    "-dt": "DataMinCardinality DataMaxCardinality DataExactCardinality",
    "oi": "ObjectHasValue ObjectPropertyAssertion NegativeObjectPropertyAssertion",
    "di": "DataPropertyAssertion NegativeDataPropertyAssertion",
    "dt": "DataPropertyRange DataSomeValuesFrom DataAllValuesFrom",
    "dc": "DataPropertyDomain",
    "ci": "ClassAssertion",
    "cod": "HasKey",
}
_LETTERS = {kind: letters for letters, kinds in _CONSTRUCTS.items() for kind in kinds.split()}
_PROPERTIES: tuple[EntityKind, ...] = ("ObjectProperty", "DataProperty", "AnnotationProperty")
_NEVER_DECLARED = (v.RDF, v.RDFS, v.OWL, v.XSD, "_:")


def complete_declarations(document: Document) -> defaultdict[EntityKind, set[str]]:
    """The declared names with the used ones. No property is given a second kind."""
    declared = defaultdict(set, {kind: set(iris) for kind, iris in document.declared.items()})
    used = dict.fromkeys(typed_names(document.axioms))
    # An import may well declare as an object property what looks like an annotation here.
    if not document.imports:
        on_axioms = (axiom.annotations for axiom in document.axioms)
        notes = chain(document.header, *document.annotations.values(), *on_axioms)
        used |= dict.fromkeys(("AnnotationProperty", iri) for iri in _properties(notes))
    for kind, iri in used:
        taken = kind in _PROPERTIES and any(iri in declared[other] for other in _PROPERTIES)
        if not taken and not iri.startswith(_NEVER_DECLARED):
            declared[kind].add(iri)
    return declared


def typed_names(axioms: Iterable[Axiom]) -> Iterator[tuple[EntityKind, str]]:
    """Each name in the axioms, with the kind that its place gives it."""
    for axiom in axioms:
        waiting: list[tuple[Axiom | Expression, str]] = [(axiom, "-")]
        for construct, outer in waiting:
            letters = _LETTERS.get(construct.kind, outer)
            if letters == "dt":
                letters = "d" * (len(construct.arguments) - 1) + "t"
            for place, term in enumerate(construct.arguments):
                letter = letters[place] if place < len(letters) else letters[-1]
                if isinstance(term, Expression):
                    waiting.append((term, letter))
                elif isinstance(term, str) and letter in _KINDS:
                    yield _KINDS[letter], term


def _properties(annotations: Iterable[Annotation]) -> set[str]:
    waiting = list(annotations)
    for annotation in waiting:
        waiting += annotation.annotations
    return {annotation.property for annotation in waiting}
