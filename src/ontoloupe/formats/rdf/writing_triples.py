"""From a document to a graph, after "OWL 2: Mapping to RDF Graphs"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, pairwise

from ontoloupe.formats.rdf.entities import CHARACTERISTICS, FUNCTIONAL
from ontoloupe.formats.rdf.graph import FIRST, NIL, REST, TYPE, Node
from ontoloupe.formats.rdf.rules import ARGUMENTS, BODY, HEAD, SPELLINGS
from ontoloupe.ontology.axioms import Annotation, Axiom, Expression, Literal, Term
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.rules import Atom, Rule, Variable
from ontoloupe.ontology.vocabulary import OWL, RDFS, SWRL, XSD

Pair = tuple[str, Node]
Notes = tuple[Annotation, ...]

_DECLARATIONS = {"DataProperty": OWL + "DatatypeProperty", "Datatype": RDFS + "Datatype"}
_CHARACTERISTICS: dict[str, str] = {kind: iri for iri, kind in CHARACTERISTICS.items()}
_CHARACTERISTICS |= {"FunctionalObjectProperty": FUNCTIONAL, "FunctionalDataProperty": FUNCTIONAL}
# By a construct's name without Object, Data or Annotation.
_PREDICATES = {
    "SubClassOf": RDFS + "subClassOf",
    "EquivalentClasses": OWL + "equivalentClass",
    "DatatypeDefinition": OWL + "equivalentClass",
    "DisjointClasses": OWL + "disjointWith",
    "SubPropertyOf": RDFS + "subPropertyOf",
    "EquivalentProperties": OWL + "equivalentProperty",
    "DisjointProperties": OWL + "propertyDisjointWith",
    "InverseProperties": OWL + "inverseOf",
    "PropertyDomain": RDFS + "domain",
    "PropertyRange": RDFS + "range",
    "SameIndividual": OWL + "sameAs",
    "DifferentIndividuals": OWL + "differentFrom",
}
_GROUPS = {
    "DisjointClasses": OWL + "AllDisjointClasses",
    "DisjointProperties": OWL + "AllDisjointProperties",
    "DifferentIndividuals": OWL + "AllDifferent",
}
_BOUNDS = {"MinCardinality": "min", "MaxCardinality": "max", "ExactCardinality": ""}
_FAMILY = re.compile(r"Object|Data(?!type)|Annotation")


def to_triples(document: Document) -> dict[str, list[Pair]]:
    """Predicates and objects by subject, starting with the header."""
    graph = _Graph()
    ontology = document.iri or graph.node([])
    graph.state(ontology, TYPE, OWL + "Ontology")
    if document.version_iri:
        graph.state(ontology, OWL + "versionIRI", document.version_iri)
    for iri in document.imports:
        graph.state(ontology, OWL + "imports", iri)
    graph.annotate(ontology, document.header)
    for kind, iris in sorted(document.declared.items(), key=lambda d: d[0] == "NamedIndividual"):
        for iri in sorted(iris):
            graph.state(iri, TYPE, _DECLARATIONS.get(kind, OWL + kind))
    for subject, annotations in document.annotations.items():
        graph.annotate(subject, annotations)
    for axiom in document.axioms:
        graph.axiom(axiom)
    for rule in document.rules:
        graph.rule(rule)
    return graph.pairs


class _Graph:
    def __init__(self) -> None:
        self.pairs: defaultdict[str, list[Pair]] = defaultdict(list)
        self._numbers = count()

    def state(self, subject: str, predicate: str, value: Node, notes: Notes = ()) -> None:
        self.pairs[subject].append((predicate, value))
        if notes:
            self.annotate(self._reified("Axiom", subject, predicate, value), notes, "Annotation")

    def annotate(self, subject: str, notes: Iterable[Annotation], reified: str = "Axiom") -> None:
        for note in notes:
            self.pairs[subject].append((note.property, note.value))
            if note.annotations:
                node = self._reified(reified, subject, note.property, note.value)
                self.annotate(node, note.annotations, "Annotation")

    def node(self, pairs: list[Pair]) -> str:
        # No reader gives an anonymous individual such a name.
        node = f"_:genid{next(self._numbers)}"
        self.pairs[node] = pairs
        return node

    def axiom(self, axiom: Axiom) -> None:
        shape, notes, name = _FAMILY.sub("", axiom.kind), axiom.annotations, self._name
        match shape, axiom.arguments:
            case _, (subject,) if axiom.kind in _CHARACTERISTICS:
                self.state(name(subject), TYPE, _CHARACTERISTICS[axiom.kind], notes)
            case "ClassAssertion", (kind, str(individual)):
                self.state(individual, TYPE, name(kind), notes)
            case "PropertyAssertion", (Expression(_, (str(on),)), str(value), str(subject)):
                self.state(subject, on, value, notes)
            case "PropertyAssertion", (str(on), str(subject), value):
                self.state(subject, on, self._term(value), notes)
            case "NegativePropertyAssertion", (on, str(subject), value):
                target = "targetValue" if isinstance(value, Literal) else "targetIndividual"
                parts = {"sourceIndividual": subject, "assertionProperty": on, target: value}
                pairs = [(OWL + part, self._term(term)) for part, term in parts.items()]
                self.annotate(self.node([(TYPE, OWL + shape), *pairs]), notes, "Annotation")
            case "SubPropertyOf", (Expression("ObjectPropertyChain", links), upper):
                self.state(name(upper), OWL + "propertyChainAxiom", self._list(links), notes)
            case "InverseProperties", (Expression(_, (str(one),)), Expression(_, (str(other),))):
                self.state(one, OWL + "inverseOf", other, notes)
            case "DisjointUnion", (whole, *members):
                self.state(name(whole), OWL + "disjointUnionOf", self._list(members), notes)
            case "HasKey", (keyed, Expression(_, objects), Expression(_, data)):
                self.state(name(keyed), OWL + "hasKey", self._list(objects + data), notes)
            case _, terms if shape in _GROUPS and len(terms) != 2:
                members_of = "distinctMembers" if shape == "DifferentIndividuals" else "members"
                node = self.node([(TYPE, _GROUPS[shape]), (OWL + members_of, self._list(terms))])
                self.annotate(node, notes, "Annotation")
            case _, terms:
                for left, right in pairwise(terms if len(terms) > 1 else terms * 2):
                    self.state(name(left), _PREDICATES[shape], name(right), notes)

    def rule(self, rule: Rule) -> None:
        body, head = (
            self._list([self._atom(atom) for atom in atoms], SWRL + "AtomList")
            for atoms in (rule.body, rule.head)
        )
        node = self.node([(TYPE, SWRL + "Imp"), (BODY, body), (HEAD, head)])
        self.annotate(node, rule.annotations, "Annotation")

    def _atom(self, atom: Atom) -> str:
        rdf_type, *parts = (SWRL + name for name in SPELLINGS[atom.kind])
        terms = [self._variable(t) if isinstance(t, Variable) else t for t in atom.arguments]
        pairs = [(part, self._term(term)) for part, term in zip(parts, terms, strict=False)]
        if atom.kind == "BuiltInAtom":
            pairs.append((ARGUMENTS, self._list(terms[1:])))
        return self.node([(TYPE, rdf_type), *pairs])

    def _variable(self, variable: Variable) -> str:
        if (TYPE, SWRL + "Variable") not in self.pairs[variable.iri]:
            self.state(variable.iri, TYPE, SWRL + "Variable")
        return variable.iri

    def _reified(self, kind: str, subject: str, predicate: str, value: Node) -> str:
        parts: dict[str, Node] = {"Source": subject, "Property": predicate, "Target": value}
        pairs = [(f"{OWL}annotated{part}", node) for part, node in parts.items()]
        return self.node([(TYPE, OWL + kind), *pairs])

    def _name(self, term: Term) -> str:
        return str(self._term(term))

    def _term(self, term: Term) -> Node:
        if isinstance(term, int):
            return Literal(str(term), "", XSD + "nonNegativeInteger")
        return self.node(self._expression(term)) if isinstance(term, Expression) else term

    def _list(self, terms: Sequence[Term], *types: str) -> str:
        typed = [(TYPE, rdf_type) for rdf_type in types]
        head = NIL
        for term in reversed(terms):
            head = self.node([*typed, (FIRST, self._term(term)), (REST, head)])
        return head

    def _expression(self, expression: Expression) -> list[Pair]:
        shape, terms = _FAMILY.sub("", expression.kind), expression.arguments
        data = expression.kind.startswith("Data")
        own_type = (TYPE, RDFS + "Datatype" if data else OWL + "Class")
        predicate = OWL + shape[0].lower() + shape[1:]
        if shape == "InverseOf":
            return [(predicate, self._term(terms[0]))]
        if shape == "ComplementOf":
            predicate = OWL + "datatypeComplementOf" if data else predicate
            return [own_type, (predicate, self._term(terms[0]))]
        if shape in ("IntersectionOf", "UnionOf", "OneOf"):
            return [own_type, (predicate, self._list(terms))]
        if shape == "DatatypeRestriction":
            facets = zip(terms[1::2], terms[2::2], strict=True)
            nodes = [self.node([(str(facet), self._term(value))]) for facet, value in facets]
            restricted = (OWL + "onDatatype", self._term(terms[0]))
            return [own_type, restricted, (OWL + "withRestrictions", self._list(nodes))]
        if shape in _BOUNDS:
            number, on, *filler = terms
            word = _BOUNDS[shape] + ("QualifiedCardinality" if filler else "Cardinality")
            pairs = [(OWL + word[0].lower() + word[1:], self._term(number))]
            pairs += [(OWL + ("onDataRange" if data else "onClass"), self._term(f)) for f in filler]
            return self._restriction([on], pairs)
        if shape == "HasSelf":
            return self._restriction(terms, [(predicate, Literal("true", "", XSD + "boolean"))])
        return self._restriction(terms[:-1], [(predicate, self._term(terms[-1]))])

    def _restriction(self, on: Sequence[Term], pairs: list[Pair]) -> list[Pair]:
        if len(on) > 1:
            return [(TYPE, OWL + "Restriction"), (OWL + "onProperties", self._list(on)), *pairs]
        return [(TYPE, OWL + "Restriction"), (OWL + "onProperty", self._term(on[0])), *pairs]
