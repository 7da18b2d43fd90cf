"""The document that a merge writes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path

from ontoloupe.alignment.merging.links import PREFIXES, Link, annotation_for, provenance
from ontoloupe.formats.canonical import AxiomSet
from ontoloupe.formats.catalogs import same_ontology
from ontoloupe.formats.merging import merge_imports
from ontoloupe.formats.rdf.parsing import BASE_IRI
from ontoloupe.ontology import vocabulary as v
from ontoloupe.ontology.axioms import Annotation
from ontoloupe.ontology.document import Document

_SOURCE = v.DCTERMS + "source"


def union(inputs: Mapping[Path, Document]) -> Document:
    """All that the inputs state. Each header stays, as annotations of its ontology's IRI."""
    merged = merge_imports(Document("OWL"), inputs)
    merged.prefixes = _prefixes(document.prefixes for document in inputs.values())
    names = {same_ontology(n) for part in merged.parts for n in (part.iri, part.version_iri) if n}
    merged.imports = [iri for iri in merged.missing if same_ontology(iri) not in names]
    for number, part in enumerate(merged.parts):
        version = [Annotation(v.DCTERMS + "hasVersion", i) for i in [part.version_iri] if i]
        if part.iri or part.header:
            subject = part.iri or f"_:ontology{number}"
            _annotate(merged, subject, [*part.header, *version])
            merged.header.append(Annotation(_SOURCE, subject))
    merged.header = list(dict.fromkeys(merged.header))
    return merged


def restore_thesauri(merged: Document) -> None:
    """A SKOS concept is written as a class, which a mapping needs, and as its file had it."""
    for fact in dict.fromkeys(merged.restated):
        if fact.kind == "ClassAssertion":
            merged.axioms.append(fact)
        else:
            link, concept, other = map(str, fact.arguments)
            _annotate(merged, concept, [Annotation(link, other, fact.annotations)])


def bridge(inputs: Mapping[Path, Document], merged: Document, links: Sequence[Link]) -> Document:
    """A document that only imports the inputs, ready for the links."""
    document = Document("OWL", prefixes=merged.prefixes)
    iris = [part.iri for part in inputs.values()]
    for path, iri in zip(inputs, iris, strict=True):
        is_telling = iri and not iri.startswith(BASE_IRI) and iris.count(iri) == 1
        document.imports.append(iri if iri and is_telling else path.as_uri())
    # The writer declares what the axioms name, and no annotation property beside an import.
    for link in links:
        if link.status == "annotated":
            for kind, names in merged.declared.items():
                document.declared[kind] |= names & {link.mapping.subject, link.mapping.object}
    return document


def add_links(document: Document, links: Sequence[Link], properties: set[str]) -> None:
    """`properties` are the inputs' object and data properties, which keep their kind."""
    axioms, used = AxiomSet(), set()
    for axiom in document.axioms:
        axioms.add(axiom.kind, axiom.arguments, axiom.annotations)
    for link in links:
        if link.status == "added" and link.axiom:
            notes = provenance(link.mapping)
            axioms.add(link.axiom.kind, link.axiom.arguments, notes)
            used |= {note.property for note in notes}
        elif link.status == "annotated":
            remark = annotation_for(link.mapping)
            _annotate(document, link.mapping.subject, [remark])
            used |= {note.property for note in (remark, *remark.annotations)}
    document.axioms = axioms.to_list()
    own = {iri for iri in used - properties if not iri.startswith(v.RDFS)}
    document.declared["AnnotationProperty"] |= own


def _annotate(document: Document, subject: str, notes: list[Annotation]) -> None:
    known = document.annotations[subject]
    known[:] = dict.fromkeys([*known, *notes])


def _prefixes(tables: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """Where two namespaces have one prefix, the later gets a number."""
    merged: dict[str, str] = {}
    for table in (*tables, PREFIXES):
        taken = set(merged.values())
        for prefix, namespace in table.items():
            if namespace not in taken and (prefix or prefix not in merged):
                names = (f"{prefix}{number if number > 1 else ''}" for number in count(1))
                merged[next(name for name in names if name not in merged)] = namespace
    return merged
