"""Evaluating embeddings, over seeds and sweeps."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from msgspec import convert
from msgspec.structs import replace

from ontoloupe.api.table import Record, Table
from ontoloupe.errors import OptionError
from ontoloupe.formats import File
from ontoloupe.fuzzy.evaluation import SAMPLES, Evaluator, Metrics, troubling_structures
from ontoloupe.fuzzy.hidden_parent import hidden_parent
from ontoloupe.fuzzy.interpretation import Interpretation, similarity_named
from ontoloupe.fuzzy.logics import logic_named
from ontoloupe.fuzzy.methods import Parameters, build, interpret, parameters_for, takes
from ontoloupe.fuzzy.ranking import best
from ontoloupe.ontology.content import Content

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology

SCENARIOS = ("union", "intersection", "ablation", "subsumption", "random_walk", "hidden_parent")
_TIMED_COUNTS = (1, 10, 100, 1000)
_TIMED_QUERIES = 30
# These are quick enough to be built again for each seed, and for each hidden parent test.
_QUICK = ("walk", "alpha", "random")


@dataclass(frozen=True)
class Plan:
    """Each list is a sweep. An empty one leaves the embedding's own value."""

    sizes: Sequence[int] = ()
    alphas: Sequence[float] = ()
    logics: Sequence[str] = ()
    similarities: Sequence[str] = ()
    scenarios: Sequence[str] = ()
    seeds: int = 3
    samples: int = SAMPLES
    k: int = 10

    def __post_init__(self) -> None:
        if min(self.seeds, self.samples, self.k) < 1:
            raise OptionError("seeds, samples and k must each be at least 1.")
        if unknown := set(self.scenarios) - set(SCENARIOS):
            raise OptionError(
                f"There is no scenario {min(unknown)!r}. Choose from {', '.join(SCENARIOS)}."
            )


@dataclass(frozen=True)
class Measure:
    """`value` is the mean over the seeds, and `spread` their standard deviation."""

    embedding: str
    scenario: str
    metric: str
    value: float
    spread: float
    logic: str
    similarity: str
    size: int | None
    alpha: float | None


class Evaluation(Table[Measure]):
    """`timings` holds a search's median time against k; `structures` the paper's Table 5."""

    columns = tuple(Measure.__annotations__)

    def __init__(
        self, title: str, measures: list[Measure], timings: list[Record], structures: Record
    ) -> None:
        super().__init__(measures)
        self.title = title
        self.timings = timings
        self.structures = structures

    def record(self) -> Record:
        return {"results": self.records(), "timings": self.timings, "structures": self.structures}

    def write_report(self, folder: File) -> Path:
        """Write the tables and plots as one page, `index.html`."""
        from ontoloupe.reports.evaluation import write_evaluation

        return write_evaluation(
            Path(folder), self.title, self.records(), self.timings, self.structures
        )


def evaluate(ontology: "Ontology", names: Sequence[str], plan: Plan) -> Evaluation:
    trials = [trial for name in names for trial in _trials(ontology, name, plan)]
    measures: list[Measure] = []
    timings: list[Record] = []
    # Each is dropped once it is done, and its vectors with it.
    while trials:
        trial = trials.pop(0)
        measures += trial.measures()
        if all(timing["embedding"] != trial.name for timing in timings):
            timings += trial.timings()
    title = ", ".join(filter(None, [ontology.name, ontology.info.version]))
    return Evaluation(title, measures, timings, troubling_structures(ontology.index.hierarchy))


def _trials(ontology: "Ontology", name: str, plan: Plan) -> Iterator["_Trial"]:
    """A method's name stands for its default parameters, unless an embedding has that name."""
    is_method = name in _QUICK and name not in [e.name for e in ontology.embeddings.all()]
    stored = None if is_method else convert(ontology.embeddings[name].parameters, Parameters)
    base = stored or parameters_for(name)
    sizes = plan.sizes if plan.sizes and takes(base.method, "size") else [base.size]
    alphas = plan.alphas if plan.alphas and takes(base.method, "alpha") else [base.alpha]
    for size, alpha, logic in product(sizes, alphas, plan.logics or [base.logic]):
        parameters = replace(base, size=size, alpha=alpha, logic=logic_named(logic).name)
        if base.method != "imported":
            parameters_for(base.method, size=size, alpha=alpha)
        yield _Trial(ontology, name, parameters, stored, plan)


