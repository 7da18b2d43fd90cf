"""The model-labelled examples that come with Ontoloupe, and the top levels that they are for."""

import csv
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from ontoloupe.alignment.placement.phrases import words
from ontoloupe.alignment.placement.terms import Term
from ontoloupe.ontology.arrays import Mask
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.identifiers import split_iri

_FOLDER = Path(__file__).with_name("examples")
_FEWEST_SHARED_LINKS = 8


@dataclass(frozen=True)
class Scheme:
    """A top level for which the examples have a column."""

    column: str
    # What its IRIs have in common, in all versions.
    mark: str
    # "parent: child, child" entries. A number is the class's OBO identifier.
    outline: str

    def parents(self) -> dict[str, str]:
        entries = [entry.split(":") for entry in self.outline.split(";")]
        return {
            _key(child): _key(parent) for parent, below in entries for child in below.split(",")
        }

    def nodes_in(self, top: Content) -> dict[str, int]:
        """The node of `top` for each class of this scheme that it has."""
        known = {name: name for link in self.parents().items() for name in link}
        for name, number in re.findall(r"([^:;,]+?) (\d+)", self.outline):
            known[f"BFO_{int(number):07}"] = _key(name)
        nodes: dict[str, int] = {}
        # A class with the scheme's own IRI goes before another of the same name.
        for number, entity in sorted(
            enumerate(top.concepts), key=lambda pair: not re.search(self.mark, pair[1].iri)
        ):
            local = split_iri(entity.iri)[1]
            for name in (entity.iri.rpartition("/")[2], _key(local), _key(entity.label())):
                if name in known:
                    nodes.setdefault(known[name], int(top.hierarchy.node_of[number]))
                    break
        return nodes

    def fit(self, top: Content) -> int:
        """How many of this scheme's classes `top` has, or 0 if it only shares some names."""
        nodes, parents = self.nodes_in(top), self.parents()
        marked = sum(bool(re.search(self.mark, entity.iri)) for entity in top.concepts)
        links = sum(
            top.hierarchy.is_under(nodes[child], nodes[parent])
            for child, parent in parents.items()
            if child in nodes and parent in nodes
        )
        most = max(_FEWEST_SHARED_LINKS, min(len(parents), len(top.concepts)) / 2)
        return len(nodes) if min(marked, len(nodes)) > 1 or links >= most else 0


