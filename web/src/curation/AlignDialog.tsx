import { useSignal } from "@preact/signals";
import { api, body } from "../api/client";
import { Activities } from "../shell/Activities";
import { activeTab, closeDialog, library, openReview } from "../state/app";
import { follow } from "../state/jobs";
import { useAttempt } from "../ui/attempt";
import { bound, Check, Segments, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

const TASKS = [
  ["match", "Match equivalents"],
  ["place", "Place under a top level"],
] as const;

export function AlignDialog() {
  const { entries = [], reviews = [] } = library.value ?? {};
  const names = entries.map(({ name }) => name);
  const source = useSignal(activeTab.peek()?.settings.ontology.peek() ?? names[0] ?? "");
  const chosen = useSignal("");
  const others = names.filter((name) => name !== source.value);
  const target = others.includes(chosen.value) ? chosen.value : others[0];
  const task = useSignal<"match" | "place">("match");
  const model = useSignal(true);
  const { attempt, alert } = useAttempt();
  const kept = reviews.filter((review) => review.task !== "axioms");
  const isPlacing = task.value === "place";
  const options = (among: string[]) => among.map((name) => [name, name] as const);

  const start = async () => {
    const order = { task: task.value, target: target ?? "", model: model.value };
    const request = { params: { path: { name: source.value } }, body: order };
    await openReview(
      await follow(await body(api.POST("/api/ontologies/{name}/alignments", request))),
    );
  };
  return (
    <Dialog narrow title="Align two ontologies" onClose={closeDialog}>
      <div class="stack">
        <Segments label="Task" options={TASKS} {...bound(task)} />
        <Select
          label={isPlacing ? "Your ontology" : "Source"}
          options={options(names)}
          {...bound(source)}
        />
        <Select
          label={isPlacing ? "Top level" : "Target"}
          options={options(others)}
          {...bound(chosen)}
          value={target ?? ""}
        />
        {!target && <p class="notice">Add a second ontology in the Library first.</p>}
        {!isPlacing && <Check setting={model}>Use the text model</Check>}
        {(isPlacing || model.value) && (
          <small>The text model, 90 MB, is downloaded on first use.</small>
        )}
        <button
          type="button"
          class="button primary"
          disabled={!target}
          onClick={() => attempt(start)}
        >
          Start
        </button>
        {alert}
        <Activities />
        {kept.length > 0 && (
          <ul class="entries" aria-label="Earlier reviews">
            {kept.map(({ id, task, source, target }) => (
              <li key={id}>
                <button type="button" class="entry" onClick={() => openReview(id)}>
                  <strong class="ellipsis">
                    {source} {task === "place" ? "under" : "and"} {target}
                  </strong>
                  <small>Continue the review</small>
                </button>
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}
