"""From a name that a user wrote to the one concept or property that it means."""

from collections.abc import Iterable
from difflib import get_close_matches

from ontoloupe.errors import AmbiguousConceptError, ObsoleteConceptError, UnknownConceptError
from ontoloupe.library.index import Index
from ontoloupe.library.lookup import identified, live_heirs
from ontoloupe.library.records import Name, NameKind
from ontoloupe.library.search import suggest
from ontoloupe.text.folding import name_key

_NAMING = (NameKind.LABEL, NameKind.EXACT_SYNONYM, NameKind.LOCAL_NAME)
_OFFERS = 4
_MOST_NAMESAKES = 10


class Resolver:
    """Collects a notice for each retired name that it replaces.

    With `offers`, an unknown name is searched for, to say what it may have meant.
    """

    def __init__(self, index: Index, *, offers: bool = True) -> None:
        self._searches = offers
        self._index = index
        self._records = index.records
        self.notices: list[str] = []

    def concept(self, text: str, position: int | None = None) -> int:
        """The live concept that the text names, or that succeeds the one it names."""
        text = text.strip()
        for look_up in (self._identified, self._named):
            names = look_up(text)
            if live := _strongest(names, text, self._records.concepts):
                if live[0].kind == NameKind.ALT_ID:
                    self._note_replacement(text, live[0].number)
                return self._only(live, text, position)
            if retired := _strongest(names, text, self._records.obsolete):
                return self._replace(retired[0].number, text, position)
        offers = self._offers(suggest(self._index, text, _OFFERS) if self._searches else ())
        raise UnknownConceptError(f'No concept is called "{text}".', position, offers)

    def spelling(self, number: int, label: str) -> str:
        """A term as a person would write it in a query: its label, unless that is ambiguous."""
        among = self._records.concepts if number in self._records.concepts else self._records.roles
        names = self._identified(label) or self._named(label)
        if {name.number for name in _strongest(names, label, among)} == {number}:
            return label
        return self._records.heading(number).id

    def role(self, text: str, position: int | None = None) -> int:
        """The entity number of the object property that the text names."""
        text = text.strip()
        roles = self._records.roles
        spellings = (text, text.replace("_", " "), text.replace(" ", "_"))
        names = self._identified(text) + [n for s in spellings for n in self._named(s)]
        if found := _strongest(names, text, roles):
            return self._only(found, text, position)
        labels = {
            name_key(h.label): n for n, h in zip(roles, self._records.headings(roles), strict=True)
        }
        close = get_close_matches(name_key(text), labels, _OFFERS, 0.4)
        cause = f'No relation is called "{text}".' + ("" if roles else " This ontology has none.")
        raise UnknownConceptError(cause, position, self._offers(labels[key] for key in close))

    def _identified(self, text: str) -> list[Name]:
        return identified(self._index, text)

    def _named(self, text: str) -> list[Name]:
        return [name for name in self._records.named(text) if name.kind in _NAMING]

    def _only(self, names: list[Name], text: str, position: int | None) -> int:
        numbers = sorted({name.number for name in names})
        node_of = self._index.hierarchy.node_of
        # Equivalent concepts are interchangeable.
        if len({node_of[n] if n in self._records.concepts else n for n in numbers}) > 1:
            offers = self._offers(numbers[:_MOST_NAMESAKES])
            raise AmbiguousConceptError(
                f'"{text}" is ambiguous: {len(numbers)} terms have that name.', position, offers
            )
        return numbers[0]

    def _replace(self, retired: int, text: str, position: int | None) -> int:
        heirs = live_heirs(self._index, retired)
        if len(heirs) == 1:
            self._note_replacement(text, heirs[0])
            return heirs[0]
        considered = self._records.entity(retired).consider
        heirs += [name.number for iri in considered for name in self._identified(iri)]
        offers = self._offers(number for number in heirs if number in self._records.concepts)
        raise ObsoleteConceptError(
            f"{text} is obsolete and has no single successor.", position, offers
        )

    def _note_replacement(self, text: str, heir: int) -> None:
        _, curie, label = self._records.heading(heir)
        self.notices.append(f'{text} is retired and was replaced by {curie} "{label}".')

    def _offers(self, numbers: Iterable[int]) -> list[tuple[str, str]]:
        return [self._records.heading(number)[1:] for number in dict.fromkeys(numbers)]


def _strongest(names: list[Name], text: str, among: range) -> list[Name]:
    """The names of the strongest kind; of those, the ones in the very spelling, if any."""
    names = [name for name in names if name.number in among]
    kind = min((name.kind for name in names), default=None)
    names = [name for name in names if name.kind == kind]
    return [name for name in names if name.text == text] or names
