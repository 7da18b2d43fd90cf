"""The shape of an OBO Graphs file."""

from collections import Counter
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from ontoloupe.errors import FileError
from ontoloupe.formats.json import load_json


class _Part(msgspec.Struct, rename="camel", forbid_unknown_fields=True, kw_only=True, gc=False):
    meta: "Meta | None" = None


class Value(_Part, gc=False):
    """A definition, synonym, cross-reference or any other property's value."""

    val: str = ""
    pred: str = ""
    lbl: str = ""
    xrefs: tuple[str, ...] = ()
    synonym_type: str = ""
    val_type: str = ""
    lang: str = ""


class Meta(msgspec.Struct, rename="camel", forbid_unknown_fields=True, gc=False):
    definition: Value | None = None
    comments: tuple[str, ...] = ()
    subsets: tuple[str, ...] = ()
    synonyms: tuple[Value, ...] = ()
    xrefs: tuple[Value, ...] = ()
    basic_property_values: tuple[Value, ...] = ()
    version: str = ""
    deprecated: bool = False


class Node(_Part):
    id: str
    lbl: str = ""
    type: str = ""
    property_type: str = ""


class Edge(_Part):
    sub: str
    pred: str
    obj: str


class EquivalentNodes(_Part):
    node_ids: tuple[str, ...] = ()


class Restriction(_Part):
    property_id: str = ""
    filler_id: str = ""


class LogicalDefinition(_Part):
    defined_class_id: str
    genus_ids: tuple[str, ...] = ()
    # Writers leave a null for a restriction that the format cannot state.
    restrictions: tuple[Restriction | None, ...] = ()


class DomainRange(_Part):
    predicate_id: str
    domain_class_ids: tuple[str, ...] = ()
    range_class_ids: tuple[str, ...] = ()
    all_values_from_edges: tuple[Edge, ...] = ()


class Chain(_Part):
    predicate_id: str
    chain_predicate_ids: tuple[str, ...] = ()


class Graph(_Part):
    id: str = ""
    lbl: str = ""
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    equivalent_nodes_sets: tuple[EquivalentNodes, ...] = ()
    logical_definition_axioms: tuple[LogicalDefinition, ...] = ()
    domain_range_axioms: tuple[DomainRange, ...] = ()
    property_chain_axioms: tuple[Chain, ...] = ()


class GraphFile(_Part):
    graphs: tuple[Graph, ...]
    context: Any = msgspec.field(name="@context", default=None)


def parse(text: str, path: Path, skipped: Counter[str]) -> GraphFile:
    """The file's graphs. Fields that the format does not have are counted in `skipped`."""
    try:
        return msgspec.json.decode(text, type=GraphFile)
    except msgspec.DecodeError:
        known = _known(load_json(text, path), inspect.type_info(GraphFile), skipped)
    try:
        return msgspec.convert(known, GraphFile)
    except msgspec.ValidationError as error:
        raise FileError(path, f"not valid OBO Graphs JSON: {error}") from error


def _known(value: Any, shape: inspect.Type, skipped: Counter[str]) -> Any:
    """The value without nulls and unknown fields."""
    if isinstance(shape, inspect.UnionType):
        shape = shape.types[0]
    if isinstance(shape, inspect.VarTupleType) and isinstance(value, list):
        return [_known(item, shape.item_type, skipped) for item in value]
    if not isinstance(shape, inspect.StructType) or not isinstance(value, dict):
        return value
    fields = {field.encode_name: field.type for field in shape.fields}
    skipped.update(f"OBO Graphs field {name}" for name in value if name not in fields)
    return {
        name: _known(item, fields[name], skipped)
        for name, item in value.items()
        if name in fields and item is not None
    }
