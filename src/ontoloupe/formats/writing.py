"""Writes an ontology in the syntax that its file's name asks for."""

import re
from dataclasses import replace
from pathlib import Path

from ontoloupe import progress
from ontoloupe.errors import FileError
from ontoloupe.formats.declarations import complete_declarations
from ontoloupe.formats.output import replacing
from ontoloupe.formats.owl.writing import functional_document
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.document import Document

_SYNTAXES = {
    ".owl": "RDF/XML",
    ".rdf": "RDF/XML",
    ".xml": "RDF/XML",
    ".ttl": "Turtle",
    ".ofn": "OWL functional syntax",
}
_RESERVED = {"rdf": v.RDF, "rdfs": v.RDFS, "owl": v.OWL, "xsd": v.XSD}
# What all three syntaxes take as a prefix.
_PREFIX = re.compile(r"(?!xml$|xmlns$)([^\W\d_]([\w.-]*[\w-])?)?")


def check_syntax(path: Path) -> str:
    """The syntax that a file would be written in. Call it before any long work."""
    if syntax := _SYNTAXES.get(path.suffix.lower()):
        return syntax
    raise FileError(
        path,
        "an ontology's name must end in .owl, .rdf or .xml (RDF/XML), .ttl (Turtle) "
        "or .ofn (functional syntax)",
    )


def write_document(document: Document, path: Path) -> None:
    """Write all that a document holds, and the declarations that OWL 2 needs and it lacks."""
    syntax = check_syntax(path)
    progress.report(f"Writing {path.name}")
    prefixes = {p: iri for p, iri in document.prefixes.items() if iri and _PREFIX.fullmatch(p)}
    document = replace(
        document, prefixes=prefixes | _RESERVED, declared=complete_declarations(document)
    )
    with replacing(path) as partial, partial.open("wb") as file:
        if syntax == "OWL functional syntax":
            file.writelines(line.encode() for line in functional_document(document))
        else:
            from ontoloupe.formats.rdf import writing

            file.write(
                writing.turtle(document) if syntax == "Turtle" else writing.rdfxml(document, path)
            )
