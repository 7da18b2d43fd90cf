"""Outside classes that an ontology names only as equivalent to its own, such as schema:Place."""

from dataclasses import replace

import numpy as np

from ontoloupe.ontology.arrays import Adjacency
from ontoloupe.ontology.content import Content, numbers_of
from ontoloupe.ontology.entities import Entity
from ontoloupe.ontology.identifiers import expand


def with_equivalents(content: Content) -> Content:
    """The content with those classes after its own, whose numbers and nodes stay as they are.

    They are not concepts to browse, but scored sets name them, and the ontology says where they
    belong. Each takes its twin's labels.
    """
    numbers = numbers_of(content.concepts)
    built_in = {expand("owl:Thing", {}), expand("owl:Nothing", {})}
    twin_of: dict[str, int] = {}
    for axiom in content.axioms:
        if axiom.kind == "EquivalentClasses":
            names = {term for term in axiom.arguments if isinstance(term, str)} - built_in
            if known := [numbers[name] for name in names if name in numbers]:
                for name in names - numbers.keys():
                    twin_of[name] = min(twin_of.get(name, known[0]), *known)
    if not twin_of:
        return content
    iris = sorted(twin_of)
    added = [
        Entity(iri, iri, content.concepts[twin_of[iri]].labels, declared=False) for iri in iris
    ]
    hierarchy = content.hierarchy
    node_of = np.append(hierarchy.node_of, hierarchy.node_of[[twin_of[iri] for iri in iris]])
    members = Adjacency.from_pairs(node_of, np.arange(len(node_of)), len(hierarchy))
    return replace(
        content,
        concepts=content.concepts + added,
        hierarchy=replace(hierarchy, node_of=node_of, members=members),
    )
