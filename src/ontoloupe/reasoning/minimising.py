"""QuickXplain (Junker, 2004)."""

from collections.abc import Callable, Sequence

Test = Callable[[list[int]], bool]


def least_conflict(fixed: Sequence[int], suspects: Sequence[int], fails: Test) -> list[int]:
    """Suspects that fail together with `fixed`, as all do, and of which none can be spared.

    Earlier suspects are preferred. A test that misses some failures gives a conflict all the same,
    if not a least one.
    """

    def search(base: list[int], has_grown: bool, rest: list[int]) -> list[int]:
        if not rest or (has_grown and fails(base)):
            return []
        if len(rest) == 1:
            return rest
        first, second = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        later = search(base + first, True, second)
        return search(base + later, bool(later), first) + later

    return search(list(fixed), True, list(suspects))
