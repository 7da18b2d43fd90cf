"""An index's entities, names and axioms, in SQLite."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from msgspec import msgpack

from ontoloupe import progress
from ontoloupe.ontology.axioms import Axiom, subjects
from ontoloupe.ontology.entities import Entity
from ontoloupe.ontology.identifiers import name_from_iri, split_iri
from ontoloupe.text.folding import name_key

if TYPE_CHECKING:
    from ontoloupe.ontology.model import Model

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE entities (number INTEGER PRIMARY KEY, iri TEXT, id TEXT, label TEXT, entity BLOB);
CREATE TABLE names (key TEXT, kind INTEGER, number INTEGER, text TEXT,
                    PRIMARY KEY (key, kind, number, text)) WITHOUT ROWID;
CREATE TABLE axioms (number INTEGER PRIMARY KEY, axiom BLOB);
CREATE TABLE axiom_subjects (entity INTEGER, axiom INTEGER,
                             PRIMARY KEY (entity, axiom)) WITHOUT ROWID;
CREATE TABLE layout (concepts INTEGER, obsolete INTEGER, roles INTEGER, prefixes BLOB, data_properties BLOB);
"""


class NameKind(IntEnum):
    """The ways to name an entity, strongest first."""

    IDENTIFIER = 0
    ALT_ID = 1
    XREF = 2
    LABEL = 3
    EXACT_SYNONYM = 4
    SYNONYM = 5
    LOCAL_NAME = 6


class Name(NamedTuple):
    kind: int
    number: int
    text: str


class Heading(NamedTuple):
    iri: str
    id: str
    # In English.
    label: str


def write_records(model: "Model", path: Path) -> None:
    """Entities are numbered: live concepts, then obsolete ones, then roles, then the rest."""
    progress.report("Storing concepts")
    entities = [*model.concepts, *model.obsolete, *model.roles, *model.others]
    encode = msgpack.Encoder().encode
    axioms = model.document.axioms
    # Where an IRI is punned, the class keeps its axioms.
    numbers = {entity.iri: n for n, entity in reversed(list(enumerate(entities)))}
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(_SCHEMA)
        db.executemany(
            "INSERT INTO entities VALUES (?, ?, ?, ?, ?)",
            ((n, e.iri, e.id, e.label(), encode(e)) for n, e in enumerate(entities)),
        )
        db.execute("CREATE INDEX by_iri ON entities (iri)")
        db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", _names(model, entities))
        db.executemany("INSERT INTO axioms VALUES (?, ?)", enumerate(map(encode, axioms)))
        db.executemany(
            "INSERT OR IGNORE INTO axiom_subjects VALUES (?, ?)",
            (
                (numbers[iri], n)
                for n, axiom in enumerate(axioms)
                for iri in subjects(axiom)
                if iri in numbers
            ),
        )
        sizes = len(model.concepts), len(model.obsolete), len(model.roles)
        data_properties = sorted(numbers[iri] for iri in model.document.declared["DataProperty"])
        db.execute(
            "INSERT INTO layout VALUES (?, ?, ?, ?, ?)",
            (*sizes, encode(model.prefixes.namespaces), encode(data_properties)),
        )


def _names(model: "Model", entities: list[Entity]) -> list[tuple[str, int, int, str]]:
    rows = []
    for number, entity in enumerate(entities):
        rows += [
            (name_key(text), int(kind), number, text) for kind, text in _names_of(model, entity)
        ]
    # In key order, SQLite only ever appends.
    rows.sort(key=lambda row: row[0])
    return rows


