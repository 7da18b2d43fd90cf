/** Starting a run on the open ontology, and asking about one axiom or one new term. */

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { api, body, type Schemas } from "../api/client";
import { Reasons } from "../review/Case";
import { FINDINGS, percent } from "../review/words";
import { Activities } from "../shell/Activities";
import { closeDialog, library, openReview } from "../state/app";
import { follow, sendFile } from "../state/jobs";
import type { Filter } from "../state/review";
import type { Session } from "../state/session";
import { Answer, useAttempt, useInquiry } from "../ui/attempt";
import { typed } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Parents } from "./Parents";

const TYPING_PAUSE = 200;
const NOT_NAMES = /\b(is[ _-]a|(subclass|disjoint|equivalent)\w*)\b|["'()<>]/gi;
const RUNS: [Schemas["Run"]["task"], string, string][] = [
  ["subclass", "Suggest missing parents", "Learned from the ontology's own hierarchy"],
  ["equivalent", "Find likely duplicates", "By shared names, definitions and references"],
  ["disjoint", "Suggest disjointness", "Between siblings that have nothing in common"],
  ["audit", "Audit", "Logical conflicts, and the oddest edges and types"],
];

export function CurateDialog({ session }: { session: Session }) {
  const { name } = session.profile;
  const picker = useRef<HTMLInputElement>(null);
  const { attempt, alert, isBusy } = useAttempt();
  const kept = library.value?.reviews.find(
    ({ task, source }) => task === "axioms" && source === name,
  );
  const fill = (work: () => Promise<string | null>, filter: Partial<Filter> = {}) =>
    attempt(async () => openReview(await work(), filter));
  const run = (task: Schemas["Run"]["task"]) => async () =>
    follow(
      await body(
        api.POST("/api/ontologies/{name}/curation/runs", { params: session.scope, body: { task } }),
      ),
    );
  const entry = (title: string, about: string, onClick: () => unknown) => (
    <li key={title}>
      <button type="button" class="entry" aria-label={title} disabled={isBusy} onClick={onClick}>
        <strong>{title}</strong>
        <small>{about}</small>
      </button>
    </li>
  );
  return (
    <Dialog title={`Curate ${name}`} onClose={closeDialog}>
      <div class="stack">
        <ul class="entries tall" aria-label="Runs">
          {kept &&
            entry("Continue the review", "Your decisions stay through every new run", () =>
              openReview(kept.id),
            )}
          {RUNS.map(([task, title, about]) =>
            entry(title, about, () =>
              fill(run(task), { type: task === "audit" ? FINDINGS : task }),
            ),
          )}
          {entry("Upload candidates", "CSV, TSV or xlsx, with subject, type and object", () =>
            picker.current?.click(),
          )}
        </ul>
        <input
          type="file"
          hidden
          ref={picker}
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file)
              void fill(() => sendFile(file, "/api/uploads/candidates", { name }), {
                type: "candidate",
              });
            currentTarget.value = "";
          }}
        />
        {alert}
        <Activities />
      </div>
      <section class="stack asking" aria-label="Ask">
        <Axiom session={session} fill={fill} />
        <NewTerm session={session} fill={fill} />
      </section>
    </Dialog>
  );
}

interface AskProps {
  session: Session;
  fill(work: () => Promise<string | null>, filter: Partial<Filter>): unknown;
}

function Axiom({ session: { curation }, fill }: AskProps) {
  const draft = useSignal("");
  const text = draft.value.trim();
  const verdict = useInquiry(text ? () => curation.score(text) : null, [text], TYPING_PAUSE);
  const review = () =>
    fill(() => curation.enqueue({ text }), {
      status: "all",
      text: text.replace(NOT_NAMES, " ").trim(),
    });
  return (
    <>
      <label class="field">
        <span>Score an axiom</span>
        <input
          type="text"
          placeholder="A is a B, A DisjointWith B or A EquivalentTo B"
          maxLength={2000}
          {...typed(draft)}
        />
      </label>
      <div role="status">
        <Answer to={verdict} waiting="Scoring…">
          {({ score, reasons }) => (
            <>
              {score !== null && (
                <div class="row-end">
                  <p class="spacer">
                    <strong class="figure">{percent((score + 1) / 2)}</strong>{" "}
                    <small>or {score.toFixed(2).replace("-", "−")} on the scale from −1 to 1</small>
                  </p>
                  <button type="button" class="button" onClick={review}>
                    Review it
                  </button>
                </div>
              )}
              <Reasons reasons={reasons} />
            </>
          )}
        </Answer>
      </div>
    </>
  );
}

function NewTerm({ session: { curation }, fill }: AskProps) {
  const [name, meaning] = [useSignal(""), useSignal("")];
  const [label, definition] = [name.value.trim(), meaning.value.trim()];
  const parents = useInquiry(
    label ? () => curation.parentsFor(label, definition) : null,
    [label, definition],
    TYPING_PAUSE,
  );
  const review = () => fill(() => curation.enqueue({ label, definition }), { text: label });
  return (
    <>
      <label class="field">
        <span>Place a new term</span>
        <input type="text" placeholder="Its label" maxLength={500} {...typed(name)} />
      </label>
      <textarea
        aria-label="Its definition"
        placeholder="Its definition"
        rows={2}
        maxLength={2000}
        {...typed(meaning)}
      />
      <Answer to={parents} waiting="Seeking parents…">
        {(found) => (
          <>
            <Parents parents={found} />
            {found.length > 0 && (
              <button type="button" class="button" onClick={review}>
                Review these parents
              </button>
            )}
          </>
        )}
      </Answer>
    </>
  );
}
