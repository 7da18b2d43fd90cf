"""`add` on large and oddly shaped ontologies: `python -m benchmarks.scale`."""

import gzip
import sys
import time
from collections.abc import Iterable
from pathlib import Path

import ontoloupe
from benchmarks.harness import CORPUS, HPO, run_measured, scratch


def generated(path: Path, parents: Iterable[int]) -> Path:
    """An ontology in which term n + 1 has the nth of these parents."""
    stanzas = [
        f"[Term]\nid: T:{n}\nname: term {n}\nis_a: T:{up}\n" for n, up in enumerate(parents, 1)
    ]
    path.write_text("\n".join(["[Term]\nid: T:0\nname: top\n", *stanzas]))
    return path


def measure(path: Path) -> None:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        size = file.seek(0, 2) / 1e6
    start = time.perf_counter()
    peak = run_measured([sys.executable, "-m", "ontoloupe", "add", str(path)])
    taken = time.perf_counter() - start
    classes = len(ontoloupe.open(path))
    print(f"{path.name}: {size:.0f} MB, {classes:,} classes, {taken:.1f} s, peak {peak:,.0f} MB")


if __name__ == "__main__":
    with scratch() as folder:
        measure(HPO)
        for name in ("go/go", "large/chebi-2013", "large/chebi-isa.derived", "large/gno"):
            measure(CORPUS / f"ontologies/{name}.obo.gz")
        measure(generated(folder / "fan.obo", [0] * 100_000))
        measure(generated(folder / "chain.obo", range(1500)))
