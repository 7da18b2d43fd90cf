import { useEffect } from "preact/hooks";
import type { Review } from "../state/review";
import { AdditionDialog } from "./AdditionDialog";
import { Case } from "./Case";
import { MergeDialog } from "./MergeDialog";
import { Queue } from "./Queue";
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
          <p class="problem" role="alert">
            {review.failure.value}
          </p>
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
          <div class="welcome">
            <p class="muted">
              {page.counts.open ? "Nothing matches this filter." : "Nothing is left to review."}
            </p>
          </div>
        )}
      </main>
      {asking === "addition" && <AdditionDialog review={review} page={page} />}
      {asking === "target" && item && <AdditionDialog review={review} page={page} item={item} />}
      {asking === "threshold" && <ThresholdDialog review={review} />}
      {asking === "merge" && <MergeDialog review={review} page={page} />}
    </div>
  );
}

function onShortcut(review: Review, event: KeyboardEvent) {
  const target = event.target as Element;
  if (event.altKey || target.closest("dialog, input, select, textarea, [role=menu]")) return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl " : "") + event.key.toUpperCase();
  const focus = (label: string) => () =>
    document.querySelector<HTMLElement>(`[aria-label="${label}"]`)?.focus();
  const moves: Record<string, number> = { S: 1, J: 1, ARROWDOWN: 1, K: -1, ARROWUP: -1 };
  const actions: Record<string, () => unknown> = {
    A: () => review.decide("accepted"),
    R: () => review.decide("rejected"),
    O: () => review.decide(""),
    U: () => review.undo(),
    "Ctrl Z": () => review.undo(),
    T: () => {
      if (review.current.peek()?.left.id) review.asking.value = "target";
    },
    C: focus("Comment"),
    "/": focus("Filter the queue"),
  };
  const by = moves[key];
  if (!by && !actions[key]) return;
  event.preventDefault();
  if (by) void review.move(by);
  // A key that is held down must not decide on items that nobody has seen.
  else if (!event.repeat) actions[key]?.();
}
