"""Which arguments each construct of OWL 2 takes.

An argument is one letter: a name (n), a count (i), a literal (l), a class expression (c), a data
range (d), an inverse property (p), a chain (h), a bare list (s), an annotation (a), an entity (e).
"""

import re
from functools import lru_cache
from typing import get_args

from ontoloupe.ontology.axioms import AxiomKind, EntityKind, ExpressionKind

ENTITIES = frozenset(get_args(EntityKind))
EXPRESSIONS = frozenset(get_args(ExpressionKind))
AXIOMS = frozenset(get_args(AxiomKind))
# What the model cannot hold, and the name under which it is counted.
UNSUPPORTED = {"DLSafeRule": "SWRL rule", "DescriptionGraphRule": "description graph rule"}

CHARACTERISTICS = (
    "Functional InverseFunctional Reflexive Irreflexive Symmetric Asymmetric Transitive"
)
_KINDS_BY_SHAPE = {
    "n": " ".join([*ENTITIES, "ObjectInverseOf FunctionalDataProperty Import"]),
    "e": "Declaration",
    "n[nl]": "Annotation",
    "nn[nl]": "AnnotationAssertion",
    "nn": "SubDataPropertyOf SubAnnotationPropertyOf AnnotationPropertyDomain"
    " AnnotationPropertyRange",
    "n+": "ObjectOneOf SameIndividual DifferentIndividuals EquivalentDataProperties"
    " DisjointDataProperties",
    "[nc]": "ObjectComplementOf",
    "[nc]+": "ObjectIntersectionOf ObjectUnionOf EquivalentClasses DisjointClasses",
    "[nc][nc]": "SubClassOf",
    "n[nc]+": "DisjointUnion",
    "n[nc]": "DataPropertyDomain",
    "[nc]n": "ClassAssertion",
    "[nc]ss": "HasKey",
    "[np]": " ".join(["ObjectHasSelf", *(f"{c}ObjectProperty" for c in CHARACTERISTICS.split())]),
    "[np]*": "",
    "[np]+": "ObjectPropertyChain EquivalentObjectProperties DisjointObjectProperties",
    "[np][np]": "InverseObjectProperties",
    "[nph][np]": "SubObjectPropertyOf",
    "[np][nc]": "ObjectSomeValuesFrom ObjectAllValuesFrom ObjectPropertyDomain ObjectPropertyRange",
    "[np]n": "ObjectHasValue",
    "[np]nn": "ObjectPropertyAssertion NegativeObjectPropertyAssertion",
    "i[np][nc]?": "ObjectMinCardinality ObjectMaxCardinality ObjectExactCardinality",
    "in[nd]?": "DataMinCardinality DataMaxCardinality DataExactCardinality",
    "n+[nd]": "DataSomeValuesFrom DataAllValuesFrom",
    "n[nd]": "DataPropertyRange DatatypeDefinition",
    "nl": "DataHasValue",
    "nnl": "DataPropertyAssertion NegativeDataPropertyAssertion",
    "[nd]": "DataComplementOf",
    "[nd]+": "DataIntersectionOf DataUnionOf",
    "l+": "DataOneOf",
    "n(nl)+": "DatatypeRestriction",
}
_ANNOTATED = AXIOMS | {"Annotation", "AnnotationAssertion", "Declaration"}
_SHAPES = {
    kind: ("a*" if kind in _ANNOTATED else "") + shape
    for shape, kinds in _KINDS_BY_SHAPE.items()
    for kind in kinds.split(" ")
}
_DATA_RANGES = "DataIntersectionOf DataUnionOf DataComplementOf DataOneOf DatatypeRestriction"
EXPRESSION_LETTERS = {
    **dict.fromkeys(EXPRESSIONS, "c"),
    **dict.fromkeys(_DATA_RANGES.split(), "d"),
    "ObjectInverseOf": "p",
    "ObjectPropertyChain": "h",
    "": "s",
}
# Where among its arguments a construct has classes.
CLASS_POSITIONS = {
    kind: positions
    for kinds, positions in (
        ("SubClassOf EquivalentClasses DisjointClasses DisjointUnion", slice(None)),
        ("ObjectIntersectionOf ObjectUnionOf ObjectComplementOf", slice(None)),
        ("ObjectSomeValuesFrom ObjectAllValuesFrom", slice(1, None)),
        ("ObjectPropertyDomain ObjectPropertyRange DataPropertyDomain", slice(1, None)),
        ("ObjectMinCardinality ObjectMaxCardinality ObjectExactCardinality", slice(2, None)),
        ("ClassAssertion HasKey", slice(1)),
    )
    for kind in kinds.split()
}


@lru_cache(1024)
def check(kind: str, letters: str) -> None:
    if kind not in _SHAPES:
        raise ValueError(f"{kind[:60]!r} is no construct of OWL 2")
    if not re.fullmatch(_SHAPES[kind], letters):
        raise ValueError(f"{kind or 'a list in brackets'} has the wrong arguments")
