/** Opening an ontology from the library, and adding one to it. */

import { useSignal } from "@preact/signals";
import { FileUp, Trash2, Upload } from "lucide-preact";
import { useRef } from "preact/hooks";
import { api, body, Refusal } from "../api/client";
import { closeDialog, closeTab, library, loadLibrary, openTab, tabsOn } from "../state/app";
import { sendFile } from "../state/jobs";
import { useAttempt } from "../ui/attempt";
import { count, IconButton } from "../ui/controls";
import { Activities } from "./Activities";

function open(ontology: string) {
  openTab({ ontology });
  closeDialog();
}

export function Library() {
  const { entries = [], upload_limit: limit = Number.POSITIVE_INFINITY } = library.value ?? {};
  const picker = useRef<HTMLInputElement>(null);
  const releaseOf = useRef<string | undefined>(undefined);
  const { attempt, alert } = useAttempt();
  const removing = useSignal("");
  const limitText = `${Math.round(limit / 2 ** 30)} GB`;

  const change = (work: () => Promise<void>) => attempt(() => work().finally(loadLibrary));
  const add = (file: File | undefined, entry?: string) =>
    change(async () => {
      if (!file) return;
      if (file.size > limit) {
        const message = `${file.name} is over ${limitText}. Gzip it, or add it with: ontoloupe add FILE`;
        throw new Refusal({ message });
      }
      const name = await sendFile(file, "/api/uploads", entry ? { release_of: entry } : {});
      if (!name) return;
      const stale = entry ? tabsOn(name) : [];
      for (const tab of stale) void tab.open();
      if (!stale.length) open(name);
    });
  const remove = (name: string) =>
    change(async () => {
      await body(api.DELETE("/api/ontologies/{name}", { params: { path: { name } } }));
      tabsOn(name).forEach(closeTab);
    });
  const pick = (entry?: string) => {
    releaseOf.current = entry;
    picker.current?.click();
  };

  return (
    <div class="stack">
      {entries.length > 0 && (
        <ul class="entries" aria-label="Ontologies in the library">
          {entries.map(({ name, title, version, classes }) => (
            <li key={name}>
              <button
                type="button"
                class="entry"
                aria-label={`Open ${name}`}
                onClick={() => open(name)}
              >
                <span class="ellipsis">
                  <strong>{name}</strong> {title}
                </span>
                <small class="ellipsis">
                  {[count(classes, "concept"), version].filter(Boolean).join(" · ")}
                </small>
              </button>
              <IconButton
                icon={FileUp}
                label={`Upload a new release of ${name}`}
                onClick={() => pick(name)}
              />
              {removing.value === name ? (
                <button
                  type="button"
                  class="button danger"
                  title="Its file and your saved work are kept"
                  onClick={() => remove(name)}
                >
                  Remove
                </button>
              ) : (
                <IconButton
                  icon={Trash2}
                  label={`Remove ${name}`}
                  onClick={() => Object.assign(removing, { value: name })}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      <button
        type="button"
        class="dropzone"
        onClick={() => pick()}
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          void add(event.dataTransfer?.files[0]);
        }}
      >
        <Upload size={20} aria-hidden="true" />
        <strong>Choose an ontology file, or drop one here</strong>
        <small>OBO, OWL or RDF, gzipped or not{library.value && `, up to ${limitText}`}</small>
      </button>
      <input
        type="file"
        hidden
        ref={picker}
        onChange={({ currentTarget }) => {
          void add(currentTarget.files?.[0], releaseOf.current);
          currentTarget.value = "";
          releaseOf.current = undefined;
        }}
      />
      {alert}
      <Activities />
    </div>
  );
}
