/** One item, with all that bears on it. */

import { useSignal } from "@preact/signals";
import type { Schemas } from "../api/client";
import type { Review } from "../state/review";
import { bound, Segments } from "../ui/controls";
import { Hierarchies } from "./Hierarchies";
import { Plot } from "./Plot";
import { percent, relation } from "./words";

interface CaseProps {
  review: Review;
  page: Schemas["Page"];
  item: Schemas["Case"];
}

const VIEWS = [
  ["hierarchies", "Hierarchies"],
  ["plot", "Embeddings"],
] as const;

export function Case({ review, page, item }: CaseProps) {
  const view = useSignal<"hierarchies" | "plot">("hierarchies");
  const isRevised = item.status === "open" && percent(item.score) !== percent(item.proposed);
  return (
    <>
      <article class="scroll case" aria-label="Item" key={item.key}>
        <header>
          <h2>
            {item.subject_label} <span class="muted">{relation(item.type)}</span>{" "}
            {item.object_label}
          </h2>
          <p class="confidence" title="Confidence">
            <strong>{percent(item.score)}</strong>
            {isRevised && <small>{percent(item.proposed)} before your decisions</small>}
          </p>
        </header>
        {item.status !== "open" && (
          <p>
            <span class="tag" data-status={item.status}>
              {item.status}
            </span>{" "}
            <small>{[item.reviewer, item.date].filter(Boolean).join(" · ")}</small>
          </p>
        )}
        <Cautions cautions={item.cautions} />
        <Reasons reasons={item.reasons} />
        <Candidates review={review} page={page} item={item} />
        {page.kind === "mappings" && <Segments label="Picture" options={VIEWS} {...bound(view)} />}
        {view.value === "plot" && <Plot review={review} page={page} itemKey={item.key} />}
        {view.value === "hierarchies" && item.type !== "unreadable" && (
          <Hierarchies page={page} item={item} />
        )}
      </article>
      <Verdict review={review} page={page} item={item} />
    </>
  );
}

export function Cautions({ cautions }: { cautions: Schemas["Caution"][] }) {
  const titles: Record<string, string> = {
    "many-to-one": "Many to one.",
    cycle: "This makes a cycle.",
    unsatisfiable: "This makes a class unsatisfiable.",
  };
  return (
    <>
      {cautions.map(({ kind, explanation }) => (
        <p class="notice" role="alert" key={explanation}>
          <strong>{titles[kind]}</strong> {explanation}
        </p>
      ))}
    </>
  );
}

export function Reasons({ reasons }: { reasons: string[] }) {
  return (
    <ul class="reasons">
      {reasons.map((reason) => (
        <li key={reason}>{reason}</li>
      ))}
    </ul>
  );
}

function Candidates({ review, item }: CaseProps) {
  const subject = item.left.id;
  if (!subject || !item.candidates.length || item.type.startsWith("wrong")) return null;
  return (
    <section class="others" aria-label="Other candidates">
      <h3>Other candidates</h3>
      {item.candidates.map(({ id, label, score }) => (
        <button
          type="button"
          class="button"
          key={id}
          title={id}
          onClick={() => review.ask("target", { id, label })}
        >
          <span class="ellipsis">{label}</span> <small>{percent(score)}</small>
        </button>
      ))}
    </section>
  );
}

function Verdict({ review, item }: CaseProps) {
  const action = (label: string, keys: string, run: () => unknown, look = "") => (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={label}
      aria-keyshortcuts={keys}
      onClick={run}
    >
      {label} <kbd>{keys}</kbd>
    </button>
  );
  const isDecided = item.status === "accepted" || item.status === "rejected";
  return (
    <footer class="verdict">
      {item.type !== "unreadable" &&
        action("Accept", "A", () => review.decide("accepted"), "primary")}
      {action("Reject", "R", () => review.decide("rejected"), "danger")}
      {isDecided
        ? action("Reopen", "O", () => review.decide(""))
        : action("Skip", "S", () => review.move(1))}
      {item.left.id && action("Change", "T", () => review.ask("target"))}
      <input
        type="text"
        key={item.key + item.comment}
        aria-label="Comment"
        placeholder="Comment (C)"
        maxLength={2000}
        defaultValue={item.comment}
        onChange={({ currentTarget }) => review.comment(item.key, currentTarget.value)}
      />
    </footer>
  );
}
