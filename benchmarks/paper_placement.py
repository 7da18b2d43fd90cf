"""Tables 2 and 3 of Khalov and Ataeva (2025), on the example and on real placement tasks.

    python -m benchmarks.paper_placement [TASK...] [--encoders NAME...] [--endpoint URL --model M]

BERT, plain and fine-tuned, is slow without a GPU, so by default it runs only on the example and the
two smallest tasks. Fine-tuning is brief, and reads only the domain ontology's own definitions.
"""

import argparse
import warnings
from functools import cache
from pathlib import Path

import numpy as np

import ontoloupe
from benchmarks.harness import scratch
from benchmarks.placement import CORPUS, GROUPS, TOPS, content, tested
from ontoloupe.alignment.paper.accuracy import table_3
from ontoloupe.alignment.paper.method import Settings, place_by_paper
from ontoloupe.alignment.paper.statistics import table_2
from ontoloupe.api.fine_tuning import fine_tune
from ontoloupe.formats.mapping_files import read_mappings
from ontoloupe.formats.tables import plain_table
from ontoloupe.ontology.mappings import SUBCLASS, Mapping
from ontoloupe.reports.placement import accuracy_columns
from ontoloupe.text.endpoint import Endpoint
from ontoloupe.text.sentences import sentence_model
from ontoloupe.text.transformer import TransformerModel

EXAMPLES = Path(__file__).parents[1] / "examples"
TOP_OF = {name: top for top, names in GROUPS.items() for name in names}
SMALL = ["example", "iao", "iof"]
WITHOUT_TEXT = ["random", "node2vec", "rdf2vec"]
QUICK = [*WITHOUT_TEXT, "minilm"]
MODELS = {"bert": "google-bert/bert-base-uncased"}
TUNED = "-tuned"
TUNING_STEPS = 20


def load(task):
    """The domain's file, its content, the top level's, and the reference."""
    if task == "example":
        file, top = EXAMPLES / "itsm.ttl", content(f"alignment/top-level/{TOPS['dolce']}")
        reference = read_mappings(EXAMPLES / "itsm-placements.tsv")
        return file, ontoloupe.open(file).index.content(), top, reference
    real = tested(task, TOP_OF[task])
    reference = [Mapping(c, SUBCLASS, t) for c, tops in real.answers.items() for t in tops]
    file = next((CORPUS / "alignment/placement" / task).glob("cut.ttl*"))
    return file, real.domain, real.top, reference


def text_encoder(name, file, folder, options):
    """It encodes the classes once, for the runs with and without GraphSAGE."""
    if name in WITHOUT_TEXT:
        return None
    base = name.removesuffix(TUNED)
    base = MODELS.get(base, base)
    if name == "endpoint":
        encode = Endpoint(options.endpoint, options.model).embed
    elif name == "minilm":
        encode = sentence_model()
    elif name.endswith(TUNED):
        training = fine_tune(file, folder, encoder=base, max_steps=TUNING_STEPS)
        print(f"{name}: {training}", flush=True)
        encode = TransformerModel(str(folder))
    else:
        encode = TransformerModel(base)
    once = cache(encode)
    return lambda texts: once(tuple(texts))


def measure(task, folder, options):
    """Prints both tables, and returns the mean confidence and the accuracy of each run."""
    file, domain, top, reference = load(task)
    print(f"\n{task}: {len(domain.concepts)} classes under {len(top.concepts)}", flush=True)
    names = options.encoders or QUICK + (["bert", "bert" + TUNED] if task in SMALL else [])
    statistics, rows, results = {}, [], {}
    for number, name in enumerate(names + (["endpoint"] if options.endpoint else [])):
        encode = text_encoder(name, file, folder / f"{task}-{number}", options)
        for graphsage in (False, True):
            run = place_by_paper(domain, top, Settings(name, graphsage), encode)
            mappings, method = run.selection.mappings, "GNN_" * graphsage + name
            exact = table_3(domain, top, mappings, reference)
            entailed = table_3(domain, top, mappings, reference, exact=False)
            or_above = accuracy_columns(entailed)["Links right (%)"]
            rows.append({"Method": method, **accuracy_columns(exact), "Entailed (%)": or_above})
            if exact.judged:
                results[method] = np.mean([m.confidence for m in mappings]), exact, entailed
        for key, value in table_2(domain, top, run).items():
            statistics.setdefault(key, {"Statistic": key})[name] = f"{value:.4g}"
    print_table("Table 2", list(statistics.values()))
    print_table("Table 3", rows)
    return results


def print_table(title, rows):
    print(f"{title}\n{plain_table(list(rows[0]), rows)}", flush=True)


def summary(method, results):
    confidences, exact, entailed = zip(*results, strict=True)

    def mean(accuracies, field):
        return f"{100 * np.mean([getattr(accuracy, field) for accuracy in accuracies]):.1f}"

    return {
        "Method": method,
        "Tasks": len(results),
        **{field: mean(exact, field) for field in ("top_1", "top_3", "coverage", "precision")},
        "entailed": mean(entailed, "precision"),
        "confidence": f"{100 * np.mean(confidences):.1f}",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK", help=", ".join(["example", *TOP_OF]))
    parser.add_argument("--encoders", nargs="+", help=f"a name that ends in {TUNED} is fine-tuned")
    parser.add_argument("--endpoint", metavar="URL", help="an OpenAI-compatible server")
    parser.add_argument("--model", help="the endpoint's embedding model")
    options = parser.parse_args()
    if unknown := set(options.tasks) - {"example", *TOP_OF}:
        parser.error(f"no such task: {', '.join(unknown)}")
    if bool(options.endpoint) != bool(options.model):
        parser.error("--endpoint and --model go together")
    if not options.encoders:
        print(f"BERT runs only on {', '.join(SMALL)}; it is fine-tuned for {TUNING_STEPS} steps.")

    warnings.simplefilter("ignore", ontoloupe.errors.OntoloupeWarning)
    pooled = {}
    with scratch() as folder:
        for task in dict.fromkeys(options.tasks or ["example", *TOP_OF]):
            for method, result in measure(task, folder, options).items():
                if task != "example":
                    pooled.setdefault(method, []).append(result)
    if pooled:
        print_table("\nMeans over the real tasks (%)", [summary(*item) for item in pooled.items()])


if __name__ == "__main__":
    main()
