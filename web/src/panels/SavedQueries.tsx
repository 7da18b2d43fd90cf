import { useSignal } from "@preact/signals";
import { EllipsisVertical } from "lucide-preact";
import type { Schemas } from "../api/client";
import { fromNodes, insert } from "../query/tree";
import { report } from "../state/notices";
import { IconButton, typed } from "../ui/controls";
import { beginDrag } from "../ui/drag";
import { useSession } from "../ui/hooks";
import { openMenu } from "../ui/Menu";

export function SavedQueries() {
  const { work, query, settings } = useSession();
  const { queries } = work.saved.value;
  const actions = ({ name, text, nodes }: Schemas["SavedQuery"]) => [
    { label: "Add to query", run: () => query.edit((tree) => insert(tree, [], fromNodes(nodes))) },
    {
      label: "Compare with the current query",
      run: () => Object.assign(settings.compare, { value: text }),
    },
    { label: "Delete", run: () => work.remove("queries", name) },
  ];
  if (!queries.length) return null;
  return (
    <div class="saved-queries">
      <small>Saved</small>
      {queries.map((saved) => (
        <span class={saved.problem ? "chip warning" : "chip"} key={saved.name}>
          <button
            type="button"
            class="ellipsis"
            title={[saved.text, saved.problem].filter(Boolean).join("\n")}
            onClick={() => query.load(saved.text)}
            onPointerDown={(event) =>
              saved.nodes.length &&
              beginDrag(event, { item: fromNodes(saved.nodes), label: saved.name })
            }
          >
            {saved.name}
            {saved.problem && " (outdated)"}
          </button>
          <IconButton
            icon={EllipsisVertical}
            label={`Saved query ${saved.name}`}
            onClick={(event) => openMenu(event, actions(saved).slice(saved.nodes.length ? 0 : -1))}
          />
        </span>
      ))}
    </div>
  );
}

export function SaveForm({ onDone }: { onDone(): void }) {
  const { work, query } = useSession();
  const name = useSignal("");
  const isTaken = work.saved.value.queries.some((saved) => saved.name === name.value.trim());
  return (
    <form
      class="inline-form"
      onSubmit={(event) => {
        event.preventDefault();
        work.saveQuery(name.value, query.request.text).then(onDone, report);
      }}
    >
      <input
        type="text"
        aria-label="Name of the query"
        placeholder="Name"
        required
        ref={focusOnce}
        {...typed(name)}
        onKeyDown={({ key }) => key === "Escape" && onDone()}
      />
      <button type="submit" class="button primary">
        {isTaken ? "Replace" : "Save"}
      </button>
    </form>
  );
}

const focusOnce = (element: HTMLElement | null) => element?.focus();
