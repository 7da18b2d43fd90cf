from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import ontoloupe
from ontoloupe.cli.output import format_option, print_fields, print_rows, tell
from ontoloupe.cli.parameters import PATH, logics, source_argument


@click.command("embed")
@source_argument
@click.option(
    "--method", type=click.Choice(["walk", "alpha", "falcon", "random"]), help="Build one."
)
@click.option("--name", metavar="NAME", help="[default: the method's, or the file's]")
@click.option("--alpha", type=float, metavar="A", help="The decay with distance.  [default: 0.25]")
@click.option("--size", type=int, metavar="N", help="How many elements the domain has.")
@click.option(
    "--logic",
    metavar="L",
    shell_complete=logics,
    help="product, lukasiewicz or godel.  [default: product]",
)
@click.option("--seed", type=int, metavar="N", help="[default: 0]")
@click.option("--models", type=int, metavar="N", help="How many FALCON models.  [default: 1]")
@click.option("--steps", type=int, metavar="N", help="How long FALCON trains each.")
@click.option(
    "--from", "origin", type=PATH, metavar="FILE", help="Import .npz, CSV or TSV vectors."
)
@click.option(
    "--export", type=PATH, metavar="FILE", help="Write the vectors as .npz, .csv or .tsv."
)
@click.option("--remove", is_flag=True, help="Delete the embedding that --name names.")
@format_option
def command(
    source: str,
    method: str | None,
    name: str | None,
    logic: str | None,
    origin: Path | None,
    export: Path | None,
    remove: bool,
    style: str,
    **parameters: Any,
) -> None:
    """Build, import, export or list an ontology's embeddings."""
    if not method and any(value is not None for value in parameters.values()):
        raise click.UsageError("--alpha, --size, --seed, --models and --steps go with --method.")
    if sum(map(bool, [method, origin, remove])) > 1 or (remove and (export or not name)):
        raise click.UsageError("Give one of --method, --from, and --remove with --name.")
    ontology = ontoloupe.open(source)
    embeddings = ontology.embeddings
    if export:
        embeddings.check_export(export, [origin] if origin else [])
    if method:
        name = embeddings.build(method, name, logic=logic, **parameters).name
    elif origin:
        name = embeddings.import_file(origin, name, logic=logic).name
    if export:
        name = name or "walk"
        embeddings.export(name, export)
    if name and remove:
        embeddings.remove(name)
        tell(f"Removed {name}.")
    elif name:
        record = asdict(embeddings[name])
        print_fields(
            style,
            {**record, "parameters": None, **record["parameters"], "size": record["size"]},
            record,
        )
    else:
        listed = embeddings.all()
        print_rows(
            style, listed.columns, listed.records(), {"embeddings": [asdict(e) for e in listed]}
        )
