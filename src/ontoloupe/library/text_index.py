"""Word, prefix and typo search over names and definitions, with tantivy."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import tantivy

from ontoloupe import progress
from ontoloupe.ontology.entities import Entity
from ontoloupe.text.folding import fold, spaced

Field = Literal["name", "definition"]
Looseness = Literal["word", "prefix", "typo"]

_ANALYZER = "words"
_WORDS = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).build()
# A document stores one number, which both orders it and says which text it is:
# how little the text weighs, then its concept, then its place among that concept's texts.
_PLACE_BITS = 16
_CONCEPT_BITS = 24
# A synonym ranks like a label that is this many characters longer.
_SYNONYM_HANDICAP = 12


def searchable_texts(entity: Entity) -> list[tuple[str, str]]:
    """An entity's labels, synonyms and definitions, each with which of these it is."""
    labels = [label.text for label in entity.labels] or [entity.label()]
    return [
        *[("label", text) for text in labels],
        *[("synonym", synonym.text) for synonym in entity.synonyms],
        *[("definition", definition.text) for definition in entity.definitions],
    ][: 2**_PLACE_BITS]


def words(text: str) -> list[str]:
    return _WORDS.analyze(spaced(fold(text)).encode(errors="replace").decode())


def write_text_index(concepts: Sequence[Entity], folder: Path) -> None:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("name", tokenizer_name=_ANALYZER, index_option="basic")
    builder.add_text_field("definition", tokenizer_name=_ANALYZER, index_option="basic")
    builder.add_integer_field("key", fast=True)
    folder.mkdir()
    index = tantivy.Index(builder.build(), path=str(folder))
    index.register_tokenizer(_ANALYZER, _WORDS)
    writer = index.writer(heap_size=200_000_000, num_threads=1)
    for number, entity in enumerate(concepts):
        if number % 5000 == 0:
            progress.report("Indexing names", number / len(concepts))
        for place, (role, text) in enumerate(searchable_texts(entity)):
            length = min(len(text), 10_000) + (_SYNONYM_HANDICAP if role == "synonym" else 0)
            document = tantivy.Document()
            document.add_text("definition" if role == "definition" else "name", spaced(fold(text)))
            document.add_integer("key", (length << _CONCEPT_BITS | number) << _PLACE_BITS | place)
            writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()


class TextIndex:
    def __init__(self, folder: Path) -> None:
        index = tantivy.Index.open(str(folder))
        index.config_reader(reload_policy="manual")
        self._schema = index.schema
        self._searcher = index.searcher()

    def find(
        self, field: Field, wanted: list[str], looseness: Looseness, limit: int
    ) -> list[tuple[int, int]]:
        """The shortest texts that have all the words, as concepts and places in their texts."""
        match_word: Callable[[Field, str], tantivy.Query] = {
            "word": self._word,
            "prefix": self._prefix,
            "typo": self._typo,
        }[looseness]
        clauses = [(tantivy.Occur.Must, match_word(field, word)) for word in wanted]
        found = self._searcher.search(
            tantivy.Query.boolean_query(clauses),
            limit=max(1, min(limit, self._searcher.num_docs)),
            count=False,
            order_by_field="key",
            order=tantivy.Order.Asc,
        )
        return [
            ((key >> _PLACE_BITS) % 2**_CONCEPT_BITS, key % 2**_PLACE_BITS) for key, _ in found.hits
        ]

    def _word(self, field: Field, word: str) -> tantivy.Query:
        return tantivy.Query.term_query(self._schema, field, word, index_option="basic")

    def _prefix(self, field: Field, word: str) -> tantivy.Query:
        return tantivy.Query.fuzzy_term_query(self._schema, field, word, distance=0, prefix=True)

    def _typo(self, field: Field, word: str) -> tantivy.Query:
        if len(word) < 4 or len(word) > 40:
            return self._prefix(field, word)
        edits = 1 if len(word) < 7 else 2
        misspelt = tantivy.Query.fuzzy_term_query(self._schema, field, word, distance=edits)
        either = [(tantivy.Occur.Should, query) for query in (misspelt, self._prefix(field, word))]
        return tantivy.Query.boolean_query(either)
