"""Axioms in functional syntax with local names, so that tests can state them as text."""

from ontoloupe.ontology.axioms import Axiom, Expression, Literal
from ontoloupe.ontology.identifiers import split_iri


def written(term):
    if isinstance(term, Axiom | Expression):
        return f"{term.kind}({' '.join(map(written, term.arguments))})"
    if isinstance(term, Literal):
        return f'"{term.text}"'
    return split_iri(str(term))[1]


def axioms(document):
    return sorted(map(written, document.axioms))
