from pathlib import Path
from typing import Any

import click

import ontoloupe
from ontoloupe.cli.output import (
    format_option,
    language_option,
    output_option,
    print_rows,
    tell,
    time_limit_option,
)
from ontoloupe.cli.parameters import PATH, source_argument
from ontoloupe.formats.output import check_output
from ontoloupe.ontology.limits import QUICK_REASONING_SECONDS

_TYPES = ["subclass", "disjoint", "equivalent"]
# A terminal has no room for the rest, which the other formats give.
_SCORE_COLUMNS = [
    "subject",
    "type",
    "object",
    "logic",
    "ari",
    "predicted",
    "score",
    "basis",
    "examples",
]

instances_option = click.option(
    "--instances", type=PATH, metavar="FILE", help="RDF, or a table of individual and class."
)


@click.group("axioms")
def command() -> None:
    """Score, suggest and audit class axioms."""


@command.command("sample")
@source_argument
@click.option("--type", "kind", type=click.Choice(_TYPES), required=True)
@click.option("--size", default=600, show_default=True, help="The most axioms, half of them true.")
@click.option(
    "--negatives", type=click.Choice(["random", "opposite"]), default="random", show_default=True
)
@click.option("--seed", default=0, show_default=True)
@output_option("A .csv or .tsv file.", required=True)
def sample(source: str, kind: str, output: Path, **options: Any) -> None:
    """Write a balanced set of axioms that hold and that do not."""
    ontology = ontoloupe.open(source)
    check_output(output, ontology.sources)
    axioms = ontology.axioms.sample(kind, **options)
    axioms.write(output)
    tell(f"Wrote {len(axioms):,} axioms to {output}.")


@command.command("train")
@source_argument
@click.argument("scored", type=PATH)
@click.option("--method", type=click.Choice(["auto", "paper"]), default="auto", show_default=True)
@click.option(
    "--learner", type=click.Choice(["forest", "knn"]), default="forest", show_default=True
)
@click.option(
    "--task",
    type=click.Choice(["regression", "classification"]),
    default="regression",
    show_default=True,
)
@click.option(
    "--dimensions", default=0.4, show_default=True, help="The share that the paper's method keeps."
)
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, show_default=True, metavar="N")
@output_option("The model.", required=True)
@format_option
def train(source: str, scored: Path, output: Path, style: str, **options: Any) -> None:
    """Learn to predict scores, and print the cross-validated error."""
    ontology = ontoloupe.open(source)
    check_output(output, [scored, *ontology.sources])
    model = ontology.axioms.train(scored, **options)
    model.save(output)
    print_rows(style, model.columns, model.records(), model.record())


@command.command("score")
@source_argument
@click.argument("candidates", type=PATH)
@click.option("--model", type=PATH, metavar="MODEL", help="From 'axioms train'.")
@instances_option
@time_limit_option(QUICK_REASONING_SECONDS)
@output_option("Write a .csv or .tsv file instead.")
@format_option
def score(source: str, candidates: Path, output: Path | None, style: str, **options: Any) -> None:
    """Say how far to believe each candidate axiom, and why."""
    ontology = ontoloupe.open(source)
    if output:
        inputs = [candidates, options["model"], options["instances"], *ontology.sources]
        check_output(output, filter(None, inputs))
    scores = ontology.axioms.score(candidates, **options)
    if output:
        return scores.write(output)
    columns = _SCORE_COLUMNS if style == "table" else scores.columns
    return print_rows(style, columns, scores.records(), scores.record())


@command.command("suggest")
@source_argument
@click.option("--type", type=click.Choice([*_TYPES, "all"]), default="subclass", show_default=True)
@click.option("--concept", "concepts", multiple=True, metavar="ID", help="Only for these concepts.")
@click.option("--label", metavar="TEXT", help="Suggest parents for a new term of this name.")
@click.option("--definition", metavar="TEXT", default="", help="The new term's definition.")
@click.option(
    "-k", type=click.IntRange(min=1), help="How many.  [default: 10 a concept, or 100 in all]"
)
@click.option("--imported", is_flag=True, help="For imported concepts too.")
@output_option("Write a table, a ROBOT template (.robot.tsv) or OWL (.owl, .ttl, .ofn).")
@click.option(
    "--as", "form", type=click.Choice(["table", "robot", "owl"]), help="Whatever its name."
)
@time_limit_option(QUICK_REASONING_SECONDS)
@language_option
@format_option
def suggest(
    source: str,
    concepts: tuple[str, ...],
    label: str | None,
    definition: str,
    output: Path | None,
    form: Any,
    language: str,
    style: str,
    **options: Any,
) -> None:
    """Propose missing parents, duplicates (equivalent) or disjointness."""
    if (label is not None and concepts) or (definition and label is None):
        raise click.UsageError("Give --concept, or --label with any --definition.")
    ontology = ontoloupe.open(source, language=language)
    if output:
        check_output(output, ontology.sources)
    if label is None:
        found = ontology.axioms.suggest(*concepts, **options)
    else:
        found = ontology.axioms.suggest_for_new(label, definition, options["k"] or 10)
    if output:
        found.write(output, form)
        tell(f"Wrote {len(found):,} suggestions to {output}.")
    if not output or style != "table":
        print_rows(style, found.columns, found.records(), found.record())


@command.command("audit")
@source_argument
@instances_option
@click.option(
    "-k", default=50, show_default=True, help="How many odd edges, and how many odd types."
)
@time_limit_option()
@language_option
@format_option
def audit(source: str, language: str, style: str, **options: Any) -> None:
    """Rank what looks wrong. Exits with 1 only on a logical conflict."""
    found = ontoloupe.open(source, language=language).axioms.audit(**options)
    print_rows(style, found.columns, found.records(), found.record())
    if found.unfinished:
        tell(f"Warning: There may be more conflicts. {found.unfinished}")
    raise SystemExit(1 if found.has_conflict else 3 if found.unfinished else 0)
