import { REVIEW_KEYS } from "../review/shortcuts";
import { startTour } from "../shell/Tour";
import { Keys } from "../ui/Keys";

const KEYS = [
  ["/", "Search"],
  ["Q", "Type a query"],
  ["1 2 3", "Treemap, list, graph"],
  ["← ↑ → ↓", "Move within the view"],
  ["Enter", "Go into a concept"],
  ["U", "Go up"],
  ["F", "Focus mode"],
  ["L", "Lock the enlarged cell (or Shift-click)"],
  ["S", "Similarity stain"],
  ["A", "Add the selection to the query"],
  ["N", "Exclude it from the query"],
  ["P", "Pin it"],
  ["C", "Collect it"],
  ["V", "Show it in the view"],
  ["Ctrl Z", "Undo a change to the query"],
  ["?", "This help"],
] as const;

export const DISCLAIMER =
  "Ontoloupe is for exploring ontologies. It is not a diagnostic tool, and must not be used for clinical decisions.";

export function Help() {
  return (
    <div class="scroll form">
      <button type="button" class="button primary" onClick={startTour}>
        Take the tour
      </button>
      <p class="notice">{DISCLAIMER}</p>
      <Keys keys={KEYS} />
      <p class="muted">Right-click any concept for its menu.</p>
      <h3>In a review</h3>
      <Keys keys={REVIEW_KEYS} />
      <a href="/docs/">The HTTP API</a>
    </div>
  );
}