class _Trial:
    """One embedding with one choice of parameters."""

    def __init__(
        self,
        ontology: "Ontology",
        name: str,
        parameters: Parameters,
        stored: Parameters | None,
        plan: Plan,
    ) -> None:
        self.name = name
        self._ontology = ontology
        self._parameters = parameters
        self._stored = stored
        self._plan = plan
        self._similarities = {
            s.lower(): similarity_named(s) for s in plan.similarities or ["cosine"]
        }
        self._built: tuple[Parameters, Interpretation] | None = None

    def measures(self) -> list[Measure]:
        parameters, plan = self._parameters, self._plan
        scenarios = plan.scenarios or SCENARIOS[: None if parameters.method in _QUICK else -1]
        values: defaultdict[tuple[str, str, str], list[float]] = defaultdict(list)
        for seed, similarity, scenario in product(range(plan.seeds), self._similarities, scenarios):
            for metric, value in self._run(scenario, similarity, seed).items():
                values[similarity, scenario, metric].append(value)
        return [
            Measure(
                *(
                    self.name,
                    scenario,
                    metric,
                    float(np.mean(found)),
                    round(float(np.std(found)), 12),
                ),
                *(parameters.logic, similarity, parameters.size, parameters.alpha),
            )
            for (similarity, scenario, metric), found in values.items()
        ]

    def timings(self) -> list[Record]:
        hierarchy = self._ontology.index.hierarchy
        evaluator = self._evaluator(
            self._interpretation(self._seeded(self._plan.seeds - 1)), "cosine"
        )
        pairs = np.random.default_rng(0).integers(len(hierarchy), size=(_TIMED_QUERIES, 2)).tolist()

        def milliseconds(one: int, other: int, k: int) -> float:
            start = time.perf_counter()
            best(evaluator.both(one, other).astype(np.float32), k)
            return 1e3 * (time.perf_counter() - start)

        return [
            {
                "embedding": self.name,
                "k": k,
                "ms": float(np.median([milliseconds(a, b, k) for a, b in pairs])),
            }
            for k in _TIMED_COUNTS
        ]

    def _run(self, scenario: str, similarity: str, seed: int) -> Metrics:
        parameters, rng = self._seeded(seed), np.random.default_rng(seed)
        if scenario != "hidden_parent":
            evaluator = self._evaluator(self._interpretation(parameters), similarity)
            metrics: Metrics = getattr(evaluator, scenario)(rng)
            return metrics
        if parameters.method == "imported":
            return {}

        def rebuilt(content: Content) -> Evaluator:
            with tempfile.TemporaryDirectory() as scratch:
                built = build(
                    parameters, content.hierarchy, lambda: content, Path(scratch, "checkpoint")
                )
            interpretation = interpret(
                parameters, built.arrays, content.hierarchy, content.relations
            )
            return self._evaluator(interpretation, similarity, content)

        return hidden_parent(self._ontology.index.content(), rebuilt, self._plan.k, rng)

    def _seeded(self, seed: int) -> Parameters:
        parameters = self._parameters
        is_drawn = parameters.method in _QUICK and parameters.seed is not None
        return replace(parameters, seed=(parameters.seed or 0) + seed) if is_drawn else parameters

    def _interpretation(self, parameters: Parameters) -> Interpretation:
        index, embeddings = self._ontology.index, self._ontology.embeddings
        # Only α-embeddings and FALCON are built differently under another logic.
        logic = (
            self._stored.logic
            if self._stored and parameters.method not in ("alpha", "falcon")
            else parameters.logic
        )
        if replace(parameters, logic=logic) == self._stored:
            interpretation, notices = embeddings.interpretation(self.name)
            if not notices or parameters.method not in _QUICK:
                return interpretation
        if self._built is None or self._built[0] != parameters:
            arrays = embeddings.make(parameters).arrays
            self._built = (
                parameters,
                interpret(parameters, arrays, index.hierarchy, index.relations),
            )
        return self._built[1]

    def _evaluator(
        self, interpretation: Interpretation, similarity: str, content: Content | None = None
    ) -> Evaluator:
        return Evaluator(
            content.hierarchy if content else self._ontology.index.hierarchy,
            interpretation,
            logic_named(self._parameters.logic),
            similarity_named(similarity),
            self._plan.k,
            self._plan.samples,
        )
