"""Writes OWL 2's functional syntax."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import quote

from ontoloupe.ontology.axioms import Annotation, Axiom, EntityKind, Literal, Term
from ontoloupe.ontology.document import Document
from ontoloupe.ontology.rules import Atom, Variable

_NOT_IN_AN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`\[\]\x7f]|%(?![0-9A-Fa-f]{2})')


def functional_syntax(
    declarations: Iterable[tuple[EntityKind, str]], axioms: Iterable[Axiom]
) -> Iterator[str]:
    """The lines of an anonymous ontology."""
    yield "Ontology(\n"
    for kind, iri in declarations:
        yield _declaration(kind, iri)
    for axiom in axioms:
        yield write_axiom(axiom) + "\n"
    yield ")\n"


def functional_document(document: Document) -> Iterator[str]:
    """The lines of a whole document."""
    for prefix, namespace in document.prefixes.items():
        yield f"Prefix({prefix}:={write_term(namespace)})\n"
    names = [iri for iri in (document.iri, document.version_iri) if iri and document.iri]
    yield f"Ontology({' '.join(map(write_term, names))}\n"
    for iri in document.imports:
        yield f"Import({write_term(iri)})\n"
    for annotation in document.header:
        yield _annotation(annotation) + "\n"
    for kind, iris in sorted(document.declared.items()):
        yield from (_declaration(kind, iri) for iri in sorted(iris))
    for subject, annotations in document.annotations.items():
        for note in annotations:
            terms = map(write_term, (note.property, subject, note.value))
            yield f"AnnotationAssertion({' '.join([*map(_annotation, note.annotations), *terms])})\n"
    for axiom in document.axioms:
        yield write_axiom(axiom) + "\n"
    for rule in document.rules:
        body, head = (" ".join(map(_atom, atoms)) for atoms in (rule.body, rule.head))
        parts = [*map(_annotation, rule.annotations), f"Body({body})", f"Head({head})"]
        yield f"DLSafeRule({' '.join(parts)})\n"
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


def _atom(atom: Atom) -> str:
    parts = [
        f"Variable({write_term(term.iri)})" if isinstance(term, Variable) else write_term(term)
        for term in atom.arguments
    ]
    return f"{atom.kind}({' '.join(parts)})"


def _declaration(kind: EntityKind, iri: str) -> str:
    return f"Declaration({kind}({write_term(iri)}))\n"


def _annotation(annotation: Annotation) -> str:
    parts = [*map(_annotation, annotation.annotations), write_term(annotation.property)]
    return f"Annotation({' '.join(parts)} {write_term(annotation.value)})"
