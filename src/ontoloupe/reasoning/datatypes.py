"""What follows from datatypes having no value in common, which rustdl sees only in part."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ontoloupe.ontology.axioms import Axiom, Expression, Literal, Term
from ontoloupe.ontology.vocabulary import NOTHING, OWL, RDF, XSD

_INTEGERS = (
    "integer long int short byte nonNegativeInteger positiveInteger nonPositiveInteger "
    "negativeInteger unsignedLong unsignedInt unsignedShort unsignedByte"
)
_STRINGS = "string normalizedString token language Name NCName NMTOKEN"
# OWL 2's datatypes by their value space. No two of these spaces overlap.
_SPACES = {
    **{XSD + name: "number" for name in ("decimal", *_INTEGERS.split())},
    **{OWL + name: "number" for name in ("real", "rational")},
    **{XSD + name: "text" for name in _STRINGS.split()},
    **{XSD + name: "time" for name in ("dateTime", "dateTimeStamp")},
    **{XSD + n: n for n in ("float", "double", "boolean", "hexBinary", "base64Binary", "anyURI")},
    RDF + "PlainLiteral": "text",
    RDF + "XMLLiteral": "XML",
}


def datatype_lemmas(axioms: Sequence[Axiom]) -> list[Axiom]:
    """Axioms that the given ones entail, and that need no knowledge of datatypes to use."""
    spaces = _spaces_of_properties(axioms)
    if not spaces:
        return []
    empty = [name for name, found in spaces.items() if len(found) > 1]
    lemmas = [Axiom("DataPropertyDomain", (name, NOTHING)) for name in empty]

    def clashes(on: Term, values: Sequence[Term]) -> bool:
        return len(spaces.get(on, set()).union(*map(_space, values))) > 1

    for part in _constructs(axioms):
        match part:
            case Axiom("DataPropertyAssertion", (on, subject, value)) if clashes(on, [value]):
                lemmas.append(Axiom("ClassAssertion", (NOTHING, subject)))
            case Expression("DataSomeValuesFrom" | "DataHasValue", (on, *values)) | Expression(
                "DataMinCardinality" | "DataExactCardinality", (int(), on, *values)
            ) if part.arguments[0] != 0 and clashes(on, values):
                lemmas.append(Axiom("SubClassOf", (part, NOTHING)))
            case Expression("DataAllValuesFrom", (on, value)) if clashes(on, [value]):
                lemmas.append(
                    Axiom("SubClassOf", (part, Expression("DataMaxCardinality", (0, on))))
                )
    return list(dict.fromkeys(lemmas))


def _spaces_of_properties(axioms: Sequence[Axiom]) -> dict[Term, set[str]]:
    """The spaces that a data property's values must all lie in, by its own and inherited ranges."""
    below: defaultdict[Term, list[Term]] = defaultdict(list)
    waiting: list[tuple[Term, str]] = []
    for axiom in axioms:
        match axiom.kind, axiom.arguments:
            case "DataPropertyRange", (name, values):
                waiting += [(name, space) for space in _space(values)]
            case "SubDataPropertyOf", (lower, upper):
                below[upper].append(lower)
            case "EquivalentDataProperties", names:
                for name in names:
                    below[name] += names
    spaces: defaultdict[Term, set[str]] = defaultdict(set)
    for name, space in waiting:
        if space not in spaces[name]:
            spaces[name].add(space)
            waiting += [(lower, space) for lower in below[name]]
    return spaces


def _space(term: Term) -> set[str]:
    """The one space that holds a value or all of a data range, where that is known."""
    if isinstance(term, Literal):
        term = term.datatype or XSD + "string"
    if isinstance(term, str):
        return {_SPACES[term]} if term in _SPACES else set()
    if isinstance(term, Expression) and term.kind == "DatatypeRestriction":
        return _space(term.arguments[0])
    if isinstance(term, Expression) and term.kind in ("DataOneOf", "DataUnionOf"):
        spaces = [_space(member) for member in term.arguments]
        return spaces[0] if spaces and spaces.count(spaces[0]) == len(spaces) else set()
    return set()


def _constructs(axioms: Sequence[Axiom]) -> Iterator[Axiom | Expression]:
    waiting: list[Axiom | Expression] = list(axioms)
    for construct in waiting:
        waiting += [term for term in construct.arguments if isinstance(term, Expression)]
        yield construct
