"""The sizes and times past which input is refused."""

import shutil
from pathlib import Path

from ontoloupe.errors import LimitError

MAX_UNPACKED_BYTES = 4 * 2**30
MAX_CONCEPTS = 5_000_000
MAX_NESTING = 200
# Pairs of a concept and one of its ancestors. ChEBI, the densest ontology seen, has 5 million.
MAX_CLOSURE = 150_000_000
# Defaults only. The shorter is for work that has an answer without the reasoner too.
REASONING_SECONDS = 120.0
QUICK_REASONING_SECONDS = 20.0


def check_room(needed: int, work: str, folder: Path | None = None, advice: str = "") -> None:
    """Refuse work that needs more bytes than are free in memory, or on the disk of `folder`."""
    import psutil

    room = {"memory": psutil.virtual_memory().available}
    if folder:
        room["disk"] = shutil.disk_usage(folder).free
    for what, free in room.items():
        if needed > free:
            raise LimitError(
                f"{work} would take about {needed / 1e9:,.1f} GB of {what}, "
                f"and {free / 1e9:,.1f} GB is free. {advice}".rstrip()
            )


def check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(f"an expression is nested more than {MAX_NESTING} levels deep")
