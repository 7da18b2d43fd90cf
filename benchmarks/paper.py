"""The FuzzyVis paper's tables and figures: `python -m benchmarks.paper FOLDER [PART]...`.

Each part is a report in a folder of its own. Those that train FALCON take most of the time.
"""

import gzip
import sys
from collections.abc import Iterator
from pathlib import Path

import ontoloupe
from benchmarks.harness import CORPUS, HPO, scratch

LOGICS = ["product", "lukasiewicz", "godel"]
TABLES = ["union", "intersection", "ablation", "subsumption"]
SIZES = [50, 100, 250, 500, 1000]
ALPHAS = [0, 0.1, 0.25, 0.5, 0.75, 0.9]
# The paper's defaults.
PAPER = {"alpha": {"alpha": 0.1, "size": 500}, "random": {"size": 500}, "falcon": {"size": 500}}

# Each part: its ontologies, its methods, and how it is evaluated.
PARTS = {
    "tables-2-3-alpha": ("po po-own ido", "alpha", {"logics": LOGICS}),
    "tables-2-3-falcon": ("po ido", "falcon", {"logics": LOGICS}),
    "table-4": ("po", "falcon", {"similarities": ["cosine", "euclidean", "dot"]}),
    "tables-5-6": ("ido po hpo", "random alpha", {}),
    "figures-1-3-alpha": ("ido po hpo", "alpha", {"sizes": [*SIZES, 3000, 10_000]}),
    "figures-1-3-falcon": ("ido po", "falcon", {"sizes": SIZES}),
    "figure-4": ("ido po hpo", "alpha", {"alphas": ALPHAS}),
    "figure-5": ("ido po", "falcon", {"scenarios": ["random_walk"]}),
    "figure-6": ("ido po hpo", "alpha", {"alphas": ALPHAS, "scenarios": ["random_walk"]}),
    "figure-7": ("ido po", "random", {"sizes": [10_000], "scenarios": ["subsumption"]}),
    "walk": ("hpo go po po-own", "walk", {"scenarios": [*TABLES, "hidden_parent"]}),
}


def own_terms_of_po(folder: Path) -> Path:
    """PO without the parents that it takes from other ontologies."""
    lines = gzip.decompress((CORPUS / "ontologies/po/po.obo.gz").read_bytes()).decode().splitlines()
    kept = [
        line
        for line in lines
        if line.startswith("is_a: PO:")
        or not line.startswith("is_a: ")
        or ":" not in line.split()[1]
    ]
    path = folder / "po-own.obo"
    path.write_text("\n".join(line for line in kept if not line.startswith("import:")), "utf-8")
    return path


def run(part: str, files: dict[str, Path], out: Path) -> Iterator[str]:
    names, methods, options = PARTS[part]
    for name in names.split():
        ontology = ontoloupe.open(files[name])
        built = [embedding.name for embedding in ontology.embeddings.all()]
        for method in set(methods.split()) - set(built):
            ontology.embeddings.build(method, logic="lukasiewicz", **PAPER[method])
        result = ontology.evaluate(*methods.split(), **{"scenarios": TABLES, **options})
        result.write_report(out / part / name)
        yield f"\n{part}, {name}: {result.structures}\n{result!r}"


if __name__ == "__main__":
    with scratch() as folder:
        files = {
            "ido": CORPUS / "ontologies/ido/ido-core-2020.owl.gz",
            "po": CORPUS / "ontologies/po/po.obo.gz",
            "po-own": own_terms_of_po(folder),
            "go": CORPUS / "ontologies/go/go.obo.gz",
            "hpo": HPO,
        }
        for part in sys.argv[2:] or PARTS:
            for text in run(part, files, Path(sys.argv[1])):
                print(text, flush=True)
