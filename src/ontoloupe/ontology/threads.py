"""Array work on two cores. NumPy and SciPy release the interpreter's lock while they compute."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ontoloupe import progress

Part = TypeVar("Part")
Result = TypeVar("Result")

# Each holds a part in memory, and more would mostly wait for the lock.
_THREADS = 2


def in_threads(work: Callable[[Part], Result], parts: Iterable[Part], step: str) -> list[Result]:
    """The results in order. `work` must change nothing that it shares."""
    listed = list(parts)
    progress.report(step, 0)
    if len(listed) < 2:
        return [work(part) for part in listed]
    pool, results = ThreadPoolExecutor(_THREADS), []
    try:
        for result in pool.map(work, listed):
            results.append(result)
            progress.report(step, len(results) / len(listed))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
