"""The W3C's OWL 2 consistency cases: `python -m benchmarks.consistency`."""

import gzip
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from benchmarks.harness import CORPUS, scratch
from ontoloupe.errors import OntoloupeError
from ontoloupe.formats.imports import read_with_imports
from ontoloupe.reasoning.checking import check

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
SECONDS = 5


def cases(folder: Path) -> Iterator[tuple[str, bool, Path]]:
    """Each OWL 2 DL case's name, whether it is consistent, and its file beside its imports."""
    with gzip.open(CORPUS / "formats/conformance/w3c-owl2-test-cases.rdf.gz") as file:
        root = etree.parse(file, etree.XMLParser(resolve_entities="internal")).getroot()
    for number, imported in enumerate(root.iter("{*}rdfXmlInputOntology")):
        (folder / f"import-{number}.owl").write_text(imported.text, "utf-8")
    for case in root.iter("{*}TestCase"):
        marks = {child.get(f"{RDF}resource", "").rpartition("#")[2] for child in case}
        premises = [case.findtext(f"{{*}}{s}PremiseOntology") for s in ("rdfXml", "fs", "owlXml")]
        if {"DL", "DIRECT"} <= marks and marks & {"ConsistencyTest", "InconsistencyTest"}:
            path = folder / "premise"
            path.write_text(next(filter(None, premises)).strip(), "utf-8")
            yield case.findtext("{*}identifier"), "ConsistencyTest" in marks, path


def outcome(path: Path, is_consistent: bool) -> str:
    try:
        document = read_with_imports(path)
    except OntoloupeError:
        return "unread"
    findings = check(document.declared["Class"], document.axioms, SECONDS)
    if findings.unfinished:
        return "unknown"
    if findings.inconsistent != is_consistent:
        return "right"
    return "wrong, with a notice of unused axioms" if findings.ignored else "wrong"


if __name__ == "__main__":
    tally = Counter()
    with scratch() as folder:
        for name, is_consistent, path in cases(folder):
            found = outcome(path, is_consistent)
            tally["consistent" if is_consistent else "inconsistent", found] += 1
            if found != "right":
                print(f"{name}: {found}", flush=True)
    for (kind, found), count in sorted(tally.items()):
        print(f"{kind} cases, {found}: {count}")
