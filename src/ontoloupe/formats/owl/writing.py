"""Writes OWL 2's functional syntax."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import quote

from ontoloupe.ontology.axioms import Annotation, Axiom, EntityKind, Literal, Term

_NOT_IN_AN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`\[\]\x7f]|%(?![0-9A-Fa-f]{2})')


def functional_syntax(
    declarations: Iterable[tuple[EntityKind, str]], axioms: Iterable[Axiom]
) -> Iterator[str]:
    """The lines of an anonymous ontology."""
    yield "Ontology(\n"
    for kind, iri in declarations:
        yield f"Declaration({kind}({write_term(iri)}))\n"
    for axiom in axioms:
        yield write_axiom(axiom) + "\n"
    yield ")\n"


def write_axiom(axiom: Axiom) -> str:
    parts = [*map(_annotation, axiom.annotations), *map(write_term, axiom.arguments)]
    return f"{axiom.kind}({' '.join(parts)})"


def write_term(term: Term) -> str:
    if isinstance(term, str):
        return term if term.startswith("_:") else f"<{valid_iri(term)}>"
    if isinstance(term, int):
        return str(term)
    if isinstance(term, Literal):
        text = '"' + term.text.replace("\\", "\\\\").replace('"', '\\"') + '"'
        if term.language:
            return f"{text}@{term.language}"
        return f"{text}^^{write_term(term.datatype)}" if term.datatype else text
    return f"{term.kind}({' '.join(map(write_term, term.arguments))})"


@lru_cache(2**16)
def valid_iri(iri: str) -> str:
    """Our readers accept IRIs with spaces and the like. Other tools do not."""
    head, mark, fragment = _NOT_IN_AN_IRI.sub(lambda bad: quote(bad[0], safe=""), iri).partition(
        "#"
    )
    return head + mark + fragment.replace("#", "%23")


def _annotation(annotation: Annotation) -> str:
    parts = [*map(_annotation, annotation.annotations), write_term(annotation.property)]
    return f"Annotation({' '.join(parts)} {write_term(annotation.value)})"
