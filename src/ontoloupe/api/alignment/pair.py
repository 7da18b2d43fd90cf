"""The two ontologies of an alignment."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ontoloupe.api import library
from ontoloupe.api.ontology import Ontology
from ontoloupe.formats import File, mapping_files
from ontoloupe.formats.output import check_output
from ontoloupe.ontology.mappings import Mapping

Source = Ontology | File

_INVERSES = {"under": "skos:narrowMatch", "over": "skos:broadMatch"}


def opened(source: Source) -> Ontology:
    return source if isinstance(source, Ontology) else library.open(source)


def has(ontology: Ontology, iri: str) -> bool:
    return bool(ontology.index.records.with_iri(iri))


@dataclass(frozen=True)
class Pair:
    source: Ontology
    target: Ontology

    def facing(self, mappings: Iterable[Mapping]) -> list[Mapping]:
        """With each mapping turned, if need be, so that it runs from source to target."""
        return [
            replace(
                m,
                subject=m.object,
                object=m.subject,
                predicate=_INVERSES.get(m.meaning, m.predicate),
            )
            if not has(self.source, m.subject) and has(self.source, m.object)
            else m
            for m in mappings
        ]

    def check_output(self, output: File, *inputs: File | None) -> None:
        mapping_files.check_name(Path(output))
        check_output(
            Path(output), [*self.source.sources, *self.target.sources, *filter(None, inputs)]
        )

    def reference_in(self, file: File | None) -> list[Mapping] | None:
        return self.facing(mapping_files.read_mappings(Path(file))) if file else None

    def decided_in(self, output: File | None) -> list[Mapping]:
        if output is None:
            return []
        found = mapping_files.mappings_in(mapping_files.existing_table(Path(output)), Path(output))
        return self.facing(mapping for mapping in found if mapping.decision)
