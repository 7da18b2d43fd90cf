"""Reading each syntax into the model, beside the Python peers that read it."""

import gc
import statistics
from collections.abc import Callable
from pathlib import Path

import owlready2
import pronto
import pyoxigraph
import rdflib

from benchmarks.harness import HPO, compare, scratch, seconds, unpacked
from ontoloupe.formats.reading import read_document
from ontoloupe.ontology.model import Model

ROUNDS = 5
SCHEMA_ORG = {
    "Turtle": "ontologies/schemaorg/schemaorg-current-https.ttl.gz",
    "N-Triples": "formats/schemaorg/schemaorg-current-https.nt.gz",
    "N-Quads": "formats/schemaorg/schemaorg-current-https.nq.gz",
    "JSON-LD": "formats/schemaorg/schemaorg-current-https.jsonld.gz",
}


def ours(path: Path) -> object:
    return Model.of(read_document(path))


def with_pronto(path: Path) -> object:
    return pronto.Ontology(str(path), encoding="utf-8")


def with_owlready2(path: Path) -> object:
    ontology = owlready2.World().get_ontology(path.as_uri()).load()
    return [(list(concept.label), list(concept.is_a)) for concept in ontology.classes()]


def with_rdflib(path: Path) -> object:
    """Only the triples: it makes no classes or hierarchy of them."""
    return (rdflib.Dataset() if path.suffix == ".nq" else rdflib.Graph()).parse(path)


def timed(read: Callable[[Path], object], path: Path) -> float:
    """The peers leave cyclic garbage, which whoever runs next should not pay for."""
    gc.collect()
    return seconds(lambda: read(path))


def race(what: str, path: Path, peer_name: str, peer: Callable[[Path], object]) -> None:
    times = [(timed(ours, path), timed(peer, path)) for _ in range(ROUNDS)]
    our_time, peer_time = map(statistics.median, zip(*times, strict=True))
    compare(what, our_time, peer_name, peer_time)


def as_ntriples(rdfxml: Path) -> Path:
    target = rdfxml.with_suffix(".nt")
    triples = pyoxigraph.parse(path=rdfxml, format=pyoxigraph.RdfFormat.RDF_XML, lenient=True)
    pyoxigraph.serialize(triples, target)
    return target


def other_syntaxes(folder: Path) -> None:
    for syntax, name in SCHEMA_ORG.items():
        path = unpacked(name, folder)
        race(f"Reading schema.org as {syntax}", path, "rdflib", with_rdflib)
        if syntax == "N-Triples":
            race(f"Reading schema.org as {syntax}", path, "owlready2", with_owlready2)
    # pronto refuses the corpus's three other OBO Graphs files.
    path = unpacked("ontologies/hpo/hp.small.json.gz", folder)
    race("Reading an extract of HPO as OBO Graphs JSON", path, "pronto", with_pronto)


def main() -> None:
    race("Reading hp.obo", HPO, "pronto", with_pronto)
    with scratch() as folder:
        path = unpacked("ontologies/hpo/hp.from-obo.owl.gz", folder)
        race("Reading HPO as RDF/XML", path, "owlready2", with_owlready2)
        race("Reading HPO as N-Triples", as_ntriples(path), "owlready2", with_owlready2)
        other_syntaxes(folder)


if __name__ == "__main__":
    main()
