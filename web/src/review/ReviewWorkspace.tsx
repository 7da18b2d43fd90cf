import { useEffect } from "preact/hooks";
import type { Schemas } from "../api/client";
import { type Review, UNFILTERED } from "../state/review";
import { Alert } from "../ui/attempt";
import { count } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Keys } from "../ui/Keys";
import { AdditionDialog } from "./AdditionDialog";
import { Case } from "./Case";
import { MergeDialog } from "./MergeDialog";
import { Queue } from "./Queue";
import { onShortcut, REVIEW_KEYS } from "./shortcuts";
import { ThresholdDialog } from "./ThresholdDialog";
import { Toolbar } from "./Toolbar";

export function ReviewWorkspace({ review }: { review: Review }) {
  useEffect(() => {
    const refresh = () => void review.refresh();
    const onKey = (event: KeyboardEvent) => onShortcut(review, event);
    refresh();
    addEventListener("focus", refresh);
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("focus", refresh);
      removeEventListener("keydown", onKey);
    };
  }, [review]);

  const page = review.page.value;
  const item = review.current.value;
  const asking = review.asking.value;
  if (!page) {
    return (
      <main class="welcome">
        {review.failure.value ? (
          <div class="stack">
            <h2>This review cannot be opened</h2>
            <Alert>{review.failure.value}</Alert>
            <button type="button" class="button" onClick={() => review.refresh()}>
              Try again
            </button>
          </div>
        ) : (
          <p class="muted">Opening the review…</p>
        )}
      </main>
    );
  }
  return (
    <div class="review">
      <Queue review={review} page={page} />
      <main class="panel">
        <Toolbar review={review} page={page} />
        {item ? (
          <Case review={review} page={page} item={item} />
        ) : (
          <Nothing review={review} page={page} />
        )}
        <footer class="outcome id">
          <span class="ellipsis spacer" aria-live="polite">
            {review.outcome.value}
          </span>
          <button type="button" class="link" onClick={() => review.ask("keys")}>
            Keys
          </button>
        </footer>
      </main>
      {asking === "keys" && (
        <Dialog narrow title="Keys" onClose={() => review.ask("")}>
          <Keys keys={REVIEW_KEYS} />
        </Dialog>
      )}
      {asking === "addition" && <AdditionDialog review={review} page={page} />}
      {asking === "target" && item && <AdditionDialog review={review} page={page} item={item} />}
      {asking === "threshold" && <ThresholdDialog review={review} />}
      {asking === "merge" && <MergeDialog review={review} page={page} />}
    </div>
  );
}

function Nothing({ review, page: { counts, kind } }: { review: Review; page: Schemas["Page"] }) {
  const { status, type, text, order } = review.filter.value;
  const isFiltered = Boolean(type || text.trim()) || status !== "open";
  const next = kind === "mappings" ? "Merge the ontologies, or export" : "Export";
  let [title, advice] = ["Nothing is left to review", `${next} your decisions from the toolbar.`];
  if (!Object.keys(counts).length)
    [title, advice] = ["Nothing was found", "Try another run, or add an item of your own."];
  else if (isFiltered)
    [title, advice] = ["No such item", `The review has ${count(counts.open ?? 0, "open item")}.`];
  return (
    <div class="welcome">
      <div class="nothing">
        <h2>{title}</h2>
        <p class="muted">{advice}</p>
        {isFiltered && Boolean(counts.open) && (
          <button
            type="button"
            class="button"
            onClick={() => review.select({ ...UNFILTERED, order })}
          >
            Show the open items
          </button>
        )}
      </div>
    </div>
  );
}