def _names_of(model: "Model", entity: Entity) -> Iterator[tuple[NameKind, str]]:
    yield NameKind.IDENTIFIER, entity.id
    for iri in entity.alt_ids:
        yield NameKind.ALT_ID, model.prefixes.compress(iri)
    for xref in entity.xrefs:
        yield NameKind.XREF, xref
    for label in entity.labels:
        yield NameKind.LABEL, label.text
    for synonym in entity.synonyms:
        yield NameKind.EXACT_SYNONYM if synonym.scope == "exact" else NameKind.SYNONYM, synonym.text
    for shorthand in entity.shorthands:
        yield NameKind.EXACT_SYNONYM, shorthand
    local = split_iri(entity.iri)[1]
    if local != entity.id.replace(":", "_"):
        yield NameKind.LOCAL_NAME if entity.labels else NameKind.LABEL, local
        yield NameKind.LOCAL_NAME if entity.labels else NameKind.LABEL, name_from_iri(entity.iri)


class Records:
    """Reads what `write_records` wrote. Threads may share one."""

    def __init__(self, path: Path) -> None:
        # Not `as_uri`, since SQLite refuses the host that it gives a Windows network drive.
        address = f"file:{quote(bytes(path))}?immutable=1"
        self._db = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        self._db.execute("PRAGMA mmap_size = 2000000000")
        [(concepts, obsolete, roles, prefixes, data)] = self._select("SELECT * FROM layout")
        self.concepts = range(concepts)
        self.obsolete = range(concepts, concepts + obsolete)
        self.roles = range(self.obsolete.stop, self.obsolete.stop + roles)
        self.data_properties = msgpack.decode(data, type=list[int])
        self.namespaces = msgpack.decode(prefixes, type=dict[str, str])
        self._decode_entity = msgpack.Decoder(Entity).decode
        self._decode_axiom = msgpack.Decoder(Axiom).decode

    def __del__(self) -> None:
        if hasattr(self, "_db"):
            self._db.close()

    def heading(self, number: int) -> Heading:
        [row] = self._select("SELECT iri, id, label FROM entities WHERE number = ?", number)
        return Heading(*row)

    def headings(self, numbers: range) -> list[Heading]:
        query = "SELECT iri, id, label FROM entities WHERE number >= ? AND number < ?"
        return [Heading(*row) for row in self._select(query, numbers.start, numbers.stop)]

    def entity(self, number: int) -> Entity:
        [(packed,)] = self._select("SELECT entity FROM entities WHERE number = ?", number)
        return self._decode_entity(packed)

    def entities(self, numbers: range) -> list[Entity]:
        query = "SELECT entity FROM entities WHERE number >= ? AND number < ?"
        rows = self._select(query, numbers.start, numbers.stop)
        return [self._decode_entity(packed) for (packed,) in rows]

    def with_iri(self, iri: str) -> list[int]:
        """The entities of an IRI, of which punning can make several."""
        query = "SELECT number FROM entities WHERE iri = ? ORDER BY number"
        return [number for (number,) in self._select(query, _storable(iri))]

    def named(self, name: str) -> list[Name]:
        """Every entity that goes by a name, in any letter case, strongest kind first."""
        query = "SELECT kind, number, text FROM names WHERE key = ?"
        return [Name(*row) for row in self._select(query, _storable(name_key(name)))]

    def identified_by_prefix(self, prefix: str, limit: int) -> list[Name]:
        key = _storable(name_key(prefix))
        query = (
            "SELECT kind, number, text FROM names WHERE key > ? AND key < ? AND kind = 0 LIMIT ?"
        )
        return [Name(*row) for row in self._select(query, key, key + "\U0010ffff", limit)]

    def axioms_about(self, number: int) -> list[Axiom]:
        query = (
            "SELECT axioms.axiom FROM axiom_subjects JOIN axioms ON number = axiom_subjects.axiom "
            "WHERE entity = ?"
        )
        return [self._decode_axiom(packed) for (packed,) in self._select(query, number)]

    def axioms(self) -> list[Axiom]:
        return [
            self._decode_axiom(packed) for (packed,) in self._select("SELECT axiom FROM axioms")
        ]

    def _select(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()


def _storable(text: str) -> str:
    """A command line in the wrong encoding yields lone surrogates, which SQLite refuses."""
    return text.encode(errors="replace").decode()
