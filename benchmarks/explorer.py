"""The explorer in Chromium, on HPO and ChEBI: `python -m benchmarks.explorer`."""

import json
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from playwright.sync_api import Browser, Page, Playwright, sync_playwright

import ontoloupe
from benchmarks.harness import CORPUS, HPO, scratch

CHEBI = CORPUS / "ontologies/large/chebi-isa.derived.obo.gz"
CELLS = 2000
SCRIPT_AND_LAYOUT = {"FunctionCall", "RunMicrotasks", "EventDispatch", "UpdateLayoutTree", "Layout"}

# Notes when the first frame with concepts in it is drawn.
FIRST_VIEW = """window.firstView = new Promise((resolve) => {
  const look = () => Number(document.querySelector(".stage")?.dataset.cells) > 2
    ? requestAnimationFrame(() => resolve(performance.now())) : requestAnimationFrame(look);
  look();
});"""
# Times an event until the frame after the results have changed.
UNTIL_RESULTS = """([type, selector]) => { window.untilResults = new Promise((resolve) => {
  const read = () => document.querySelector(selector)?.textContent;
  const before = read();
  addEventListener(type, ({ timeStamp }) => {
    const look = () => read() !== before
      ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
    setTimeout(() => resolve(null), 2000);
  }, { once: true, capture: true });
}); }"""


@contextmanager
def serving(*arguments: str) -> Iterator[str]:
    command = [
        sys.executable,
        "-m",
        "ontoloupe",
        *(arguments or ["serve"]),
        "--port",
        "0",
        "--no-browser",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(word for word in server.stderr.readline().split() if "://" in word)
        finally:
            server.terminate()


def chromium(playwright: Playwright) -> Browser:
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path)


def summary(what: str, times: list[float | None]) -> None:
    """An edit that leaves the results as they were has no time."""
    median, slow = np.percentile([time for time in times if time is not None], [50, 95])
    print(f"  {what}: median {median:.1f} ms, 95th percentile {slow:.1f} ms", flush=True)


def first_view(page: Page, address: str) -> None:
    page.add_init_script(FIRST_VIEW)
    page.goto(address)
    print(f"  first view: {page.evaluate('firstView'):.0f} ms")


def focus_mode(browser: Browser, page: Page, address: str) -> None:
    for depth in range(2, 9):
        page.goto(f"{address}&lens=true&dense=true&size=proportional&depth={depth}")
        page.wait_for_timeout(1500)
        if (cells := int(page.get_attribute(".stage", "data-cells"))) >= CELLS:
            break
    box, rng = page.locator(".stage").bounding_box(), random.Random(0)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    for _ in range(40):
        x, y = box["x"] + rng.random() * box["width"], box["y"] + rng.random() * box["height"]
        page.mouse.move(x, y, steps=6)
        page.wait_for_timeout(300)
    summary(f"script and layout a frame, from {cells:,} cells", frame_times(browser.stop_tracing()))


def frame_times(trace: bytes) -> list[float]:
    """The time in script and layout between one frame's paint and the next."""
    events = [event for event in json.loads(trace)["traceEvents"] if "dur" in event]
    paints = sorted(event["ts"] for event in events if event["name"] == "PrePaint")
    busy, reached = np.zeros(len(paints) + 1), 0
    for event in sorted(
        (e for e in events if e["name"] in SCRIPT_AND_LAYOUT), key=lambda e: e["ts"]
    ):
        # Events nest, so only what lies past the last one counts.
        start, reached = max(event["ts"], reached), max(event["ts"] + event["dur"], reached)
        busy[np.searchsorted(paints, start)] += (reached - start) / 1000
    return busy[1:-1].tolist()


def edits(page: Page, address: str, ontology: ontoloupe.Ontology) -> None:
    concepts = random.Random(0).sample(list(ontology), 21)
    page.goto(address)
    searching, typing, dropping = [], [], []
    for first, second in pairwise(concepts):
        page.get_by_label("Search concepts").fill(first.label[:3])
        page.wait_for_timeout(150)
        page.evaluate(UNTIL_RESULTS, ["keydown", ".search .suggestions"])
        page.keyboard.type(first.label[3:4] or "a")
        searching.append(page.evaluate("untilResults"))

        page.get_by_label("Query text").fill(f"{first.id} and {second.id[:-1]}")
        page.wait_for_timeout(200)
        page.evaluate(UNTIL_RESULTS, ["keydown", ".results"])
        page.keyboard.type(second.id[-1])
        typing.append(page.evaluate("untilResults"))

        page.keyboard.press("Escape")
        page.locator(".hit-name").first.hover()
        page.mouse.down()
        page.locator(".group > .operator").first.hover()
        page.evaluate(UNTIL_RESULTS, ["pointerup", ".results"])
        page.mouse.up()
        dropping.append(page.evaluate("untilResults"))
    summary("keystroke to search results", searching)
    summary("keystroke to query results", typing)
    summary("drop to query results", dropping)


if __name__ == "__main__":
    with scratch(), sync_playwright() as playwright:
        browser = chromium(playwright)
        for file in (HPO, CHEBI):
            ontology = ontoloupe.open(file)
            print(f"{ontology.name}, {len(ontology):,} concepts")
            with serving() as url:
                page = browser.new_page(viewport={"width": 1920, "height": 1080}, bypass_csp=True)
                address = f"{url}?ontology={ontology.name}"
                first_view(page, address)
                edits(page, address, ontology)
                focus_mode(browser, page, address)
                page.close()
