"""One query's way from text or tree to hits."""

from typing import TYPE_CHECKING

from ontoloupe.api.concept import Concept, Relation
from ontoloupe.api.results import Hit, QueryResult, Reason
from ontoloupe.errors import OptionError
from ontoloupe.fuzzy.composition import Composer
from ontoloupe.fuzzy.explanation import Trace, trace
from ontoloupe.fuzzy.expressions import Named, Operand, Query, in_labels, quoted, renamed
from ontoloupe.fuzzy.interpretation import similarity_named
from ontoloupe.fuzzy.logics import logic_named
from ontoloupe.fuzzy.parser import parse
from ontoloupe.fuzzy.ranking import Ranker, Ranking
from ontoloupe.fuzzy.verdicts import Judge
from ontoloupe.library.resolution import Resolver

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology


def resolve_query(ontology: "Ontology", query: str | Operand) -> tuple[Query, list[str]]:
    """The query in this ontology's own terms, and what the user should know of its names."""
    resolver = Resolver(ontology.index)

    def resolve(text: str, position: int | None, is_role: bool) -> Named:
        if is_role:
            return Relation(ontology, resolver.role(text, position)).as_name()
        return Concept(ontology, resolver.concept(text, position)).as_query()

    if isinstance(query, Operand):
        # Its concepts may come from another release.
        tree = renamed(query.as_query(), lambda name, is_role: resolve(name.iri, None, is_role))
    elif isinstance(query, str):
        tree = parse(query, resolve)
        if tree.parts and ontology.index.records.named(query):
            resolver.notices.append(
                f"This was read as {in_labels(tree)}. "
                f"For the one concept of that name, put it in quotes: {quoted(query.strip())}."
            )
    else:
        raise TypeError(f"A query is text or is made of concepts, not {type(query).__name__}.")
    return tree, resolver.notices


def check_count(k: int) -> None:
    if k < 1:
        raise OptionError(f"k must be at least 1, not {k}.")


class Engine:
    """Answers queries with one embedding, logic and similarity."""

    def __init__(
        self, ontology: "Ontology", embedding: str | None, logic: str | None, similarity: str
    ) -> None:
        index = ontology.index
        self._ontology = ontology
        interpretation, self._notices = ontology.embeddings.interpretation(embedding)
        chosen = logic_named(logic) if logic else interpretation.logic
        self._composer = Composer(index.hierarchy, interpretation, chosen)
        self._judge = Judge(index.hierarchy, index.relations)
        self._ranker = Ranker(self._composer, self._judge, similarity_named(similarity))

    def answer(
        self, query: str | Operand, k: int, keep_operands: bool, explain: bool
    ) -> tuple[QueryResult, Ranking]:
        check_count(k)
        tree, notices = resolve_query(self._ontology, query)
        ranking = self._ranker.rank(tree, k, keep_operands)
        concepts = [Concept(self._ontology, number) for number in ranking.hits]
        traces: list[list[Trace]] = [[] for _ in concepts]
        if explain:
            traces = trace(self._composer, self._judge, tree, [c.node for c in concepts])
        hits = [
            Hit(
                concept, score, bool(ranking.exact[concept.number]), tuple(map(self._reason, found))
            )
            for concept, score, found in zip(concepts, ranking.hit_scores, traces, strict=True)
        ]
        notices += self._notices + ranking.notices
        return QueryResult(self._ontology, hits, tree, ranking.peak, notices, explain), ranking

    def _reason(self, found: Trace) -> Reason:
        operand = found.operand
        name = operand.label if isinstance(operand, Named) else in_labels(operand)
        via = None if found.via is None else self._ontology.concept_at(found.via)
        return Reason(name, found.negated, found.degree, found.route, via)
