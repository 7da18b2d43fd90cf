"""The expressions of Manchester syntax, and the cursor that reads them."""

import re
from typing import Any

from ontoloupe.formats.canonical import literal
from ontoloupe.formats.owl.building import count, part
from ontoloupe.formats.owl.shapes import EXPRESSION_LETTERS
from ontoloupe.formats.owl.tokens import Terms, unexpected
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Expression, Literal, Term
from ontoloupe.ontology.limits import check_depth

_QUANTIFIERS = {"some": "SomeValuesFrom", "only": "AllValuesFrom"}
_CARDINALITIES = {"min": "MinCardinality", "max": "MaxCardinality", "exactly": "ExactCardinality"}
_RESTRICTIONS = {*_QUANTIFIERS, *_CARDINALITIES, "value", "Self"}
_CONTINUATIONS = {"and", "that", "or"}
_RESERVED = {*_RESTRICTIONS, *_CONTINUATIONS, "not", "inverse"}
_FACETS = {
    "<": v.XSD + "maxExclusive",
    "<=": v.XSD + "maxInclusive",
    ">": v.XSD + "minExclusive",
    ">=": v.XSD + "minInclusive",
    "langRange": v.RDF + "langRange",
    **{name: v.XSD + name for name in ("length", "minLength", "maxLength", "pattern")},
    **{name: v.XSD + name for name in ("totalDigits", "fractionDigits")},
}
# Each group is named after its datatype.
_BARE_LITERAL = re.compile(
    r"(?P<integer>[+-]?\d+)|(?P<decimal>[+-]?\d*\.\d+)|(?P<boolean>true|false)"
    r"|(?P<float>[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?)[fF]"
)


class Descriptions:
    """The syntax writes object and data constructs alike, so the frames' names tell them apart."""

    def __init__(self, tokens: list[str], terms: Terms, keywords: set[str]) -> None:
        self.tokens = [*tokens, "", ""]
        self.position = 0
        self.data_properties = {v.OWL + "topDataProperty", v.OWL + "bottomDataProperty"}
        self.datatypes = set(v.BUILT_IN_DATATYPES)
        self._terms = terms
        self._reserved = _RESERVED | keywords

    def peek(self) -> str:
        return self.tokens[self.position]

    def accept(self, token: str) -> bool:
        if self.tokens[self.position] != token:
            return False
        self.position += 1
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise unexpected(self.peek(), repr(token))

    def name(self) -> str:
        token = self.tokens[self.position]
        if token in self._reserved or not isinstance(iri := self._terms[token], str):
            raise unexpected(token, "a name")
        self.position += 1
        return iri

    def value(self) -> str | Literal:
        """An individual or a literal."""
        token = self.tokens[self.position]
        if token[:1] == '"':
            found = self._terms[token]
        elif bare := _BARE_LITERAL.fullmatch(token):
            datatype = str(bare.lastgroup)
            found = literal(bare[datatype], datatype=v.XSD + datatype)
        else:
            return self.name()
        self.position += 1
        return found

    def property(self) -> Any:
        if not self.accept("inverse"):
            return self.name()
        bracketed = self.accept("(")
        inverse = part("ObjectInverseOf", [self.name()])
        if bracketed:
            self.expect(")")
        return inverse

    def description(self) -> Term:
        """A class expression or a data range."""
        term: Term = self._union(0)
        if isinstance(term, str):
            return term
        level: list[Term] = [term]
        depth = 0
        while level := [t for t in level if _is_a_level(t)]:
            check_depth(depth := depth + 1)
            level = [inner for t in level if isinstance(t, Expression) for inner in t.arguments]
        return term

    def is_data(self, term: Term) -> bool:
        if isinstance(term, Expression):
            return EXPRESSION_LETTERS[term.kind] == "d"
        if isinstance(term, str):
            return term in self.datatypes or term.startswith(v.XSD)
        return True

    def _union(self, depth: int) -> Any:
        first = self._primary(depth)
        if self.tokens[self.position] not in _CONTINUATIONS:
            return first
        alternatives = [[first]]
        while (token := self.tokens[self.position]) in _CONTINUATIONS:
            self.position += 1
            if token == "or":
                alternatives.append([])
            alternatives[-1].append(self._primary(depth))
        return self._joined("UnionOf", [self._joined("IntersectionOf", a) for a in alternatives])

    def _joined(self, name: str, operands: list[Any]) -> Any:
        return operands[0] if len(operands) == 1 else self._operation(name, operands)

    def _operation(self, name: str, operands: list[Any]) -> Any:
        return part(("Data" if any(map(self.is_data, operands)) else "Object") + name, operands)

    def _primary(self, depth: int) -> Any:
        # This only guards the stack: an operator and its brackets together are one level.
        check_depth(depth // 2)
        token = self.tokens[self.position]
        self.position += token in ("not", "(", "{")
        if token == "not":
            return self._operation("ComplementOf", [self._primary(depth + 1)])
        if token == "(":
            inner = self._union(depth + 1)
            self.expect(")")
            return inner
        if token == "{":
            return self._enumeration()
        first = self.property()
        if self.accept("["):
            return self._facets(first)
        if (word := self.peek()) not in _RESTRICTIONS:
            return first
        self.position += 1
        counts = [self._count()] if word in _CARDINALITIES else []
        if word == "Self" or (word == "some" and self.accept("Self")):
            return part("ObjectHasSelf", [first])
        if counts and not self._filler_follows():
            return self._restriction(word, counts, first, [])
        filler = self.value() if word == "value" else self._primary(depth + 1)
        return self._restriction(word, counts, first, [filler])

    def _restriction(self, word: str, counts: list[int], on: Term, fillers: list[Term]) -> Any:
        name = _QUANTIFIERS.get(word) or _CARDINALITIES.get(word, "HasValue")
        by_property = word != "value" and on in self.data_properties
        data = by_property or any(map(self.is_data, fillers))
        return part(("Data" if data else "Object") + name, [*counts, on, *fillers])

    def _count(self) -> int:
        number = count(self.peek())
        self.position += 1
        return number

    def _filler_follows(self) -> bool:
        token = self.peek()
        return token in ("not", "inverse") or not (token in self._reserved or token in ",)")

    def _enumeration(self) -> Any:
        members = [self.value()]
        while self.accept(","):
            members.append(self.value())
        self.expect("}")
        return part("DataOneOf" if isinstance(members[0], Literal) else "ObjectOneOf", members)

    def _facets(self, datatype: Term) -> Any:
        arguments = [datatype]
        while len(arguments) == 1 or self.accept(","):
            token = self.peek()
            facet = _FACETS[token] if token in _FACETS and self.accept(token) else self.name()
            arguments += [facet, self.value()]
        self.expect("]")
        return part("DatatypeRestriction", arguments)


def _is_a_level(term: Term) -> bool:
    return isinstance(term, Expression) and term.kind != "ObjectInverseOf"
