"""Reads OWL 2's functional syntax."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.owl.building import Builder, count, part
from ontoloupe.formats.owl.names import Names
from ontoloupe.formats.owl.shapes import UNSUPPORTED
from ontoloupe.formats.owl.tokens import (
    Terms,
    line_of,
    literal_pattern,
    taken,
    token_pattern,
    unexpected,
)
from ontoloupe.formats.text import decode
from ontoloupe.ontology.axioms import Annotation
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.limits import check_depth

_WORD = r'[^\s()<>"=\#][^\s()<>"=]*+'
_NAME = r'(?:[\w:][^\s()<>"=]*+|<[^\s<>"]*+>)'
_PLAIN_ANNOTATION = "AnnotationAssertion("
# A keyword and its opening bracket are one token. So is a plain annotation assertion, for speed:
# most of a large file is those.
_TOKEN = token_pattern(
    _WORD,
    r"\)",
    rf"AnnotationAssertion\({_NAME} {_NAME} (?:{literal_pattern(_WORD)}|{_NAME})\)",
    r"[A-Za-z]*+\s*+\(",
)
_AXIOMS_PER_REPORT = 10_000


def read(content: bytes, path: Path) -> Document:
    text = decode(content)
    parser = _Parser(_TOKEN.findall(text), f"Reading {path.name}")
    try:
        return parser.document()
    except ValueError as error:
        line = line_of(text, _TOKEN, parser.taken() - 1)
        raise FileError(path, f"not valid OWL functional syntax: {error}", line) from error


class _Parser:
    def __init__(self, tokens: list[str], step: str) -> None:
        self._tokens = tokens
        self._rest = iter(tokens)
        self._step = step
        self._builder = Builder("OWL functional syntax")
        self._names = Names(self._builder.document.prefixes)
        self._terms = Terms(self._names)

    def taken(self) -> int:
        return taken(self._tokens, self._rest)

    def document(self) -> Document:
        while (token := self._next()) and _keyword(token) == "Prefix":
            self._prefix()
        if _keyword(token) != "Ontology":
            raise unexpected(token, "'Ontology('")
        self._axioms(self._ontology_iris())
        if token := self._next():
            raise unexpected(token, "nothing after the ontology's closing bracket")
        return self._builder.finish()

    def _next(self) -> str:
        return next(self._rest, "")

    def _prefix(self) -> None:
        name, equals, iri, close = (self._next() for _ in range(4))
        if (name[-1:], equals, iri[:1], close) != (":", "=", "<", ")"):
            raise ValueError("expected Prefix(name:=<IRI>)")
        self._names.declare(name[:-1], str(self._terms[iri]))

    def _ontology_iris(self) -> str:
        """Read the IRI and the version IRI where there are any, and return the token after."""
        iris: list[str | None] = []
        while (token := self._next())[-1:] not in "()" and token[0] != '"' and len(iris) < 2:
            iris.append(str(self._terms[token]))
        document = self._builder.document
        document.iri, document.version_iri = [*iris, None, None][:2]
        return token

    def _axioms(self, token: str) -> None:
        terms, annotate, rest, done = self._terms, self._builder.annotate, self._rest, 0
        while token != ")":
            if token.startswith(_PLAIN_ANNOTATION) and token[-1] == ")":
                on, subject, value = token[len(_PLAIN_ANNOTATION) : -1].split(" ", 2)
                annotate(str(terms[subject]), Annotation(str(terms[on]), terms[value]))
            else:
                self._axiom(token)
            if (done := done + 1) % _AXIOMS_PER_REPORT == 0:
                progress.report(self._step, self.taken() / len(self._tokens))
            token = next(rest, "")

    def _axiom(self, token: str) -> None:
        kind = _keyword(token)
        if kind is None:
            raise unexpected(token, "an axiom or ')'")
        if kind in UNSUPPORTED:
            start = self.taken()
            self._pass_over(kind)
            self._rule(kind, self._tokens[start : self.taken()])
        else:
            self._builder.state(kind, self._arguments(kind, 0))

    def _arguments(self, kind: str, depth: int) -> list[Any]:
        """What stands before the closing bracket."""
        terms = self._terms
        found: list[Any] = [count(self._next())] if kind.endswith("Cardinality") else []
        for token in self._rest:
            if token == ")":
                return found
            if not token:
                break
            if token[-1] == "(" and token[0] != '"':
                inner = token[:-1].rstrip()
                # An inverse property is a name, and no level of its own.
                check_depth(depth + (inner != "ObjectInverseOf" or inner == kind))
                found.append(part(inner, self._arguments(inner, depth + 1)))
            else:
                found.append(terms[token])
        raise ValueError(f"the file ends inside {kind[:60]}(")

    def _rule(self, kind: str, tokens: list[str]) -> None:
        """A rule that cannot be read is only skipped."""
        rest, self._rest = self._rest, iter(tokens)
        with suppress(ValueError):
            self._builder.rule(self._arguments(kind, 0))
        self._rest = rest

    def _pass_over(self, kind: str) -> None:
        depth = 1
        while depth:
            if not (token := self._next()):
                raise ValueError(f"the file ends inside {kind}(")
            depth += token.endswith("(") - (token == ")")
        self._builder.skip(kind)


def _keyword(token: str) -> str | None:
    return token[:-1].rstrip() if token[-1:] == "(" and token[0] != '"' else None
