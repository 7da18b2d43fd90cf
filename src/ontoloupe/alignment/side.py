"""One of the two ontologies of an alignment."""

from dataclasses import dataclass

from ontoloupe.ontology.content import Content
from ontoloupe.ontology.entities import Entity


@dataclass(frozen=True)
class Side(Content):
    data_properties: list[Entity]
