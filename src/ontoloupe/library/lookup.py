"""From an identifier to its entities, and from a retired concept to its successor."""

from ontoloupe.library.index import Index
from ontoloupe.library.records import Name, NameKind
from ontoloupe.ontology.identifiers import expand


def identified(index: Index, text: str) -> list[Name]:
    """The entities whose IRI, CURIE (`HP:1` or `HP_1`) or alternative identifier this is."""
    if " " in text or not (":" in text or "_" in text):
        return []
    records = index.records
    iri = expand(text, index.prefixes.namespaces)
    names = [Name(NameKind.IDENTIFIER, number, text) for number in records.with_iri(iri)]
    if names and names[0].number in records.concepts:
        return names
    spellings = [index.prefixes.compress(iri), text]
    if ":" not in text:
        spellings = [text.replace("_", ":", 1), ":".join(text.rsplit("_", 1))]
    for spelling in dict.fromkeys(spellings):
        names += [name for name in records.named(spelling) if name.kind <= NameKind.ALT_ID]
    return names


def live_heirs(index: Index, obsolete: int) -> list[int]:
    """The live concepts at the ends of a retired concept's chains of replacements."""
    records = index.records
    heirs, seen, waiting = set(), {obsolete}, [obsolete]
    while waiting:
        entity = records.entity(waiting.pop())
        successors = [name for iri in entity.replaced_by for name in identified(index, iri)]
        if not successors:
            successors = [n for n in records.named(entity.id) if n.kind == NameKind.ALT_ID]
        for name in successors:
            if name.number in records.concepts:
                heirs.add(name.number)
            elif name.number in records.obsolete and name.number not in seen:
                seen.add(name.number)
                waiting.append(name.number)
    return sorted(heirs)


def successor(index: Index, obsolete: int) -> int | None:
    heirs = live_heirs(index, obsolete)
    return heirs[0] if len(heirs) == 1 else None