SCHEMES = (
    Scheme(
        "bfo",
        r"/BFO_\d|ifomis\.org/bfo",
        """entity: continuant 2, occurrent 3;
        continuant: independent continuant 4, specifically dependent continuant 20,
            generically dependent continuant 31;
        independent continuant: material entity 40, immaterial entity 141;
        material entity: object 30, object aggregate 27, fiat object part 24;
        immaterial entity: site 29, spatial region 6, continuant fiat boundary 140;
        continuant fiat boundary: fiat point 147, fiat line 142, fiat surface 146;
        spatial region: zero-dimensional spatial region 18, one-dimensional spatial region 26,
            two-dimensional spatial region 9, three-dimensional spatial region 28;
        specifically dependent continuant: quality 19, realizable entity 17;
        quality: relational quality 145;
        realizable entity: role 23, disposition 16;
        disposition: function 34;
        occurrent: process 15, process boundary 35, temporal region 8, spatiotemporal region 11;
        process: history 182;
        temporal region: zero-dimensional temporal region 148, one-dimensional temporal region 38;
        zero-dimensional temporal region: temporal instant 203;
        one-dimensional temporal region: temporal interval 202""",
    ),
    Scheme(
        "dolce",
        r"(?i)dolce[-_]?lite",
        """particular: abstract, spatio-temporal-particular;
        abstract: proposition, region, set;
        region: abstract-region, physical-region, temporal-region, quale, quality-space;
        physical-region: space-region;
        space-region: spatio-temporal-region;
        temporal-region: time-interval;
        spatio-temporal-particular: endurant, perdurant, quality;
        endurant: arbitrary-sum, non-physical-endurant, physical-endurant;
        non-physical-endurant: non-physical-object;
        physical-endurant: amount-of-matter, feature, physical-object;
        feature: dependent-place, relevant-part;
        perdurant: event, stative;
        event: accomplishment, achievement;
        stative: process, state;
        quality: abstract-quality, physical-quality, temporal-quality;
        physical-quality: spatial-location_q;
        temporal-quality: temporal-location_q""",
    ),
    Scheme(
        "dul",
        r"(?i)/dul(\.owl)?[#/]",
        """Entity: Abstract, Event, InformationEntity, Object, Quality, Situation;
        Abstract: FormalEntity, Region;
        FormalEntity: Set;
        Region: Amount, PhysicalAttribute, SocialObjectAttribute, SpaceRegion,
            SpatioTemporalRegion, TimeInterval;
        Event: Action, Process;
        InformationEntity: InformationRealization;
        Object: Agent, ObjectAggregate, PhysicalObject, SocialObject;
        Agent: Person, PhysicalAgent, SocialAgent;
        Person: NaturalPerson, SocialPerson;
        SocialAgent: CollectiveAgent, Organization, Personification;
        CollectiveAgent: Community, Group;
        PhysicalObject: PhysicalArtifact, PhysicalBody, PhysicalPlace;
        PhysicalArtifact: DesignedArtifact;
        PhysicalBody: BiologicalObject, ChemicalObject, Substance;
        BiologicalObject: Organism;
        Substance: FunctionalSubstance;
        FunctionalSubstance: DesignedSubstance;
        SocialObject: Collection, Concept, Description, InformationObject, Place;
        Collection: Collective, Configuration, TypeCollection;
        Concept: EventType, LocalConcept, Parameter, Role;
        EventType: Task;
        Parameter: UnitOfMeasure;
        Description: Contract, Design, Diagnosis, Goal, Method, Narrative, Norm, Plan, Relation,
            Right, Theory;
        Plan: Project, Workflow;
        Relation: Pattern, SocialRelation;
        Situation: PlanExecution, TimeIndexedRelation, Transition, WorkflowExecution;
        TimeIndexedRelation: Classification, Parthood""",
    ),
)


def scheme_of(top: Content) -> Scheme | None:
    scheme = max(SCHEMES, key=lambda scheme: scheme.fit(top))
    return scheme if scheme.fit(top) else None


@dataclass(frozen=True)
class Shipped:
    """The examples, as rows with a `label`, a `gloss` and a column for each scheme."""

    rows: list[dict[str, str]]

    @classmethod
    def read(cls) -> Self:
        rows: list[dict[str, str]] = []
        for path in sorted(_FOLDER.glob("*.tsv")):
            with path.open(encoding="utf-8", newline="") as file:
                rows += csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        return cls(rows)

    def terms(self) -> list[Term]:
        return [Term(row["label"], row["gloss"]) for row in self.rows]

    def answers(self, scheme: Scheme, top: Content) -> Mask:
        """Example by node of `top`. A class that it lacks gives way to its nearest ancestor."""
        nodes, parents = scheme.nodes_in(top), scheme.parents()
        marks = np.zeros((len(self.rows), len(top.hierarchy)), dtype=bool)
        for number, row in enumerate(self.rows):
            name = _key(row[scheme.column])
            while name and name not in nodes:
                name = parents.get(name, "")
            if name:
                marks[number, nodes[name]] = True
        return marks

    def own_answers(self, scheme: Scheme) -> Mask:
        """Example by class of the scheme, for the classes that have examples."""
        names = np.array([_key(row[scheme.column]) for row in self.rows])
        marks: Mask = names[:, None] == np.unique(names[names != ""])
        return marks


@cache
def _key(name: str) -> str:
    return "".join(word for word in words(name) if not word.isdigit())
