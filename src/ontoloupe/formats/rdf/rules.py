"""SWRL rules from the triples that spell them."""

from ontoloupe.formats.rdf.entities import Entities
from ontoloupe.formats.rdf.expressions import Expressions
from ontoloupe.formats.rdf.graph import NIL, TYPE, Graph, MalformedError, Node, resource
from ontoloupe.ontology.axioms import Annotation, Term
from ontoloupe.ontology.rules import Atom, Rule, Variable
from ontoloupe.ontology.vocabulary import SWRL

BODY, HEAD, ARGUMENTS = SWRL + "body", SWRL + "head", SWRL + "arguments"
RULE_PARTS = {TYPE, BODY, HEAD}
_PAIR = ("argument1", "argument2")
# Each kind of atom's type in RDF, and the property of each of its arguments.
SPELLINGS = {
    "ClassAtom": ("ClassAtom", "classPredicate", "argument1"),
    "DataRangeAtom": ("DataRangeAtom", "dataRange", "argument1"),
    "ObjectPropertyAtom": ("IndividualPropertyAtom", "propertyPredicate", *_PAIR),
    "DataPropertyAtom": ("DatavaluedPropertyAtom", "propertyPredicate", *_PAIR),
    "SameIndividualAtom": ("SameIndividualAtom", *_PAIR),
    "DifferentIndividualsAtom": ("DifferentIndividualsAtom", *_PAIR),
    "BuiltInAtom": ("BuiltinAtom", "builtin"),
}


class Rules:
    def __init__(self, graph: Graph, entities: Entities) -> None:
        self._graph = graph
        self._expressions = Expressions(graph, entities)
        self._variables = set(entities.of_type(SWRL + "Variable"))
        self._kinds: dict[Node, str] = {
            node: kind
            for kind, (rdf_type, *_) in SPELLINGS.items()
            for node in entities.of_type(SWRL + rdf_type)
        }

    def rule(self, node: str, annotations: tuple[Annotation, ...]) -> Rule:
        fields = self._graph.fields(node)
        body, head = (self._graph.items(fields.get(side, NIL)) for side in (BODY, HEAD))
        return Rule(tuple(map(self._atom, body)), tuple(map(self._atom, head)), annotations)

    def _atom(self, node: Node) -> Atom:
        fields, kind = self._graph.fields(node), self._kinds.get(node)
        if kind is None or any(SWRL + part not in fields for part in SPELLINGS[kind][1:]):
            raise MalformedError("an incomplete atom")
        arguments = [self._argument(part, fields[SWRL + part]) for part in SPELLINGS[kind][1:]]
        if kind == "BuiltInAtom":
            arguments += [
                self._argument("", n) for n in self._graph.items(fields.get(ARGUMENTS, NIL))
            ]
        return Atom(kind, tuple(arguments))

    def _argument(self, part: str, node: Node) -> Term | Variable:
        if part in ("classPredicate", "dataRange"):
            return self._expressions.term(node, data=part == "dataRange")
        if part == "propertyPredicate":
            return self._expressions.property(node)
        return Variable(resource(node)) if node in self._variables else node
