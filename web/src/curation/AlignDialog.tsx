import { useSignal } from "@preact/signals";
import { api, body } from "../api/client";
import { Activities } from "../shell/Activities";
import { activeTab, closeDialog, library, openDialog, openReview, reviewTitle } from "../state/app";
import { follow } from "../state/jobs";
import { useAttempt } from "../ui/attempt";
import { bound, Check, Segments, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

const TASKS = [
  ["match", "Match equivalents"],
  ["place", "Place under a top level"],
] as const;
const AIMS = {
  match: "Finds the classes and properties that the two have in common.",
  place: "Ranks classes of a top level, such as BFO or DOLCE, for each root of your ontology.",
};
/** Only the first choice offered goes by this. */
const TOP_LEVEL = /^(bfo|dolce|dul|g?ufo|sumo)(\b|_)/i;

export function AlignDialog() {
  const { entries = [], reviews = [] } = library.value ?? {};
  const names = entries.map(({ name }) => name);
  const task = useSignal<"match" | "place">("match");
  const isPlacing = task.value === "place";
  const first = useSignal(activeTab.peek()?.settings.ontology.peek() ?? "");
  const source = first.value || (names.find((name) => !TOP_LEVEL.test(name)) ?? names[0] ?? "");
  const chosen = useSignal("");
  const others = names.filter((name) => name !== source);
  const likely = others.find((name) => TOP_LEVEL.test(name) === isPlacing) ?? others[0];
  const target = others.includes(chosen.value) ? chosen.value : likely;
  const model = useSignal(true);
  const { attempt, alert, isBusy } = useAttempt();
  const kept = reviews.filter((review) => review.task !== "axioms");
  const options = (among: string[]) => among.map((name) => [name, name] as const);

  const start = async () => {
    const order = { task: task.value, target: target ?? "", model: model.value };
    const request = { params: { path: { name: source } }, body: order };
    await openReview(
      await follow(await body(api.POST("/api/ontologies/{name}/alignments", request))),
    );
  };
  return (
    <Dialog narrow title="Align two ontologies" onClose={closeDialog}>
      <div class="stack">
        <Segments label="Task" options={TASKS} {...bound(task)} />
        <p class="muted">{AIMS[task.value]}</p>
        <Select
          label={isPlacing ? "Your ontology" : "Source"}
          options={options(names)}
          {...bound(first)}
          value={source}
        />
        <Select
          label={isPlacing ? "Top level" : "Target"}
          options={options(others)}
          {...bound(chosen)}
          value={target ?? ""}
        />
        {!target && (
          <button type="button" class="notice" onClick={() => openDialog("library")}>
            This needs two ontologies. <u>Add them in the Library</u>
          </button>
        )}
        {!isPlacing && <Check setting={model}>Use the text model</Check>}
        {(isPlacing || model.value) && (
          <small>The text model, 90 MB, is downloaded on first use.</small>
        )}
        <button
          type="button"
          class="button primary"
          disabled={!target || isBusy}
          onClick={() => attempt(start)}
        >
          Start
        </button>
        {alert}
        <Activities />
        {kept.length > 0 && (
          <ul class="entries" aria-label="Earlier reviews">
            {kept.map((review) => (
              <li key={review.id}>
                <button type="button" class="entry" onClick={() => openReview(review.id)}>
                  <strong class="ellipsis">{reviewTitle(review)}</strong>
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
