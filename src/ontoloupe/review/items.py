"""One thing to decide on, be it an axiom or a mapping."""

import hashlib
import typing
from dataclasses import dataclass, field

Status = typing.Literal["open", "accepted", "rejected", "superseded"]


@dataclass(slots=True)
class Item:
    """`type` is a kind of axiom or finding, or a mapping's predicate. A new term has no `subject`.

    `proposed` is the file's score, and `score` is that as the decisions so far have revised it. An
    open placement is superseded once its class has an accepted one.
    """

    type: str
    subject: str
    subject_label: str
    object: str
    object_label: str
    proposed: float | None
    reasons: list[str]
    status: Status
    reviewer: str
    date: str
    comment: str
    # Further objects that were considered, with their scores.
    others: list[tuple[str, float | None]] = field(default_factory=list)
    # Where an axiom came from, if not from a run: "candidate" or "new term".
    origin: str = ""
    # Of a new term.
    definition: str = ""
    # What it may share with other items, which `feedback` works out once.
    traits: list[str] = field(default_factory=list, repr=False)
    score: float | None = field(init=False)
    # The same in every run and release, wherever the row stands.
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.score = self.proposed
        ends = [self.subject or self.subject_label, self.object]
        if self.type in ("disjoint", "equivalent"):
            ends.sort()
        self.key = hashlib.blake2b(repr((self.type, ends)).encode(), digest_size=8).hexdigest()

    @property
    def is_decided(self) -> bool:
        return self.status in ("accepted", "rejected")
