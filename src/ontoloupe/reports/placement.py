"""The page that `place --report` writes."""

from collections.abc import Sequence
from pathlib import Path

from ontoloupe import progress
from ontoloupe.alignment.paper.accuracy import Accuracy, Link, Unit, links, table_3
from ontoloupe.alignment.paper.method import PaperRun
from ontoloupe.alignment.paper.selection import own_classes
from ontoloupe.alignment.paper.statistics import table_2
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.mappings import CONFIDENT, Mapping
from ontoloupe.reports import placement_figures as figures
from ontoloupe.reports.page import Page

_UNITS: dict[Unit, str] = {"top": "top-level class", "domain": "domain class"}
_STATISTICS = {
    "mean_var": "Mean variance",
    "median_IQR": "Median interquartile range",
    "mean_Hnorm": "Mean normalised entropy",
    "mean_max": "Mean maximum",
}


def write_report(
    path: Path,
    domain: Content,
    top: Content,
    mappings: Sequence[Mapping],
    run: PaperRun | None,
    reference: Sequence[Mapping] | None,
) -> None:
    """`run` is None for a method other than the paper's, which has no vectors to show."""
    progress.report("Writing the report")
    found = links(domain, top, mappings)
    found.sort(key=lambda k: (k.mapping.decision != "accepted", -(k.mapping.confidence or 0)))
    placed = {link.lower: link for link in reversed(found)}
    lowers, uppers = len(own_classes(domain, top)), len(top.concepts)

    page = Page("Placement under a top-level ontology", figures.STYLE)
    page.paragraph(
        f"Domain classes: {lowers:,}. Top-level classes: {uppers:,}. Together: {lowers + uppers:,}. "
        f"Mappings: {len(found):,}. Classes placed: {len(placed):,}."
    )
    if run:
        settings = run.settings
        page.paragraph(
            f"The method of Khalov and Ataeva (2025), with the encoder {settings.encoder}"
            f"{' and GraphSAGE' if settings.graphsage else ''}: the best {settings.candidates} for "
            f"each top-level class, β = {settings.beta:g}, z ≥ {settings.z:g}, seed {settings.seed}. "
            "With every encoder measured, most links of this rule were wrong: review them first."
        )
    if reference is not None:
        # The method is judged on what it proposed, before anyone's corrections.
        _accuracy(page, domain, top, run.selection.mappings if run else mappings, reference)
    if run and lowers and uppers:
        _vectors(page, domain, top, run, placed)
        _similarities(page, table_2(domain, top, run))
    page.heading("The merged hierarchy")
    page.paragraph(
        "Each class appears once, and a placed class under its best mapping. No reasoner has "
        "checked this. By default a merge takes only the confirmed mappings and those with a "
        f"confidence of {CONFIDENT:g} or more."
    )
    page.markup(figures.KEY + figures.merged_tree(domain, top, placed))
    if run and run.selection.unmatched:
        page.heading("No match")
        page.paragraph(", ".join(top.concepts[n].label() for n in run.selection.unmatched))
    page.save(path)


def accuracy_columns(accuracy: Accuracy) -> dict[str, object]:
    def percent(share: float | None) -> str:
        return "–" if share is None else f"{100 * share:.1f}"

    return {
        "Top-1 accuracy (%)": percent(accuracy.top_1),
        "Top-3 inclusion (%)": percent(accuracy.top_3),
        "Matched classes": accuracy.matched,
        "Coverage (%)": percent(accuracy.coverage),
        "Links right (%)": percent(accuracy.precision),
    }


def _accuracy(
    page: Page,
    domain: Content,
    top: Content,
    mappings: Sequence[Mapping],
    reference: Sequence[Mapping],
) -> None:
    page.heading("Accuracy against the reference (Table 3)")
    results = {
        (name, "exact" if exact else "entailed"): table_3(
            domain, top, mappings, reference, by=by, exact=exact
        )
        for by, name in _UNITS.items()
        for exact in (True, False)
    }
    page.table(
        [
            {"For each": unit, "Agreement": agreement, **accuracy_columns(accuracy)}
            for (unit, agreement), accuracy in results.items()
        ]
    )
    first = next(iter(results.values()))
    page.paragraph(
        "The paper counts for each top-level class. Accuracy leaves out the classes with no match, "
        "and coverage is the share that have one. Matched classes counts links. An exact link names "
        "the reference's most specific class; an entailed one may name any class above it. "
        f"The reference can judge {first.judged:,} of the {first.matched:,} links."
    )


def _vectors(
    page: Page, domain: Content, top: Content, run: PaperRun, placed: dict[int, Link]
) -> None:
    page.heading("The embeddings, by PCA")
    page.paragraph(
        "The first principal component runs across and the second down. A line joins each placed "
        f"class to its top-level class. Point at a mark for its name. At most "
        f"{figures.MOST_POINTS:,} classes are drawn."
    )
    page.markup(figures.KEY + figures.scatter(domain, top, run, placed))
    if run.settings.graphsage:
        page.heading("GraphSAGE loss")
        if run.losses:
            curves = {name: list(enumerate(losses, 1)) for name, losses in run.losses.items()}
            page.plot("Epoch", "Loss", curves)
        else:
            page.paragraph("No two classes are linked, so GraphSAGE had nothing to learn from.")


def _similarities(page: Page, table: dict[str, float]) -> None:
    page.heading("The similarity matrix (Table 2)")
    refined = "ks_D" in table
    columns = (
        {"Before GraphSAGE": "{}_before", "After": "{}_after", "Change": "delta_{}"}
        if refined
        else {"Value": "{}_before"}
    )
    page.table(
        [
            {"Over the top-level classes": title}
            | {column: f"{table[key.format(name)]:.4g}" for column, key in columns.items()}
            for name, title in _STATISTICS.items()
        ]
    )
    if refined:
        page.paragraph(
            "Kolmogorov–Smirnov test of all cosines before against after: "
            f"D = {table['ks_D']:.4g}, p = {table['ks_p']:.3g}."
        )
