"""The OBO tags that become logical axioms."""

from collections import Counter, defaultdict

from ontoloupe.formats.canonical import AxiomSet, expression
from ontoloupe.formats.obo.annotations import Annotator
from ontoloupe.formats.obo.names import Names
from ontoloupe.formats.obo.syntax import ClauseError, Qualifiers
from ontoloupe.ontology.axioms import Annotation, Axiom, AxiomKind, Expression, ExpressionKind, Term

# Tags that relate a stanza's entity to one other.
_PAIRS: dict[tuple[str, str], AxiomKind] = {
    ("Class", "is_a"): "SubClassOf",
    ("Class", "equivalent_to"): "EquivalentClasses",
    ("Class", "disjoint_from"): "DisjointClasses",
    ("ObjectProperty", "is_a"): "SubObjectPropertyOf",
    ("ObjectProperty", "equivalent_to"): "EquivalentObjectProperties",
    ("ObjectProperty", "disjoint_from"): "DisjointObjectProperties",
    ("ObjectProperty", "inverse_of"): "InverseObjectProperties",
    ("ObjectProperty", "domain"): "ObjectPropertyDomain",
    ("ObjectProperty", "range"): "ObjectPropertyRange",
    ("AnnotationProperty", "is_a"): "SubAnnotationPropertyOf",
    ("AnnotationProperty", "domain"): "AnnotationPropertyDomain",
    ("AnnotationProperty", "range"): "AnnotationPropertyRange",
}
_CHARACTERISTICS: dict[str, AxiomKind] = {
    "is_transitive": "TransitiveObjectProperty",
    "is_symmetric": "SymmetricObjectProperty",
    "is_asymmetric": "AsymmetricObjectProperty",
    "is_reflexive": "ReflexiveObjectProperty",
    "is_functional": "FunctionalObjectProperty",
    "is_inverse_functional": "InverseFunctionalObjectProperty",
}
_CONNECTIVES: dict[str, ExpressionKind] = {
    "intersection_of": "ObjectIntersectionOf",
    "union_of": "ObjectUnionOf",
}
_CARDINALITIES: dict[str, ExpressionKind] = {
    "cardinality": "ObjectExactCardinality",
    "minCardinality": "ObjectMinCardinality",
    "maxCardinality": "ObjectMaxCardinality",
}
_CHAINS = {"transitive_over", "holds_over_chain", "equivalent_to_chain"}
_MEANINGFUL_QUALIFIERS = {*_CARDINALITIES, "all_only", "all_some", "gci_relation", "gci_filler"}

LOGICAL_TAGS = {tag for _, tag in _PAIRS} | {
    *_CHARACTERISTICS,
    *_CONNECTIVES,
    *_CHAINS,
    "relationship",
    "instance_of",
}


