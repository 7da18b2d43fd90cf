"""Merges Anatomy and the Conference pairs, and has HermiT look for unsatisfiable classes.

Usage: python -m benchmarks.merging [anatomy] [references] [matcher]
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import ontoloupe
from benchmarks.harness import CORPUS, scratch
from ontoloupe.alignment.matching.matcher import match
from ontoloupe.api.merging import merge
from ontoloupe.formats.mapping_files import read_mappings
from ontoloupe.ontology.mappings import Mapping
from tests.reasoning.hermit import unsatisfiable

ALIGNMENT = CORPUS / "alignment"
Task = tuple[str, Path, Path, list[Mapping]]


def matched(source: Path, target: Path) -> list[Mapping]:
    sides = [ontoloupe.open(path).index.side() for path in (source, target)]
    return match(*sides, encoder=None).mappings


def tasks(group: str) -> Iterator[Task]:
    if group == "anatomy":
        folder = ALIGNMENT / "anatomy"
        pair = folder / "mouse.owl.gz", folder / "human.owl.gz"
        yield "matcher", *pair, matched(*pair)
        for path in (folder / "reference.rdf.gz", folder / "systems" / "matcha-2023.rdf.gz"):
            yield path.name.partition(".")[0], *pair, read_mappings(path)
        return
    folder = ALIGNMENT / "conference"
    for source, target in combinations(sorted(folder.glob("*.owl")), 2):
        name = f"{source.stem}-{target.stem}"
        if group == "matcher":
            yield name, source, target, matched(source, target)
        else:
            yield name, source, target, read_mappings(folder / "reference" / f"{name}.rdf")


def by_hermit(path: Path) -> str:
    try:
        return str(len(unsatisfiable(path, seconds=120)))
    except subprocess.TimeoutExpired:
        return "no answer"


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def main() -> None:
    with scratch() as folder:
        output = folder / "merged.owl"
        for group in sys.argv[1:] or ("anatomy", "references", "matcher"):
            for name, source, target, mappings in tasks(group):
                sides = ontoloupe.open(source), ontoloupe.open(target)
                start = cpu_seconds()
                result = merge(*sides, mappings, output, min_confidence=0)
                spent, counts = cpu_seconds() - start, result.counts
                print(
                    f"{group} {name}: {counts['added']} added, {counts['left out']} left out, "
                    f"{'unchecked, ' if result.unchecked else ''}{spent:.1f} CPU s; "
                    f"unsatisfiable by HermiT: {by_hermit(output)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
