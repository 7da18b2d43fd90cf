"""SWRL rules, shaped as in the functional syntax. Nothing interprets them, but a merge keeps them."""

from typing import NamedTuple

from ontoloupe.ontology.axioms import Annotation, Term

# How many arguments each kind of atom takes, its predicate included. None is any number.
ATOMS = {
    "ClassAtom": 2,
    "DataRangeAtom": 2,
    "ObjectPropertyAtom": 3,
    "DataPropertyAtom": 3,
    "SameIndividualAtom": 2,
    "DifferentIndividualsAtom": 2,
    "BuiltInAtom": None,
}


class Variable(NamedTuple):
    iri: str


class Atom(NamedTuple):
    kind: str
    arguments: tuple[Term | Variable, ...]


class Rule(NamedTuple):
    body: tuple[Atom, ...]
    head: tuple[Atom, ...]
    annotations: tuple[Annotation, ...] = ()
