"""From the text of a query to its tree.

query   = term { ("and" | "or") term }        `and` binds tighter than `or`
term    = "not" term | "(" query ")" | name [ "some" term ]
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ontoloupe.errors import QuerySyntaxError
from ontoloupe.fuzzy.expressions import KEYWORDS, TOO_DEEP, And, Named, Not, Or, Query, Some
from ontoloupe.ontology.limits import MAX_NESTING

# Given a name, its position and whether it must be a property's.
Resolver = Callable[[str, int, bool], Named]

MAX_LENGTH = 100_000

_SIGNS = {"&": "and", "⊓": "and", "|": "or", "⊔": "or", "~": "not", "¬": "not", "(": "(", ")": ")"}
# A quote opens a name only at its start, and an apostrophe inside a word does not close one.
_TOKEN = re.compile(
    r"""(?P<sign>&&?|\|\|?|[⊓⊔~¬()])
      | "(?P<double>(?:\\.|[^"\\])*+)"
      | '(?P<single>(?:\\.|[^'\\]|(?<=\w)'(?!\s*(?:$|[&|⊓⊔)]|(?i:and|or|some)\b)))*+)'
      | [“„](?P<curly>[^”“]*+)[”“]
      | ‘(?P<curly_single>(?:[^’]|’(?=\w))*+)’
      | <(?P<iri>[^<>\s]*+)>
      | (?P<unclosed>["'“„‘])
      | (?P<word>https?://[^\s()]++|[^\s&|⊓⊔~¬()"]++)""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str  # an operator, a bracket, "name" or "end"
    text: str
    position: int


def parse(text: str, resolve: Resolver) -> Query:
    if len(text) > MAX_LENGTH:
        raise QuerySyntaxError(f"The query is longer than {MAX_LENGTH:,} characters.")
    tokens = tokenize(text)
    if len(tokens) == 1:
        raise QuerySyntaxError("The query is empty.")
    # Syntax first: a name that lacks its quotes would otherwise be reported as unknown.
    _Parser(tokens, lambda name, _position, _is_role: Named(name, name, name, 0)).whole()
    return _Parser(tokens, resolve).whole()


def tokenize(text: str) -> list[Token]:
    """Words with no operator between them make one name."""
    tokens: list[Token] = []
    after_word = False
    for match in _TOKEN.finditer(text):
        group, start = str(match.lastgroup), match.start()
        found = match[group]
        is_word = group == "word" and found.lower() not in KEYWORDS
        if group == "unclosed":
            raise QuerySyntaxError("This quote is never closed.", start)
        if is_word and after_word:
            start = tokens.pop().position
            tokens.append(Token("name", text[start : match.end()], start))
        elif group == "sign":
            tokens.append(Token(_SIGNS[found[0]], found, start))
        elif group == "word" and not is_word:
            tokens.append(Token(found.lower(), found, start))
        else:
            name = re.sub(r"""\\(["'\\])""", r"\1", found) if "\\" in found else found
            tokens.append(Token("name", name, start))
        after_word = is_word
    return [*tokens, Token("end", "", len(text))]


class _Parser:
    def __init__(self, tokens: list[Token], resolve: Resolver) -> None:
        self._tokens = tokens[::-1]
        self._resolve = resolve

    def whole(self) -> Query:
        query = self._query(0)
        if (token := self._tokens[-1]).kind != "end":
            raise _misplaced(token)
        return query

    def _accept(self, kind: str) -> bool:
        if found := self._tokens[-1].kind == kind:
            self._tokens.pop()
        return found

    def _query(self, level: int) -> Query:
        alternatives = [[self._term(level)]]
        while True:
            if self._accept("or"):
                alternatives.append([])
            elif not self._accept("and"):
                return Or.of([And.of(terms) for terms in alternatives])
            alternatives[-1].append(self._term(level))

    def _term(self, level: int) -> Query:
        token = self._tokens.pop()
        if level > MAX_NESTING:
            raise QuerySyntaxError(TOO_DEEP, token.position)
        if token.kind == "not":
            return Not(self._term(level + 1))
        if token.kind == "(":
            query = self._query(level + 1)
            if self._tokens[-1].kind == "end":
                raise QuerySyntaxError("This bracket is never closed.", token.position)
            if not self._accept(")"):
                raise _misplaced(self._tokens[-1])
            return query
        if token.kind != "name":
            found = "the query ends" if token.kind == "end" else f"found '{token.text}'"
            raise QuerySyntaxError(f"Expected a concept, but {found}.", token.position)
        if self._accept("some"):
            return Some(self._resolve(token.text, token.position, True), self._term(level + 1))
        return self._resolve(token.text, token.position, False)


def _misplaced(token: Token) -> QuerySyntaxError:
    if token.kind == ")":
        return QuerySyntaxError("This bracket closes nothing.", token.position)
    return QuerySyntaxError(
        f"Expected 'and' or 'or' before '{token.text}'. "
        "Put a name that holds brackets or operator words in quotes.",
        token.position,
    )
