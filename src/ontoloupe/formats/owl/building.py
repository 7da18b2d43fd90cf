"""Fills a document from constructs that are named and ordered as in the functional syntax."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from ontoloupe.formats.canonical import AxiomSet, expression
from ontoloupe.formats.owl import shapes
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import (
    Annotation,
    Axiom,
    AxiomKind,
    EntityKind,
    Expression,
    ExpressionKind,
    Literal,
)
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.rules import ATOMS, Atom, Rule, Variable


class _Entity(NamedTuple):
    kind: EntityKind
    iri: str


class _Atoms(NamedTuple):
    """A rule's body or head."""

    kind: str
    atoms: tuple[Atom, ...]


# Whatever a reader has found between two brackets. It is checked against `shapes` before use.
Arguments = Sequence[Any]

_LETTERS = {str: "n", int: "i", Literal: "l", Annotation: "a", _Entity: "e"}
_LETTERS |= dict.fromkeys((Variable, Atom, _Atoms), "r")
_ANYTHING = (v.THING, v.RDFS + "Literal")


def count(digits: str) -> int:
    if not digits.isdecimal() or len(digits) > 18:
        raise ValueError(f"the cardinality {digits[:40]!r} is not a count")
    return int(digits)


def part(kind: str, arguments: Arguments) -> Any:
    """An expression, annotation or entity, which stands inside another construct."""
    if kind in ATOMS or kind in ("Variable", "Body", "Head"):
        return _rule_part(kind, arguments)
    _check(kind, arguments)
    if kind in shapes.EXPRESSIONS:
        if kind.endswith("Cardinality") and arguments[-1] in _ANYTHING:
            arguments = arguments[:2]
        return expression(cast(ExpressionKind, kind), arguments)
    if kind == "Annotation":
        return Annotation(arguments[-2], arguments[-1], tuple(arguments[:-2]))
    if kind in shapes.ENTITIES:
        return _Entity(cast(EntityKind, kind), arguments[0])
    raise ValueError(f"{kind} cannot stand inside another construct")


class Builder:
    def __init__(self, syntax: str) -> None:
        self.document = Document(syntax)
        self._axioms = AxiomSet()

    def state(self, kind: str, arguments: Arguments) -> None:
        """Add a construct that stands directly in the ontology."""
        notes = _check(kind, arguments)
        if kind == "AnnotationAssertion":
            on, subject, value = arguments[notes:]
            self.annotate(subject, Annotation(on, value, tuple(arguments[:notes])))
        elif kind in shapes.AXIOMS:
            terms, annotations = tuple(arguments[notes:]), tuple(arguments[:notes])
            self._axioms.add(cast(AxiomKind, kind), terms, annotations)
        elif kind == "Declaration":
            self.declare(arguments[-1].kind, arguments[-1].iri, notes)
        elif kind == "Annotation":
            self.document.header.append(part(kind, arguments))
        elif kind == "Import":
            self.document.imports.append(arguments[0])
        else:
            raise ValueError(f"{kind or 'a list in brackets'} is no axiom")

    def annotate(self, subject: str, annotation: Annotation) -> None:
        self.document.annotations[subject].append(annotation)

    def declare(self, kind: EntityKind, iri: str, notes: int = 0) -> None:
        if not iri.startswith("_:"):
            self.document.declared[kind].add(iri)
        if notes:
            self.document.skipped["annotation on a declaration"] += notes

    def skip(self, kind: str) -> None:
        self.document.skipped[shapes.UNSUPPORTED[kind]] += 1

    def rule(self, arguments: Arguments) -> None:
        match arguments:
            case [*notes, _Atoms("Body", body), _Atoms("Head", head)] if _all(notes, Annotation):
                self.document.rules.append(Rule(body, head, tuple(notes)))

    def finish(self) -> Document:
        document = self.document
        document.axioms = self._axioms.to_list()
        document.declared["Class"] |= _classes_in(document.axioms)
        document.imports = list(dict.fromkeys(document.imports))
        document.header = _once_each(document.header)
        for subject, annotations in document.annotations.items():
            if len({a.value for a in annotations}) < len(annotations):
                document.annotations[subject] = _once_each(annotations)
        return document


def _rule_part(kind: str, arguments: Arguments) -> Variable | Atom | _Atoms:
    if kind == "Variable" and len(arguments) == 1 and _all(arguments, str):
        return Variable(arguments[0])
    if kind in ("Body", "Head") and _all(arguments, Atom):
        return _Atoms(kind, tuple(arguments))
    fits = kind in ATOMS and arguments and ATOMS[kind] in (None, len(arguments))
    if fits and _all(arguments, str, Literal, Expression, Variable):
        return Atom(kind, tuple(arguments))
    raise ValueError(f"{kind} has the wrong arguments")


def _all(arguments: Arguments, *types: type) -> bool:
    return all(isinstance(argument, types) for argument in arguments)


def _check(kind: str, arguments: Arguments) -> int:
    """Refuse arguments that do not fit, and say how many annotations they start with."""
    letters = ""
    for argument in arguments:
        cls = type(argument)
        letters += shapes.EXPRESSION_LETTERS[argument.kind] if cls is Expression else _LETTERS[cls]
    shapes.check(kind, letters)
    return letters.count("a")


def _classes_in(axioms: list[Axiom]) -> set[str]:
    """These syntaxes show a name to be a class by where it stands, so files omit declarations."""
    classes: set[str] = set()
    waiting: list[Axiom | Expression] = [*axioms]
    for construct in waiting:
        if positions := shapes.CLASS_POSITIONS.get(construct.kind):
            for term in construct.arguments[positions]:
                if isinstance(term, Expression):
                    waiting.append(term)
                elif isinstance(term, str) and term[:2] != "_:":
                    classes.add(term)
    return classes - {v.THING, v.NOTHING}


def _once_each(annotations: list[Annotation]) -> list[Annotation]:
    """As in RDF, an annotation that is stated twice is one, with the remarks on both."""
    remarks: dict[tuple[str, str | Literal], dict[Annotation, None]] = {}
    for a in annotations:
        remarks.setdefault((a.property, a.value), {}).update(dict.fromkeys(a.annotations))
    return [Annotation(on, value, tuple(notes)) for (on, value), notes in remarks.items()]
