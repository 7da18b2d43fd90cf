import { useSignal } from "@preact/signals";
import { api, body } from "../api/client";
import type { Review } from "../state/review";
import { Alert, useInquiry } from "../ui/attempt";
import { count, typed } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

export function ThresholdDialog({ review }: { review: Review }) {
  const least = useSignal("90");
  const score = Number(least.value) / 100;
  const request = review.signed({ ...review.filter.value, score });
  const sure = useInquiry(() => body(api.POST("/api/reviews/{review_id}/sure", request)), [score]);
  const close = () => review.ask("");
  return (
    <Dialog narrow title="Accept many" onClose={close}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void review.acceptFrom(score);
          close();
        }}
      >
        <label class="field">
          <span>Confidence of at least {least.value}%</span>
          <input type="range" min="0" max="100" data-first {...typed(least)} />
        </label>
        <p class="muted">
          This takes the open items that the filter shows and, of a class's mappings, only the best.
          One Undo takes it all back.
        </p>
        <Alert>{sure.problem ?? ""}</Alert>
        <button type="submit" class="button primary" disabled={!sure.answer || sure.isPending}>
          Accept {count(sure.answer ?? 0, "item")}
        </button>
      </form>
    </Dialog>
  );
}
