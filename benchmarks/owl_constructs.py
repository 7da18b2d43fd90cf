"""How many one-construct ontologies read the same in five syntaxes, and why the rest do not."""

import re
import tarfile
from collections import Counter
from pathlib import Path

from benchmarks.harness import CORPUS, scratch
from ontoloupe.errors import OntoloupeError
from ontoloupe.formats.reading import read_document
from ontoloupe.ontology.axioms import Annotation
from ontoloupe.ontology.document import Document

ARCHIVE = "formats/conformance/owl2-constructs.tar.gz"
REFERENCE = "owl-rdf"
OTHERS = ("owl-ttl", "owl-xml", "owl-functional", "owl-manchester")


def statements(document: Document) -> set[tuple[str, str]]:
    """What a document states, each with its kind, whatever its order and its anonymous names."""
    found = [(a.kind, f"{a.arguments}{_notes(a.annotations)}") for a in document.axioms]
    for subject, annotations in document.annotations.items():
        found += [("AnnotationAssertion", subject + note) for note in _notes(tuple(annotations))]
    found += [("ontology annotation", note) for note in _notes(tuple(document.header))]
    found += [("Import", iri) for iri in document.imports]
    found += [(f"skipped {kind}", str(count)) for kind, count in document.skipped.items() if count]
    found.append(("ontology IRI", f"{document.iri} {document.version_iri}"))
    return {(kind, re.sub(r"_:\w+", "_:", text)) for kind, text in found}


def _notes(annotations: tuple[Annotation, ...]) -> list[str]:
    return sorted(f" {a.property} {a.value}{_notes(a.annotations)}" for a in annotations)


def difference(reference: Path, other: Path) -> str:
    """Why two files do not state the same. It is empty where they do."""
    try:
        expected, found = (statements(read_document(path)) for path in (reference, other))
    except OntoloupeError as error:
        return f"refused: {str(error).removeprefix(str(other))}"
    sides = {"only in RDF/XML": expected - found, "only here": found - expected}
    counts = {side: Counter(kind for kind, _ in only) for side, only in sides.items() if only}
    return "; ".join(
        f"{side}: {', '.join(f'{n} {kind}' for kind, n in sorted(kinds.items()))}"
        for side, kinds in counts.items()
    )


def differences(archive: Path, folder: Path) -> dict[str, dict[str, str]]:
    """For each syntax, and each construct that RDF/XML has too, how the two differ."""
    with tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
    files = {s: {p.stem: p for p in folder.glob(f"*/{s}/*.*")} for s in (REFERENCE, *OTHERS)}
    return {
        syntax: {
            stem: difference(files[REFERENCE][stem], files[syntax][stem])
            for stem in sorted(files[syntax].keys() & files[REFERENCE].keys())
        }
        for syntax in OTHERS
    }


def main() -> None:
    with scratch() as folder:
        found = differences(CORPUS / ARCHIVE, folder)
    for syntax, results in found.items():
        reasons = {stem: reason for stem, reason in results.items() if reason}
        print(f"{syntax}: {len(results) - len(reasons)} of {len(results)} agree with RDF/XML")
        for stem, reason in reasons.items():
            print(f"  {stem}: {reason}")
    everywhere = set.intersection(*map(set, found.values()))
    agreeing = sum(not any(results[stem] for results in found.values()) for stem in everywhere)
    print(f"All five syntaxes: {agreeing} of {len(everywhere)} agree")


if __name__ == "__main__":
    main()
