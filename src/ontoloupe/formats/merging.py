"""One document from an ontology and its imports."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar, cast

from ontoloupe.formats.canonical import AxiomSet
from ontoloupe.ontology.axioms import Annotation, Axiom, AxiomKind, Expression, Literal, Term
from ontoloupe.ontology.document import Document

T = TypeVar("T", bound=Term)


def merge_imports(main: Document, imports: Mapping[Path, Document]) -> Document:
    """Add the imports to the main document, which keeps its own identity."""
    if not imports:
        return main
    own = set().union(*main.declared.values())
    axioms = AxiomSet()
    for axiom in main.axioms:
        axioms.add(axiom.kind, axiom.arguments, axiom.annotations)
    for number, (path, document) in enumerate(imports.items()):
        # Blank nodes of different files are different, whatever their names.
        scope = f"_:i{number}"
        for axiom in document.axioms:
            scoped = _scoped_axiom(axiom, scope)
            axioms.add(scoped.kind, scoped.arguments, scoped.annotations)
        for subject, notes in document.annotations.items():
            merged = main.annotations[_scoped(subject, scope)]
            merged[:] = dict.fromkeys([*merged, *_scoped_notes(tuple(notes), scope)])
        for kind, iris in document.declared.items():
            main.declared[kind] |= iris
            main.imported |= iris - own
        main.prefixes = document.prefixes | main.prefixes
        main.parts += [_identity(part, scope) for part in (document, *document.parts)]
        main.missing = list(dict.fromkeys(main.missing + document.missing))
        main.restated += [_scoped_axiom(axiom, scope) for axiom in document.restated]
        main.rules += document.rules
        main.skipped += document.skipped
        main.warnings += [f"{path.name}: {warning}" for warning in document.warnings]
    _promote_assertions(main, axioms)
    main.axioms = axioms.to_list()
    return main


def _promote_assertions(document: Document, axioms: AxiomSet) -> None:
    """Read alone, a triple whose property only another file declares looks like an annotation."""
    declared = document.declared
    objects = declared["ObjectProperty"] - declared["AnnotationProperty"]
    data = declared["DataProperty"] - declared["AnnotationProperty"]
    for subject in declared["NamedIndividual"] & document.annotations.keys():
        kept = []
        for note in document.annotations[subject]:
            is_data = isinstance(note.value, Literal)
            if note.property in (data if is_data else objects):
                fact = note.property, subject, note.value
                kind: AxiomKind = "DataPropertyAssertion" if is_data else "ObjectPropertyAssertion"
                axioms.add(kind, fact, note.annotations)
            else:
                kept.append(note)
        document.annotations[subject] = kept


def _identity(document: Document, scope: str) -> Document:
    header = list(_scoped_notes(tuple(document.header), scope))
    return Document(document.syntax, document.iri, document.version_iri, header=header)


def _scoped_axiom(axiom: Axiom, scope: str) -> Axiom:
    arguments = tuple([_scoped(term, scope) for term in axiom.arguments])
    return Axiom(axiom.kind, arguments, _scoped_notes(axiom.annotations, scope))


def _scoped(term: T, scope: str) -> T:
    if isinstance(term, Expression):
        return cast(T, Expression(term.kind, tuple([_scoped(t, scope) for t in term.arguments])))
    return cast(T, scope + term[2:]) if isinstance(term, str) and term[:2] == "_:" else term


def _scoped_notes(notes: tuple[Annotation, ...], scope: str) -> tuple[Annotation, ...]:
    return tuple(
        [
            Annotation(n.property, _scoped(n.value, scope), _scoped_notes(n.annotations, scope))
            for n in notes
        ]
    )
