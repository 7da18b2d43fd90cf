"""What the benchmarks share: their inputs, a clock, and one way to print a comparison."""

import gzip
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import ontoloupe

CORPUS = Path(os.environ.get("ONTOLOUPE_CORPUS", Path(__file__).parents[2] / "shared" / "data"))
HPO = ontoloupe.demo_file()


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder, which also holds the library for this process and its children."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ONTOLOUPE_HOME"] = str(Path(folder, "library"))
        yield Path(folder)


def unpacked(name: str, folder: Path) -> Path:
    """A gzipped file of the corpus, unpacked so that every peer can read it."""
    target = folder / Path(name).stem
    with gzip.open(CORPUS / name) as source, target.open("wb") as out:
        shutil.copyfileobj(source, out)
    return target


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(
    ours: Callable[[], object], peer: Callable[[], object], rounds: int = 5
) -> tuple[float, float]:
    """The median time of each, taken in turns so that both meet the same noise."""
    times = [(seconds(ours), seconds(peer)) for _ in range(rounds)]
    return statistics.median(t[0] for t in times), statistics.median(t[1] for t in times)


def compare(what: str, ours: float, peer_name: str, peer: float) -> None:
    print(
        f"{what}: {ours * 1e3:,.2f} ms; {peer_name}: {peer * 1e3:,.2f} ms; "
        f"{peer / ours:.2f} times as fast",
        flush=True,
    )


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} CPU s, {self.megabytes:,.0f} MB"


def cost_of(command: list[str]) -> Cost:
    """Run a command. Its status may be 1 or 3, which are answers too."""
    # A child inherits its parent's peak, so a small process in between does the measuring.
    measure = (
        "import resource, subprocess, sys, time;"
        "start = time.perf_counter();"
        "ended = subprocess.run(sys.argv[1:], capture_output=True);"
        "assert ended.returncode in (0, 1, 3) and b'Traceback' not in ended.stderr, ended.stderr;"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    printed = subprocess.check_output([sys.executable, "-S", "-c", measure, *command])
    taken, cpu, peak = map(float, printed.split())
    return Cost(taken, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))
