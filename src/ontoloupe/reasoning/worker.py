"""The reasoner's process: it reads a call a line, as JSON, and answers each with a line."""

import json
import sys
import warnings
from functools import cached_property
from typing import Any

import rustdl


class Calls:
    def __init__(self, path: str) -> None:
        self._path = path

    @cached_property
    def _prepared(self) -> rustdl.PreparedOntology:
        return rustdl.prepare(self._path)

    def classify(self, seconds: float, quick: bool) -> dict[str, Any]:
        limit = max(1, int(1000 * seconds))
        found = rustdl.classify(
            self._path,
            per_pair_timeout_ms=limit // 20 + 1,
            global_timeout_ms=limit,
            saturation_only=quick,
        )
        unsatisfiable = set(found.unsatisfiable)
        names = [] if found.inconsistent else [c for c in found.classes if c not in unsatisfiable]
        return {
            "inconsistent": found.inconsistent,
            "complete": found.complete and not quick,
            "unsatisfiable": sorted(unsatisfiable),
            "subclasses": [
                (name, other)
                for name in names
                for other in (*found.direct_subsumers(name), *found.equivalent_classes(name))
                if other != name
            ],
        }

    def unsatisfiable(self, seconds: float, pair_seconds: float, quick: bool) -> dict[str, Any]:
        # Classifying is rustdl's only way to ask this under a time limit, and by far its fastest.
        found = rustdl.classify(
            self._path,
            per_pair_timeout_ms=max(1, int(1000 * pair_seconds)),
            global_timeout_ms=max(1, int(1000 * seconds)),
            saturation_only=quick,
        )
        return {
            "inconsistent": found.inconsistent,
            "complete": found.complete,
            "unsatisfiable": found.unsatisfiable,
        }

    def is_consistent(self) -> bool:
        return rustdl.is_consistent(self._path)

    def ignored(self) -> dict[str, int]:
        return rustdl.dropped_axioms(self._path)

    def justify(self, *question: str) -> list[str]:
        return self._prepared.justify(list(question))


def main() -> None:
    # The answers say whether they are complete.
    warnings.simplefilter("ignore")
    calls = Calls(sys.argv[1])
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        try:
            answer = {"value": getattr(calls, name)(*arguments)}
        except rustdl.RustdlError as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
