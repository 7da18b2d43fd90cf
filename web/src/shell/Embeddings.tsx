/** Choosing a tab's embedding, and building or uploading another. */

import { useSignal } from "@preact/signals";
import { Plus, Trash2, Upload } from "lucide-preact";
import { useRef } from "preact/hooks";
import { api, body, problemOf, type Schemas } from "../api/client";
import { follow, sendFile } from "../state/jobs";
import type { Tab } from "../state/tab";
import { bound, IconButton, Select, toggle, typed } from "../ui/controls";
import { useAnswer } from "../ui/hooks";

type Order = Schemas["Order"];

export const LOGICS = [
  ["product", "Product"],
  ["lukasiewicz", "Łukasiewicz"],
  ["godel", "Gödel"],
] as const;

const METHODS = [
  ["alpha", "α-embedding"],
  ["falcon", "FALCON"],
  ["walk", "Walk"],
  ["random", "Random"],
] as const;

export function Embeddings({ tab }: { tab: Tab }) {
  const [name, chosen] = [tab.settings.ontology.value, tab.settings.embedding.value];
  const params = { path: { name } };
  const changes = useSignal(0);
  const isOrdering = useSignal(false);
  const isRemoving = useSignal(false);
  const problem = useSignal("");
  const picker = useRef<HTMLInputElement>(null);
  const embeddings = useAnswer(
    () => body(api.GET("/api/ontologies/{name}/embeddings", { params })),
    [name, changes.value],
  );
  const warnings = embeddings?.find((embedding) => embedding.name === chosen)?.report.warnings;

  /** Do some work, and switch the tab to the embedding that it names. */
  const switchTo = async (work: () => Promise<string | null>) => {
    problem.value = "";
    try {
      const embedding = await work();
      if (embedding === null) return;
      isOrdering.value = isRemoving.value = false;
      tab.change({ embedding: embedding === "walk" ? "" : embedding });
      if (embedding === chosen) void tab.open();
      changes.value++;
    } catch (error) {
      problem.value = problemOf(error).message;
    }
  };
  const build = (order: Order) =>
    switchTo(async () =>
      follow(await body(api.POST("/api/ontologies/{name}/embeddings", { params, body: order }))),
    );
  const remove = () =>
    switchTo(async () => {
      await body(
        api.DELETE("/api/ontologies/{name}/embeddings/{embedding}", {
          params: { path: { name, embedding: chosen } },
        }),
      );
      return "walk";
    });

  const options = (embeddings ?? []).map(({ name, size, stale }) =>
    name === "walk"
      ? (["", "walk (default)"] as const)
      : ([name, `${name} (${size.toLocaleString("en")}${stale ? ", stale" : ""})`] as const),
  );
  return (
    <>
      <div class="row-end">
        <Select
          label="Embedding"
          value={chosen}
          options={options}
          onChange={(embedding) => tab.change({ embedding })}
        />
        <IconButton
          icon={Plus}
          label="Build an embedding"
          pressed={isOrdering.value}
          onClick={() => toggle(isOrdering)}
        />
        <IconButton icon={Upload} label="Upload vectors" onClick={() => picker.current?.click()} />
        <IconButton
          icon={Trash2}
          label="Delete this embedding"
          disabled={!chosen}
          pressed={isRemoving.value}
          onClick={() => toggle(isRemoving)}
        />
      </div>
      <input
        type="file"
        hidden
        accept=".npz,.csv,.tsv,.gz,.xlsx"
        ref={picker}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void switchTo(() => sendFile(file, "/api/uploads/embeddings", { name }));
          currentTarget.value = "";
        }}
      />
      {isRemoving.value && chosen && (
        <button type="button" class="button danger" onClick={remove}>
          Delete {chosen} for good
        </button>
      )}
      {isOrdering.value && (
        <OrderForm taken={embeddings?.map(({ name }) => name) ?? []} onOrder={build} />
      )}
      {Array.isArray(warnings) && warnings.length > 0 && <p class="notice">{warnings.join(" ")}</p>}
      {problem.value && (
        <p class="problem" role="alert">
          {problem.value}
        </p>
      )}
    </>
  );
}

function OrderForm({ taken, onOrder }: { taken: string[]; onOrder(order: Order): void }) {
  const method = useSignal<Order["method"]>("alpha");
  const logic = useSignal<NonNullable<Order["logic"]>>("product");
  const fields = {
    name: useSignal(""),
    alpha: useSignal(""),
    size: useSignal(""),
    seed: useSignal(""),
  };
  const takes = {
    alpha: method.value === "alpha" || method.value === "walk",
    size: method.value !== "walk",
    seed: method.value !== "walk",
  };
  const number = (field: keyof typeof takes) =>
    takes[field] && fields[field].value ? Number(fields[field].value) : null;
  const name = fields.name.value.trim() || method.value;
  return (
    <form
      class="stack order"
      onSubmit={(event) => {
        event.preventDefault();
        onOrder({
          method: method.value,
          logic: logic.value,
          name,
          alpha: number("alpha"),
          size: number("size"),
          seed: number("seed"),
        });
      }}
    >
      <div class="row-end">
        <Select label="Method" options={METHODS} {...bound(method)} />
        <Select label="Built with" options={LOGICS} {...bound(logic)} />
      </div>
      <div class="row-end">
        {(["alpha", "size", "seed"] as const).map(
          (field) =>
            takes[field] && (
              <label class="field" key={field}>
                <span>{{ alpha: "α", size: "Size", seed: "Seed" }[field]}</span>
                <input
                  type="number"
                  min={0}
                  step={field === "alpha" ? "any" : 1}
                  placeholder="auto"
                  {...typed(fields[field])}
                />
              </label>
            ),
        )}
      </div>
      <div class="row-end">
        <label class="field">
          <span>Name</span>
          <input type="text" placeholder={method.value} {...typed(fields.name)} />
        </label>
        <button type="submit" class="button primary">
          {taken.includes(name) ? "Replace" : "Build"}
        </button>
      </div>
    </form>
  );
}