class Logic:
    """Collects the axioms of a file, one clause at a time."""

    def __init__(self, names: Names, annotator: Annotator, skipped: Counter[str]) -> None:
        self._names = names
        self._annotator = annotator
        self._skipped = skipped
        self._axioms = AxiomSet()
        # A definition is spread over several lines, and even over stanzas of one identifier.
        self._operands: defaultdict[tuple[str, str], list[Term]] = defaultdict(list)
        self._notes: defaultdict[tuple[str, str], tuple[Annotation, ...]] = defaultdict(tuple)

    def add(self, kind: str, iri: str, tag: str, value: str, qualifiers: Qualifiers) -> None:
        """Take one clause about the entity `iri`, whose kind is `kind`."""
        options, notes = dict(qualifiers), self._remarks(qualifiers)
        if axiom := _PAIRS.get((kind, tag)):
            self._axioms.add(axiom, (self._subject(iri, options), self._names.iri(value)), notes)
        elif kind == "Class" and tag == "relationship":
            pair = self._subject(iri, options), self._restriction(value, options)
            self._axioms.add("SubClassOf", pair, notes)
        elif kind == "Class" and tag in _CONNECTIVES:
            named = len(value.split()) == 1
            operand = self._names.iri(value) if named else self._restriction(value, options)
            self._operands[iri, tag].append(operand)
            self._notes[iri, tag] += notes
        elif kind == "ObjectProperty" and tag in _CHARACTERISTICS:
            self._axioms.add(_CHARACTERISTICS[tag], (iri,), notes)
        elif kind == "ObjectProperty" and tag in _CHAINS:
            self._chain(iri, tag, value, notes)
        elif kind == "NamedIndividual" and tag == "instance_of":
            self._axioms.add("ClassAssertion", (self._names.iri(value), iri), notes)
        elif kind == "NamedIndividual" and tag == "relationship":
            relation, target = self._pair(value)
            self._axioms.add("ObjectPropertyAssertion", (relation, iri, target), notes)
        else:
            self._skipped[f"{tag} on {kind}"] += 1

    def add_parent(self, iri: str, parent: str) -> None:
        """Take an `is_a` between classes that has no qualifiers."""
        self._axioms.add("SubClassOf", (iri, self._names.iri(parent)))

    def include(self, axioms: list[Axiom]) -> None:
        for axiom in axioms:
            self._axioms.add(axiom.kind, axiom.arguments, axiom.annotations)

    def finish(self) -> AxiomSet:
        for (iri, tag), operands in self._operands.items():
            if len(operands) == 1 and tag == "intersection_of":
                # A lone operand is what a cut release leaves of a definition. Only ⊑ is safe.
                self._axioms.add("SubClassOf", (iri, operands[0]), self._notes[iri, tag])
            elif len(operands) == 1:
                self._axioms.add("SubClassOf", (operands[0], iri), self._notes[iri, tag])
            else:
                definition = expression(_CONNECTIVES[tag], operands)
                self._axioms.add("EquivalentClasses", (iri, definition), self._notes[iri, tag])
        return self._axioms

    def _remarks(self, qualifiers: Qualifiers) -> tuple[Annotation, ...]:
        if not qualifiers:
            return ()
        remarks = tuple(pair for pair in qualifiers if pair[0] not in _MEANINGFUL_QUALIFIERS)
        return self._annotator.qualifiers(remarks)

    def _subject(self, iri: str, options: dict[str, str]) -> Term:
        """The class itself or, in a general inclusion, the part of it that the clause is about."""
        if "gci_relation" not in options:
            return iri
        pair = self._pair(f"{options['gci_relation']} {options.get('gci_filler', '')}")
        return expression("ObjectIntersectionOf", (iri, Expression("ObjectSomeValuesFrom", pair)))

    def _restriction(self, value: str, options: dict[str, str]) -> Term:
        relation, filler = pair = self._pair(value)
        parts = [_cardinality(k, options[k], *pair) for k in _CARDINALITIES if k in options]
        if options.get("all_only") == "true":
            parts.append(Expression("ObjectAllValuesFrom", pair))
        if not parts and relation in self._names.class_level:
            return Expression("ObjectHasValue", (relation, filler))
        if not parts or options.get("all_some") == "true":
            parts.append(Expression("ObjectSomeValuesFrom", pair))
        return expression("ObjectIntersectionOf", parts)

    def _chain(self, iri: str, tag: str, value: str, notes: tuple[Annotation, ...]) -> None:
        links = [self._names.iri(word) for word in value.split()]
        if tag == "transitive_over":
            links.insert(0, iri)
        if len(links) < 2:
            raise ClauseError("too few relations for a chain")
        if tag == "equivalent_to_chain":
            self._skipped["converse of equivalent_to_chain"] += 1
        chain = Expression("ObjectPropertyChain", tuple(links))
        self._axioms.add("SubObjectPropertyOf", (chain, iri), notes)

    def _pair(self, value: str) -> tuple[str, str]:
        words = value.split()
        if len(words) != 2:
            raise ClauseError("expected a relation and its target")
        return self._names.iri(words[0]), self._names.iri(words[1])


def _cardinality(qualifier: str, count: str, relation: str, filler: str) -> Expression:
    if not count.isdecimal() or len(count) > 18:
        raise ClauseError(f"{qualifier} is not a count")
    if int(count) == 0 and qualifier != "minCardinality":
        others = Expression("ObjectComplementOf", (filler,))
        return Expression("ObjectAllValuesFrom", (relation, others))
    return Expression(_CARDINALITIES[qualifier], (int(count), relation, filler))
