"""Numbers an ontology's ALC axioms and groups them by shape.

A model is one table with a column for each domain element. A class has a row of memberships.
An existential restriction that may have to be made true has a *link* row: the degree to which
its role relates each element to one successor. Whatever needs an element has a *seat*: each
class for its witness, each named individual, and each successor that is not a witness.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ontoloupe.fuzzy.falcon.inclusions import (
    Formula,
    Inclusion,
    OutsideAlcError,
    degree_of,
    inclusions_of,
)
from ontoloupe.fuzzy.falcon.shapes import Group, Shape, is_definite
from ontoloupe.ontology.arrays import Indices, Mask
from ontoloupe.ontology.axioms import Axiom
from ontoloupe.ontology.hierarchy import Hierarchy

# The kind given to is-a edges that no SubClassOf axiom states, such as a reasoner's.
IMPLIED_EDGE = "ImpliedSubClassOf"


@dataclass(frozen=True)
class Theory:
    groups: list[Group]
    # Of each axiom that is trained on.
    kinds: list[str]
    outside_alc: dict[str, int]
    # The hierarchy's nodes come first. Seats go to classes, then individuals, then successors.
    classes: int
    individuals: int
    seats: int
    link_roles: Indices
    link_seats: Indices
    # Whether a link leads to a named individual, or to a successor that one class has to itself.
    is_private: Mask


def compile_theory(
    hierarchy: Hierarchy, concepts: list[str], roles: list[str], axioms: Iterable[Axiom]
) -> Theory:
    node_of = dict(zip(concepts, hierarchy.node_of.tolist(), strict=True))
    outside: Counter[str] = Counter()
    statements = list(_statements(axioms, outside))
    statements += _implied_edges(hierarchy, concepts, node_of, statements)
    _inherit_restrictions(hierarchy, node_of, statements)
    names = _Names(node_of, len(hierarchy), roles, statements)
    return Theory(
        groups=_groups(statements, names),
        kinds=[statement.kind for statement in statements],
        outside_alc=dict(outside),
        classes=names.class_count,
        individuals=len(names.individuals),
        seats=names.seat_count,
        link_roles=np.array([role for role, _ in names.links], dtype=np.int64),
        link_seats=np.array([seat for _, seat in names.links], dtype=np.int64),
        is_private=np.array([seat in names.private_seats for _, seat in names.links], dtype=bool),
    )


class _Statement(NamedTuple):
    kind: str
    inclusions: list[Inclusion]
    degree: float = 1.0


def _statements(axioms: Iterable[Axiom], outside: Counter[str]) -> Iterator[_Statement]:
    for axiom in axioms:
        if "Annotation" not in axiom.kind:
            try:
                yield _Statement(axiom.kind, inclusions_of(axiom), degree_of(axiom))
            except OutsideAlcError:
                outside[axiom.kind] += 1


def _implied_edges(
    hierarchy: Hierarchy, concepts: list[str], node_of: dict[str, int], stated: list[_Statement]
) -> list[_Statement]:
    """The direct edges that no axiom states outright."""
    known = {
        (node_of.get(lower.name), node_of.get(upper.name))
        for statement in stated
        for lower, upper in statement.inclusions
        if lower.operator == upper.operator == "class"
    }
    edges = zip(hierarchy.parents.rows().tolist(), hierarchy.parents.indices.tolist(), strict=True)

    def named(node: int) -> Formula:
        return Formula("class", concepts[hierarchy.members[node][0]])

    return [
        _Statement(IMPLIED_EDGE, [Inclusion(named(child), named(parent))])
        for child, parent in edges
        if (child, parent) not in known
    ]


def _inherit_restrictions(
    hierarchy: Hierarchy, node_of: dict[str, int], statements: list[_Statement]
) -> None:
    """Restate an ancestor's ∃ for a class with a ∀ on that role, which needs its own successor."""
    heirs: dict[tuple[int, str], list[Formula]] = defaultdict(list)
    for subject, role in sorted(_restricted(statements)):
        if subject.operator == "class" and subject.name in node_of:
            for ancestor in hierarchy.ancestors[node_of[subject.name]].tolist():
                heirs[ancestor, role].append(subject)
    for statement in statements:
        statement.inclusions.extend(
            [
                Inclusion(heir, part)
                for lower, upper in statement.inclusions
                if lower.operator == "class" and lower.name in node_of
                for part in (upper.operands if upper.operator == "and" else (upper,))
                if part.operator == "some"
                for heir in heirs.get((node_of[lower.name], part.name), ())
                if heir != lower
            ]
        )


