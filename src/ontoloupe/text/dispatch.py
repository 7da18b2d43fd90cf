"""Sending many requests: several at once, within a budget, and again where that may help."""

import math
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread

from ontoloupe import progress
from ontoloupe.errors import DownloadError, LimitError
from ontoloupe.text.transport import Fault, Transport

Body = dict[str, object]

ATTEMPTS = 4
_BACKOFF = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# The seconds after each failure in a row, unless the server names them. One more ends the run.
PAUSES: dict[str, tuple[float, ...]] = {
    "passing": _BACKOFF,
    "unreachable": _BACKOFF,
    "limited": (1.0, 2.0, 4.0, 8.0, 15.0, *[30.0] * 6),
    "rejected": (0.0,) * 7,
    "malformed": (0.0,) * 19,
}
LONGEST_WAIT_SECONDS = 600.0
_TICK_SECONDS = 0.1
# Not every server or model takes these.
_OPTIONAL = {"max_tokens", "response_format"}


@dataclass
class Budget:
    """Counts every request, retries included."""

    limit: int
    spent: int = 0

    def require(self, requests: int) -> None:
        if requests > self.limit - self.spent:
            left = f", of which {self.spent:,} are spent" if self.spent else ""
            raise LimitError(
                f"This needs at least {requests:,} requests, and the budget is {self.limit:,}{left}. "
                "Raise the budget or ask for less."
            )


class Dispatch:
    """One run. Threads only post; the caller's thread decides, stores and reports.

    So a cancelled run sends nothing more, and need not wait for the requests under way.
    """

    def __init__(
        self, transport: Transport, route: str, budget: Budget, concurrency: int, step: str
    ) -> None:
        self._transport = transport
        self._route = route
        self._budget = budget
        self._concurrency = concurrency
        self._step = step
        # The first request goes alone, so that a wrong key or model costs only one.
        self._width = 1
        self._waiting: deque[int] = deque()
        self._under_way: dict[int, float] = {}
        self._outcomes: SimpleQueue[tuple[int, bytes | Fault]] = SimpleQueue()
        self._attempts: Counter[int] = Counter()
        self._has_answered = False
        self._unknown: set[str] = set()
        self._in_a_row: Counter[str] = Counter()
        self._failed_at = self._resume_at = -math.inf
        self._last_fault: Fault | None = None

    def run(
        self, bodies: Sequence[Body], accept: Callable[[int, bytes], Fault | None]
    ) -> Fault | None:
        """Give each reply to `accept`, with its request's number, and return the last fault."""
        self._waiting.extend(range(len(bodies)))
        while self._waiting or self._under_way:
            pause = self._resume_at - time.monotonic()
            step = f"{self._step} (waiting {pause:.0f} s)" if pause > 1 else self._step
            progress.report(step, 1 - (len(self._waiting) + len(self._under_way)) / len(bodies))
            while self._may_send() and pause <= 0:
                number = self._waiting.popleft()
                self._send(
                    number, {k: v for k, v in bodies[number].items() if k not in self._unknown}
                )
            try:
                number, outcome = self._outcomes.get(timeout=_TICK_SECONDS)
            except Empty:
                continue
            sent_at = self._under_way.pop(number)
            fault = outcome if isinstance(outcome, Fault) else accept(number, outcome)
            if fault is None:
                self._has_answered = True
                self._in_a_row.clear()
                self._width = min(self._width + 1, self._concurrency)
            elif fault.kind == "rejected" and self._gives_up_parameters(bodies[number], fault):
                self._waiting.appendleft(number)
            else:
                self._recover(number, fault, sent_at)
        progress.report(self._step, 1.0)
        return self._last_fault

    def error(self, cause: str) -> DownloadError:
        return DownloadError(f"Cannot use {self._transport.address}: {cause}.")

    def _may_send(self) -> bool:
        if self._budget.spent < self._budget.limit:
            return bool(self._waiting) and len(self._under_way) < self._width
        if self._under_way:
            # They are paid for, so their replies are still collected.
            return False
        raise LimitError(
            f"Retries used up the budget of {self._budget.limit:,} requests, with "
            f"{len(self._waiting):,} still to be answered. Run it again to go on."
        )

    def _send(self, number: int, body: Body) -> None:
        def post() -> None:
            outcome: bytes | Fault = Fault("fatal", "the request could not be made")
            try:
                outcome = self._transport.post(self._route, body)
            finally:
                self._outcomes.put((number, outcome))

        self._budget.spent += 1
        self._under_way[number] = time.monotonic()
        # Unlike an executor's workers, a daemon does not hold up the exit after Ctrl-C.
        Thread(target=post, daemon=True).start()

    def _gives_up_parameters(self, body: Body, fault: Fault) -> bool:
        """Leave out the optional parameters that the server objects to, or all if it names none."""
        sent = set() if self._has_answered else (_OPTIONAL & body.keys()) - self._unknown
        self._unknown |= {name for name in sent if name in fault.cause} or sent
        return bool(sent)

    def _recover(self, number: int, fault: Fault, sent_at: float) -> None:
        if fault.kind == "fatal" or (fault.kind == "unreachable" and not self._has_answered):
            raise self.error(fault.cause)
        if fault.wait and fault.wait > LONGEST_WAIT_SECONDS:
            raise self.error(f"{fault.cause}, and asks to wait {fault.wait:,.0f} s")
        self._last_fault = fault
        self._attempts[number] += fault.kind != "limited"
        if fault.kind != "rejected" and self._attempts[number] < ATTEMPTS:
            self._waiting.appendleft(number)

        now, pause = time.monotonic(), 0.0
        # Requests that were under way together fail together, and count as one failure.
        if sent_at >= self._failed_at:
            self._failed_at = now
            self._in_a_row[fault.kind] += 1
            failures = self._in_a_row[fault.kind]
            if failures > len(PAUSES[fault.kind]):
                raise self.error(f"{fault.cause}, {failures} times in a row")
            if pause := PAUSES[fault.kind][failures - 1]:
                self._width = max(self._width // 2, 1)
        self._resume_at = max(self._resume_at, now + (pause if fault.wait is None else fault.wait))
