"""The review queue: `python -m benchmarks.review [savings] [speed]`.

The reference stands in for the editor. `benchmarks.placement` has the same for placements.
"""

import random
import sys
import warnings
from dataclasses import replace

import numpy as np
from playwright.sync_api import sync_playwright

import ontoloupe
from benchmarks.explorer import UNTIL_RESULTS, chromium, serving, summary
from benchmarks.harness import CORPUS, HPO, scratch
from benchmarks.parents import thinned
from ontoloupe.formats.mapping_files import read_mappings
from ontoloupe.review.feedback import revised_scores
from ontoloupe.review.items import Item

DATA = CORPUS / "alignment"
# As in the explorer.
DECISIONS_BETWEEN_RANKINGS = 5
FOUND = 0.8
ITEMS = 20_000


def decisions(items: list[Item], right: set[tuple[str, str]], seek: bool, learn: bool) -> int:
    """How many it takes to find most of the right items or, where `seek` is false, of the wrong."""
    items = [replace(item) for item in items]
    wanted = FOUND * sum(((item.subject, item.object) in right) == seek for item in items)
    scores, made, found = {item.key: item.proposed for item in items}, 0, 0
    while found < wanted:
        waiting = (item for item in items if not item.is_decided)
        item = (max if seek else min)(waiting, key=lambda item: scores[item.key])
        is_right = (item.subject, item.object) in right
        item.status = "accepted" if is_right else "rejected"
        made, found = made + 1, found + (is_right == seek)
        if learn and made % DECISIONS_BETWEEN_RANKINGS == 0:
            scores |= revised_scores(items)
    return made


def report(what: str, tasks: list[tuple[list[Item], set]], seek: bool) -> None:
    fixed, learning = (
        sum(decisions(*task, seek, learn) for task in tasks) for learn in (False, True)
    )
    print(f"{what}: {learning:,} decisions; {fixed:,} in a fixed order", flush=True)


def matches(folder, source, target, reference) -> tuple[list[Item], set]:
    file = folder / f"{reference.name}.tsv"
    ontoloupe.align(source, target, file, model=False)
    right = {(mapping.subject, mapping.object) for mapping in read_mappings(reference)}
    return list(ontoloupe.open_review(file, source, target).items()), right


def savings(folder) -> None:
    files = [
        DATA / "anatomy" / name for name in ("mouse.owl.gz", "human.owl.gz", "reference.rdf.gz")
    ]
    report(f"Anatomy, {FOUND:.0%} of the wrong matches", [matches(folder, *files)], seek=False)
    pairs = [
        matches(folder, *(DATA / f"conference/{name}.owl" for name in file.stem.split("-")), file)
        for file in sorted((DATA / "conference/reference").iterdir())
    ]
    report("Conference, the same", pairs, seek=False)

    content = ontoloupe.open(HPO).index.content()
    finder, hidden = thinned(content, 0)
    found, chances = finder.suggest(np.arange(len(content.concepts)), 3)
    best = np.argsort(-chances)[:1500]
    names = [(concept.id, concept.label()) for concept in content.concepts]
    items = [
        Item("subclass", *names[a], *names[b], chance, reasons, "open", "", "", "")
        for (a, b), chance, reasons in zip(
            found[best], chances[best], finder.reasons(found[best]), strict=True
        )
    ]
    right = {(names[a][0], names[b][0]) for a, b in hidden}
    report(
        f"HPO, {FOUND:.0%} of the hidden parents among 1,500 suggestions",
        [(items, right)],
        seek=True,
    )


def speed(folder) -> None:
    hpo, rng, file = ontoloupe.open(HPO), random.Random(0), folder / "many.tsv"
    concepts = list(hpo)
    rows = [
        f"subclass\t{a.id}\t{a.label}\t{b.id}\t{b.label}\t{rng.random():.3f}\tit resembles “{b.label}”\n"
        for a, b in (rng.sample(concepts, 2) for _ in range(ITEMS))
    ]
    header = "type\tsubject\tsubject_label\tobject\tobject_label\tscore\treasons\n"
    file.write_text(header + "".join(rows), "utf-8")
    with sync_playwright() as playwright, serving("review", str(file)) as address:
        page = chromium(playwright).new_page()
        page.goto(address)
        page.get_by_role("article").wait_for()
        print(f"{ITEMS:,} items, from a key to the next item drawn")
        for what, key in (("skip", "s"), ("accept", "a"), ("reject", "r"), ("undo", "u")):
            times = []
            for _ in range(30):
                page.evaluate(UNTIL_RESULTS, ["keydown", "article h2"])
                page.keyboard.press(key)
                times.append(page.evaluate("untilResults"))
            summary(what, times)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with scratch() as folder:
        for part in (savings, speed):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(folder)
