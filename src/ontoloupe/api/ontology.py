"""An open ontology: the object from which everything else is reached."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontoloupe.api.batch import Asking, BatchResult, answer_all
from ontoloupe.api.browsing import Browser
from ontoloupe.api.concept import Concept, Edge, Relation, Term
from ontoloupe.api.embeddings import Embeddings
from ontoloupe.api.highlights import Highlighter
from ontoloupe.api.library import Info
from ontoloupe.api.querying import Engine, check_count, resolve_query
from ontoloupe.api.results import QueryResult, SearchHit, SearchResult
from ontoloupe.api.work import Work
from ontoloupe.errors import ConceptError, warn
from ontoloupe.formats import File
from ontoloupe.fuzzy.expressions import Operand, Query, written
from ontoloupe.library.catalogue import Entry
from ontoloupe.library.index import Index
from ontoloupe.library.library import Library
from ontoloupe.library.resolution import Resolver
from ontoloupe.library.search import search
from ontoloupe.ontology.arrays import Indices
from ontoloupe.ontology.identifiers import name_from_iri
from ontoloupe.ontology.limits import REASONING_SECONDS

if TYPE_CHECKING:
    from ontoloupe.api.checking import CheckResult
    from ontoloupe.api.curation.axioms import Axioms
    from ontoloupe.api.evaluating import Evaluation
    from ontoloupe.api.reviewing.runs import Runs


class Ontology:
    """The live concepts of one ontology. Get one from `ontoloupe.open`; threads may share it."""

    def __init__(self, library: Library, entry: Entry, index: Index, language: str = "en") -> None:
        self.library = library
        self.entry = entry
        self.index = index
        self.name = entry.name
        self.language = language

    @cached_property
    def info(self) -> Info:
        """Its version, and the counts of its classes, properties, individuals and axioms."""
        return Info.of(self.entry)

    @cached_property
    def work(self) -> Work:
        """The pins, collection, highlight rules and queries saved for it."""
        return Work(self)

    @cached_property
    def embeddings(self) -> Embeddings:
        """The interpretations that queries can use: to list, build, import, export or remove."""
        return Embeddings(self)

    @cached_property
    def axioms(self) -> "Axioms":
        """Scoring, suggesting and auditing class axioms."""
        from ontoloupe.api.curation.axioms import Axioms

        return Axioms(self)

    @cached_property
    def reviews(self) -> "Runs":
        """Runs whose results the library keeps, for review."""
        from ontoloupe.api.reviewing.runs import Runs

        return Runs(self)

    @cached_property
    def browser(self) -> Browser:
        """The hierarchy a page at a time."""
        return Browser(self)

    @cached_property
    def highlighter(self) -> Highlighter:
        """Highlight rules and the similarity stain."""
        return Highlighter(self)

    def in_language(self, language: str) -> "Ontology":
        """The same ontology, showing its labels in another language."""
        return Ontology(self.library, self.entry, self.index, language)

    def warm_up(self) -> None:
        """Load now what the first query and the first search would have to."""
        if len(self):
            concept = self.concept_at(len(self.index.hierarchy) - 1)
            self.query(concept, 1, explain=True)
            self.search(concept.label)

    def __len__(self) -> int:
        return len(self.index.records.concepts)

    def __iter__(self) -> Iterator[Concept]:
        return (Concept(self, number) for number in self.index.records.concepts)

    def __getitem__(self, name: str) -> Concept:
        """The concept of a CURIE, IRI, label or exact synonym. A retired one gives its heir."""
        resolver = Resolver(self.index)
        concept = Concept(self, resolver.concept(name))
        for notice in resolver.notices:
            warn(notice)
        return concept

    def resolve(self, name: str, *, offers: bool = True) -> Concept:
        """As `ontology[name]`, without the warning. `offers` searches for what a typo meant."""
        return Concept(self, Resolver(self.index, offers=offers).concept(name))

    def __contains__(self, name: str | Concept) -> bool:
        try:
            Resolver(self.index, offers=False).concept(
                name.iri if isinstance(name, Concept) else name
            )
        except ConceptError:
            return False
        return True

    def __repr__(self) -> str:
        return f"<Ontology {self.name!r}: {len(self):,} concepts>"

    @property
    def roots(self) -> list[Concept]:
        """The concepts that have no parent."""
        return self.concepts_of(self.index.hierarchy.roots)

    @property
    def relations(self) -> list[Relation]:
        """The object properties."""
        return [Relation(self, number) for number in self.index.records.roles]

    def relation(self, name: str) -> Relation:
        """The object property of a CURIE, IRI or label."""
        return Relation(self, Resolver(self.index).role(name))

    def search(self, text: str, k: int = 10) -> SearchResult:
        """The k concepts whose identifiers, names or definitions best match the text."""
        check_count(k)
        return SearchResult(
            [
                SearchHit(Concept(self, match.concept), match.score, match.kind, match.text)
                for match in search(self.index, text, k)
            ]
        )

    def parse(self, text: str) -> Query:
        """The tree of a query, without running it."""
        return resolve_query(self, text)[0]

    def spell(self, query: str | Operand) -> str:
        """A query's text, with labels wherever they are unambiguous."""
        numbered = self.index.records.with_iri
        tree = resolve_query(self, query)[0]
        return written(tree, lambda name: Term(self, numbered(name.iri)[0]).spelling)

    def query(
        self,
        query: str | Operand,
        k: int = 10,
        *,
        embedding: str | None = None,
        logic: str | None = None,
        similarity: str = "cosine",
        keep_operands: bool = False,
        explain: bool = False,
    ) -> QueryResult:
        """The k concepts most like a query such as `A and B and not C`."""
        engine = Engine(self, embedding, logic, similarity)
        return engine.answer(query, k, keep_operands, explain)[0]

    def query_batch(
        self,
        queries: File | Iterable[str],
        k: int = 10,
        *,
        embedding: str | None = None,
        logic: str | None = None,
        similarity: str = "cosine",
        keep_operands: bool = False,
        explain: bool = False,
    ) -> BatchResult:
        """Answer a list of queries, or a file with one a line. A bad one gets an `error`."""
        from ontoloupe.formats.text import read_text

        if isinstance(queries, str | os.PathLike):
            queries = read_text(Path(queries)).split("\n")
        asking = Asking(k, embedding, logic, similarity, keep_operands, explain)
        return answer_all(self, queries, asking)

    def evaluate(self, *embeddings: str, **options: Any) -> "Evaluation":
        """Measure embeddings on the FuzzyVis paper's scenarios. `Plan` has the options."""
        from ontoloupe.api.evaluating import Plan, evaluate

        return evaluate(self, embeddings or ["walk"], Plan(**options))

    @property
    def sources(self) -> list[str]:
        """The files that it was read from."""
        return [s.path for s in self.entry.build.sources if s.sha256] if self.entry.build else []

    def check(self, time_limit: float = REASONING_SECONDS) -> "CheckResult":
        """Look for inconsistency and unsatisfiable classes, for at most `time_limit` seconds."""
        from ontoloupe.api.checking import CheckResult
        from ontoloupe.reasoning.checking import check

        records = self.index.records
        classes = [heading.iri for heading in records.headings(records.concepts)]
        return CheckResult(self, check(classes, records.axioms(), time_limit))

    def label_of(self, iri: str) -> str:
        """The name to show for any IRI, whether or not the ontology declares it."""
        numbers = self.index.records.with_iri(iri)
        return Term(self, numbers[0]).label if numbers else name_from_iri(iri)

    def concept_at(self, node: int) -> Concept:
        """The first of a node's equivalent concepts."""
        return Concept(self, int(self.index.hierarchy.members[node][0]))

    def concepts_of(self, nodes: Indices) -> list[Concept]:
        return [Concept(self, n) for n in self.index.hierarchy.concepts_of(nodes).tolist()]

    def edges(self, numbers: Indices) -> list[Edge]:
        relations, roles = self.index.relations, self.index.records.roles
        return [
            Edge(
                self.concept_at(relations.subjects[number]),
                Relation(self, roles[relations.properties[number]]),
                self.concept_at(relations.objects[number]),
            )
            for number in numbers
        ]
