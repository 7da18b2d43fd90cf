"""The report of an evaluation."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ontoloupe.reports.page import Curves, Page

Result = dict[str, Any]

_SETTINGS = ("embedding", "logic", "similarity", "size", "alpha")


def write_evaluation(
    folder: Path, title: str, results: list[Result], timings: list[Result], structures: Result
) -> Path:
    page = Page(f"Evaluation on {title}")
    walks = [result for result in results if result["scenario"] == "random_walk"]
    ranked = [result for result in results if result["scenario"] != "random_walk"]
    page.heading("Scenarios")
    page.paragraph("Each figure is the mean over the seeds, with their standard deviation.")
    page.table(_by_setting(ranked))
    for setting in ("size", "alpha"):
        _plot_sweep(page, ranked, setting)
    if walks:
        page.heading("Similarity against distance")
        steps = [{**r, "distance": int(r["metric"].partition("@")[2])} for r in walks]
        page.plot("Distance", "Similarity", _curves(steps, "distance"))
        page.table(
            _by_setting({**step, "scenario": "", "metric": step["distance"]} for step in steps)
        )
    page.heading("Search time against k")
    page.plot(
        "k",
        "Milliseconds",
        _curves([{**t, "value": t["ms"]} for t in timings], "k"),
        logarithmic=True,
    )
    page.table([{**timing, "ms": f"{timing['ms']:.2f}"} for timing in timings])
    page.heading("Structures that give two concepts one α-embedding")
    page.table([{name.replace("_", " "): count for name, count in structures.items()}])
    return page.write(folder)


def _by_setting(results: Iterable[Result]) -> list[Result]:
    rows: dict[tuple[object, ...], Result] = {}
    for result in results:
        setting = {name: result[name] for name in _SETTINGS}
        column = f"{result['scenario'].replace('_', ' ')} {result['metric']}".strip()
        row = rows.setdefault(tuple(setting.values()), setting)
        row[column] = f"{result['value']:.3f}\u00a0±\u00a0{result['spread']:.3f}"
    return list(rows.values())


def _plot_sweep(page: Page, results: list[Result], setting: str) -> None:
    by_measure: defaultdict[str, list[Result]] = defaultdict(list)
    for result in results:
        if result[setting] is not None and result["scenario"] != "subsumption":
            by_measure[f"{result['scenario'].replace('_', ' ')}, {result['metric']}"].append(result)
    plots = {
        measure: swept
        for measure, found in by_measure.items()
        if (swept := {name: c for name, c in _curves(found, setting).items() if len(c) > 1})
    }
    if plots:
        page.heading(f"Against {setting}")
    for measure, curves in plots.items():
        page.plot(setting, measure, curves, logarithmic=setting == "size")


def _curves(results: list[Result], x: str) -> Curves:
    """A curve for each combination of the other settings, named by those that differ."""
    varied = [s for s in _SETTINGS[1:] if s != x and len({r.get(s) for r in results} - {None}) > 1]
    curves: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for result in results:
        parts = [
            f"{setting} {result[setting]}" for setting in varied if result[setting] is not None
        ]
        curves[", ".join([result["embedding"], *parts])].append((result[x], result["value"]))
    return curves