def _restricted(statements: list[_Statement]) -> set[tuple[Formula, str]]:
    """Each left-hand side with each role on which it is given a ∀."""
    return {
        (lower, part.name)
        for statement in statements
        for lower, upper in statement.inclusions
        for part, rising in _parts(upper, True)
        if part.operator == "some" and not rising
    }


def _parts(formula: Formula, rising: bool) -> Iterator[tuple[Formula, bool]]:
    """Each subformula, and whether raising it helps the inclusion."""
    yield formula, rising
    for operand in formula.operands:
        yield from _parts(operand, rising != (formula.operator == "not"))


class _Names:
    """Gives out the numbers of classes, individuals, roles, seats and links."""

    def __init__(
        self, node_of: dict[str, int], nodes: int, roles: list[str], statements: list[_Statement]
    ) -> None:
        self.class_count = nodes
        self.individuals: dict[str, int] = {}
        self.links: dict[tuple[int, int], int] = {}
        self.private_seats: set[int] = set()
        self._classes = dict(node_of)
        self._roles = {role: number for number, role in enumerate(roles)}
        self._successors: dict[Hashable, int] = {}
        self._restricted = _restricted(statements)
        for statement in statements:
            for inclusion in statement.inclusions:
                self._declare(inclusion)

    @property
    def seat_count(self) -> int:
        return self.class_count + len(self.individuals) + len(self._successors)

    def shape(self, formula: Formula, rising: bool, subject: Formula, row: list[int]) -> Shape:
        """The formula's shape. Its names are added to `row`."""
        column, role = len(row), -1
        if formula.operator in ("class", "individual"):
            row.append(self._seat(formula))
        elif formula.operator == "some":
            role = self._roles.setdefault(formula.name, len(self._roles))
            if rising:
                link = role, self._successor(formula, subject)
                row.append(self.links.setdefault(link, len(self.links)))
        column = column if len(row) > column else -1
        rising ^= formula.operator == "not"
        operands = tuple(self.shape(operand, rising, subject, row) for operand in formula.operands)
        return Shape(formula.operator, column, role, operands)

    def _declare(self, inclusion: Inclusion) -> None:
        for part, _ in _parts(Formula("and", operands=inclusion), True):
            if part.operator == "class" and part.name not in self._classes:
                self._classes[part.name] = self.class_count
                self.class_count += 1
            elif part.operator == "individual":
                self.individuals.setdefault(part.name, len(self.individuals))

    def _seat(self, named: Formula) -> int:
        if named.operator == "class":
            return self._classes[named.name]
        return self.class_count + self.individuals[named.name]

    def _successor(self, restriction: Formula, subject: Formula) -> int:
        """The filler's witness, unless the subject's ∀ on this role would change it for all."""
        [filler] = restriction.operands
        private = filler.operator == "individual" or (subject, restriction.name) in self._restricted
        if filler.operator == "individual" or (filler.operator == "class" and not private):
            seat = self._seat(filler)
        else:
            seat = self._successors.setdefault((restriction, private and subject), self.seat_count)
        if private:
            self.private_seats.add(seat)
        return seat


def _shaped(
    inclusions: Iterable[Inclusion], names: _Names
) -> Iterator[tuple[tuple[Shape, Shape], list[int]]]:
    for lower, upper in inclusions:
        row: list[int] = []
        shapes = names.shape(lower, False, lower, row), names.shape(upper, True, lower, row)
        yield shapes, row
        if upper.operator == "and" and not is_definite(shapes[1]):
            # Its conjuncts follow from it, and some of them may be Horn.
            yield from _shaped((Inclusion(lower, part) for part in upper.operands), names)


def _groups(statements: list[_Statement], names: _Names) -> list[Group]:
    found: dict[tuple[Shape, Shape], list[tuple[list[int], float, int]]] = defaultdict(list)
    for number, statement in enumerate(statements):
        for shapes, row in _shaped(statement.inclusions, names):
            found[shapes].append((row, statement.degree, number))
    groups = []
    for shapes, members in found.items():
        # Children before parents, so that one pass carries a membership up several levels.
        rows, degrees, axioms = zip(*sorted(members, reverse=True), strict=True)
        table = np.array(rows, dtype=np.int64)
        groups.append(Group(*shapes, table, np.array(degrees, np.float32), np.array(axioms)))
    return sorted(groups, key=lambda group: not group.is_atomic)
