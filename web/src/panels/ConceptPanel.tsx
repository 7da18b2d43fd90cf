import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { Schemas } from "../api/client";
import { report } from "../state/notices";
import { conceptPanel } from "../state/preferences";
import type { ListKind } from "../state/work";
import { ConceptLink } from "../ui/concepts";
import { bound, IconButton, Segments, typed } from "../ui/controls";
import { useDropTarget } from "../ui/drag";
import { useSession } from "../ui/hooks";
import { Details } from "./Details";

export function ConceptPanel() {
  const { work } = useSession();
  const { pins, collection } = work.saved.value;
  const shown = conceptPanel.value;
  const target = useDropTarget<HTMLElement>(({ item }) => {
    if (item.kind !== "concept") return;
    conceptPanel.value = shown === "pins" ? shown : "collection";
    void work.add(conceptPanel.value, item);
  });
  const counted = (name: string, items: unknown[]) =>
    items.length ? `${name} (${items.length})` : name;
  const options = [
    ["details", "Details"],
    ["collection", counted("Collection", collection)],
    ["pins", counted("Pins", pins)],
  ] as const;
  return (
    <section class="panel concepts" aria-label="Concepts" data-tour="concepts" ref={target}>
      <Segments tabs label="Concept panels" options={options} {...bound(conceptPanel)} />
      {shown === "details" ? <Details /> : <SavedList key={shown} kind={shown} />}
    </section>
  );
}

const HINTS = {
  pins: "A pinned concept is marked wherever it appears. Drag one here, or select it and press P.",
  collection: "Keep concepts here for your queries. Drag one in, or select it and press C.",
};

const FLAGS = { replaced: "replaces", obsolete: "obsolete", missing: "not in this release" };

function SavedList({ kind }: { kind: ListKind }) {
  const { work } = useSession();
  const items = work.saved.value[kind];
  const text = useSignal("");
  const rejected = useSignal<Schemas["Rejected"][]>([]);

  const add = async (names: string) => {
    const answer = await work.paste(kind, names).catch(report);
    if (!answer) return;
    rejected.value = answer.rejected;
    text.value = "";
  };
  return (
    <>
      <div class="scroll">
        {!items.length && <p class="muted padded">{HINTS[kind]}</p>}
        <ul class="saved" aria-label={kind === "pins" ? "Pins" : "Collection"}>
          {items.map(({ iri, label, status, concept }) => (
            <li key={iri}>
              {concept ? <ConceptLink concept={concept} /> : <s title={iri}>{label}</s>}
              {status !== "live" && (
                <span class="tag warning">
                  {FLAGS[status]} {status === "replaced" && label}
                </span>
              )}
              <span class="id">{concept?.id}</span>
              <IconButton
                icon={X}
                label={`Remove ${label}`}
                onClick={() => work.remove(kind, iri)}
              />
            </li>
          ))}
        </ul>
      </div>
      {rejected.value.length > 0 && (
        <div class="problem rejected" role="alert">
          {rejected.value.map(({ name, message }) => (
            <p key={name}>{message}</p>
          ))}
        </div>
      )}
      <input
        type="text"
        class="paste"
        aria-label="Identifiers or names to add"
        placeholder="Paste a list of identifiers or names"
        {...typed(text)}
        onKeyDown={({ key }) => key === "Enter" && add(text.value)}
        onPaste={(event) => {
          // The field would join the lines.
          event.preventDefault();
          void add(event.clipboardData?.getData("text") ?? "");
        }}
      />
    </>
  );
}
