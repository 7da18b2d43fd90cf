"""Reading OWL's own three syntaxes into the model, beside py-horned-owl and owlready2."""

from functools import partial
from pathlib import Path

import owlready2
import pyhornedowl

from benchmarks.harness import scratch, unpacked
from benchmarks.reading import race
from ontoloupe.ontology import vocabulary as v


def with_horned_owl(syntax: str, path: Path) -> object:
    ontology = pyhornedowl.open_ontology_from_file(str(path), syntax)
    return [
        (ontology.get_annotations(iri, v.LABEL), ontology.get_superclasses(iri))
        for iri in ontology.get_classes()
    ]


def with_owlready2(path: Path) -> object:
    with path.open("rb") as file:
        ontology = owlready2.World().get_ontology("urn:peer").load(fileobj=file, only_local=True)
    return [(list(concept.label), list(concept.is_a)) for concept in ontology.classes()]


def functional_syntax(folder: Path) -> None:
    path = unpacked("formats/hgnc-genegroup/hgnc.genegroup.ofn.gz", folder)
    race("Reading HGNC's functional syntax", path, "py-horned-owl", partial(with_horned_owl, "ofn"))


def owl_xml(folder: Path) -> None:
    path = unpacked("formats/owlxml/stato-1.1.owl.gz", folder)
    race("Reading STATO's OWL/XML", path, "py-horned-owl", partial(with_horned_owl, "owx"))
    race("Reading STATO's OWL/XML", path, "owlready2", with_owlready2)


def manchester_syntax(folder: Path) -> None:
    path = unpacked("formats/oeo-import-closure/edits/oeo-physical.omn.gz", folder)
    race("Reading OEO's Manchester syntax", path, "py-horned-owl", partial(with_horned_owl, "omn"))


def main() -> None:
    with scratch() as folder:
        for comparison in (functional_syntax, owl_xml, manchester_syntax):
            comparison(folder)


if __name__ == "__main__":
    main()
