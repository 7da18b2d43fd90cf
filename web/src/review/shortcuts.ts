import type { Review } from "../state/review";

export const REVIEW_KEYS = [
  ["A", "Accept"],
  ["R", "Reject"],
  ["S ↓ J", "Skip to the next item"],
  ["↑ K", "Go back"],
  ["T", "Pick another target or relation"],
  ["C", "Comment"],
  ["O", "Open a decided item again"],
  ["U", "Undo (or Ctrl Z)"],
  ["/", "Filter the queue"],
  ["Esc", "Leave a field"],
  ["?", "These keys"],
] as const;

export function onShortcut(review: Review, event: KeyboardEvent) {
  const target = event.target as HTMLElement;
  if (event.altKey || event.isComposing || target.closest("dialog, [role=menu]")) return;
  if (target.matches("input, select")) {
    const leaves = event.key === "Escape" || (event.key === "Enter" && target.matches("input"));
    if (leaves) target.blur();
    return;
  }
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
      if (review.current.peek()?.left.id) review.ask("target");
    },
    "?": () => review.ask("keys"),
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
