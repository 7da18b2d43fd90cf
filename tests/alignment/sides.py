"""A `Side` straight from a file, which is much quicker than indexing it."""

from ontoloupe.alignment.side import Side
from ontoloupe.formats.reading import read_document
from ontoloupe.ontology.model import Model


def side_of(file):
    model = Model.of(read_document(file))
    data = [e for e in model.others if e.iri in model.document.declared["DataProperty"]]
    return Side(model.concepts, model.roles, model.axioms, model.hierarchy, model.relations, data)
