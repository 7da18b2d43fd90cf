"""Filtering and sorting a queue."""

import typing
from collections.abc import Callable
from dataclasses import dataclass

from ontoloupe.errors import OptionError
from ontoloupe.review.items import Item

Order = typing.Literal["best", "uncertain", "worst", "label"]
Shown = typing.Literal["open", "accepted", "rejected", "all"]

# An item without a score is as uncertain as any can be, and otherwise comes last.
_ORDERS: dict[str, Callable[[Item], float | str]] = {
    "best": lambda item: 1 if item.score is None else -item.score,
    "uncertain": lambda item: 0 if item.score is None else abs(item.score - 0.5),
    "worst": lambda item: 2 if item.score is None else item.score,
    "label": lambda item: item.subject_label.casefold(),
}


@dataclass(frozen=True)
class Selection:
    """`type` joins types or origins by `|`. Each word of `text` must be in the names or the comment."""

    status: Shown = "open"
    type: str = ""
    text: str = ""
    order: Order = "best"

    def of(self, items: list[Item]) -> list[Item]:
        if self.order not in _ORDERS or self.status not in typing.get_args(Shown):
            statuses = ", ".join(typing.get_args(Shown))
            raise OptionError(
                f"The order is one of {', '.join(_ORDERS)}; the status of {statuses}."
            )
        if self.status != "all":
            items = [item for item in items if item.status == self.status]
        if self.type:
            wanted = self.type.split("|")
            items = [item for item in items if item.type in wanted or item.origin in wanted]
        for word in self.text.casefold().split():
            items = [item for item in items if word in _text(item)]
        return sorted(items, key=_ORDERS[self.order])


def _text(item: Item) -> str:
    text = f"{item.subject_label} {item.object_label} {item.subject} {item.object} {item.comment}"
    # So that HP:0001250 finds the IRI that ends in HP_0001250.
    return f"{text} {text.replace('_', ':')}".casefold()
