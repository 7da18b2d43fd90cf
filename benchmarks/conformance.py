"""The W3C suites through our parsing layer, and the OBO suites through our readers."""

import json
import tarfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyoxigraph as ox

from benchmarks.harness import CORPUS, scratch
from ontoloupe.errors import OntoloupeError
from ontoloupe.formats.canonical import literal
from ontoloupe.formats.rdf import jsonld, lines, rdfxml, turtle
from ontoloupe.formats.rdf.graph import Graph, Node
from ontoloupe.formats.reading import read_document
from ontoloupe.ontology.axioms import Literal
from ontoloupe.ontology.model import Model

MANIFEST = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#"
RDF_TESTS = "https://w3c.github.io/rdf-tests/rdf/rdf11/"
# What only a processor that is set up in another way can pass.
OTHER_MODES = ("expandContext", "rdfDirection", "produceGeneralizedRdf")

Triple = tuple[str, str, Node]


@dataclass
class Case:
    """`check` gives the reason for a failure, or None."""

    name: str
    group: str
    check: Callable[[], str | None]


def extracted(name: str, folder: Path) -> Path:
    with tarfile.open(CORPUS / "formats" / "conformance" / f"{name}.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / name


def comparable(triples: Iterable[Triple]) -> set[ox.Quad]:
    """Triples with canonical blank nodes. Names are wrapped, as lenient ones may be no IRIs."""

    def term(node: Node) -> ox.BlankNode | ox.NamedNode:
        if isinstance(node, str) and node.startswith("_:"):
            return ox.BlankNode(node.encode().hex())
        return ox.NamedNode("urn:term:" + repr(node).encode().hex())

    dataset = ox.Dataset(ox.Quad(term(s), term(f"<{p}>"), term(o)) for s, p, o in triples)
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


def expected_triples(path: Path) -> Iterator[Triple]:
    def node(term: ox.NamedNode | ox.BlankNode | ox.Literal) -> Node:
        if isinstance(term, ox.Literal):
            return literal(term.value, term.language or "", term.datatype.value)
        return str(term) if isinstance(term, ox.BlankNode) else term.value

    for quad in ox.parse(path=path, format=ox.RdfFormat.N_QUADS, lenient=True):
        yield node(quad.subject), quad.predicate.value, node(quad.object)


def accepted(parse: Callable[[], Graph], result: Path | None) -> str | None:
    graph = parse()
    if result is None:
        return None
    found = ((s, a.property, a.value) for s, stated in graph.statements.items() for a in stated)
    ours, theirs = comparable(found), comparable(expected_triples(result))
    return None if ours == theirs else f"other triples: {len(ours)} for {len(theirs)} expected"


def refused(parse: Callable[[], Graph], fault: str) -> str | None:
    try:
        parse()
    except OntoloupeError:
        return None
    return f"accepted: {fault}"


def rdf_cases(root: Path, parser: Callable[..., Graph]) -> Iterator[Case]:
    base = RDF_TESTS + root.name.removeprefix("w3c-") + "/"
    manifest = root / "manifest.ttl"
    graph = turtle.parse(manifest.read_bytes(), manifest, base)
    for node in graph.statements:
        fields = graph.fields(node)
        if not (action := fields.get(MANIFEST + "action")):
            continue
        path = root / action.removeprefix(base)
        parse = partial(parser, path.read_bytes(), path, action)
        name, result = action.removeprefix(base), fields.get(MANIFEST + "result")
        if any("TestTurtleNeg" in t or "NegativeSyntax" in t for t in iris(fields.values())):
            yield Case(name, "negative", partial(refused, parse, "invalid syntax"))
        else:
            expected = result and root / result.removeprefix(base)
            yield Case(name, "positive", partial(accepted, parse, expected))


def iris(nodes: Iterable[Node]) -> list[str]:
    return [node for node in nodes if not isinstance(node, Literal)]


def jsonld_cases(root: Path) -> Iterator[Case]:
    manifest = json.loads((root / "toRdf-manifest.jsonld").read_bytes())
    base = manifest["baseIri"]
    for test in manifest["sequence"]:
        path, options = root / test["input"], test.get("option", {})
        old = "json-ld-1.0" in (options.get("specVersion"), options.get("processingMode"))
        if old or any(mode in options for mode in OTHER_MODES):
            yield Case(test["@id"], "for JSON-LD 1.0 or other options", lambda: "not run")
            continue
        if not path.exists():
            yield Case(test["@id"], "missing from the archive", lambda: "no input file")
            continue
        address = options.get("base", base + test["input"])
        parse = partial(parse_jsonld, path, address, lambda url: root / url.removeprefix(base))
        if "expectErrorCode" in test:
            yield Case(test["@id"], "negative", partial(refused, parse, test["expectErrorCode"]))
        else:
            expected = root / test["expect"] if "expect" in test else None
            yield Case(test["@id"], "positive", partial(accepted, parse, expected))


def parse_jsonld(path: Path, base: str, fetch: Callable[[str], Path]) -> Graph:
    return jsonld.parse(path.read_bytes(), path, base, fetch)


def read_whole(path: Path) -> str | None:
    warnings = Model.of(read_document(path)).document.warnings
    return f"read with {len(warnings)} warnings, first {warnings[0]}" if warnings else None


def obo_cases(root: Path) -> Iterator[Case]:
    for path in sorted(root.glob("*.obo")):
        yield Case(path.name, "read without a warning", partial(read_whole, path))


def agrees(graphs: Path, source: Path) -> str | None:
    """The JSON states less than its source, but nothing else, and all of its structure."""
    ours, theirs = (Model.of(read_document(path)) for path in (graphs, source))
    stated = {(axiom.kind, axiom.arguments) for axiom in theirs.document.axioms}
    if extra := [a for a in ours.document.axioms if (a.kind, a.arguments) not in stated]:
        return f"{len(extra)} axioms are not in the source, first {extra[0]}"
    return None if outline(ours) == outline(theirs) else "other concepts, texts or parents"


def outline(model: Model) -> tuple[object, ...]:
    texts = {c.iri: (c.labels, c.definitions, c.synonyms, c.xrefs) for c in model.concepts}
    pairs = (axiom.arguments for axiom in model.document.axioms if axiom.kind == "SubClassOf")
    return texts, {pair for pair in pairs if set(pair) <= texts.keys()}


def obographs_cases(root: Path) -> Iterator[Case]:
    for path in sorted(root.rglob("*.json")):
        source = next(root.rglob(f"{path.stem}.o[bw][ol]"))
        yield Case(path.name, "agree with their source", partial(agrees, path, source))


def report(suite: str, cases: Iterable[Case]) -> None:
    totals, passed, failures = Counter(), Counter(), {}
    for case in cases:
        try:
            reason = case.check()
        except OntoloupeError as error:
            reason = f"refused: {getattr(error, 'cause', error)}"
        totals[case.group] += 1
        passed[case.group] += reason is None
        if reason:
            failures.setdefault(reason, []).append(case.name)
    print(f"{suite}: " + "; ".join(f"{passed[g]} of {n} {g}" for g, n in totals.items()))
    for reason, names in failures.items():
        print(f"    {reason} ({', '.join(names)})")


def main() -> None:
    with scratch() as folder:
        report("Turtle", rdf_cases(extracted("w3c-rdf-turtle", folder), turtle.parse))
        report("N-Triples", rdf_cases(extracted("w3c-rdf-n-triples", folder), lines.parse))
        report("RDF/XML", rdf_cases(extracted("w3c-rdf-xml", folder), rdfxml.parse))
        report("JSON-LD", jsonld_cases(extracted("w3c-jsonld-tordf", folder)))
        report("OBO", obo_cases(extracted("obo-syntax", folder)))
        report("OBO Graphs", obographs_cases(extracted("obographs-examples", folder)))


if __name__ == "__main__":
    main()
