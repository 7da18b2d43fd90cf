import { Columns2, Download, Redo2, Save, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body, within } from "../api/client";
import { report } from "../state/notices";
import { IconButton } from "../ui/controls";
import { download } from "../ui/download";
import { useSession } from "../ui/hooks";
import { openMenu } from "../ui/Menu";
import { Builder } from "./Builder";
import { QueryText } from "./QueryText";
import { Results } from "./Results";
import { SavedQueries, SaveForm } from "./SavedQueries";

export function QueryPanel() {
  const { query, settings, scope, profile } = useSession();
  const [isSaving, setSaving] = useState(false);
  const answer = query.problem.value ? null : query.answer.value;

  const exports = (["csv", "tsv", "json"] as const).map((style) => ({
    label: `Save as ${style.toUpperCase()}`,
    run: () =>
      body(
        api.POST("/api/ontologies/{name}/export", {
          ...within(scope, { style }),
          body: query.request,
          parseAs: "blob",
        }),
      ).then(
        // Without a byte-order mark, Excel misreads accents.
        (file) =>
          download(
            `${profile.name}-results.${style}`,
            new Blob(style === "json" ? [file] : ["\ufeff", file]),
          ),
        report,
      ),
  }));
  const compare = () => {
    settings.compare.value = settings.compare.value ? "" : (answer?.text ?? "");
  };

  return (
    <section class="panel query" aria-label="Query" data-tour="query">
      <header class="panel-head">
        <h2 class="spacer">Query</h2>
        <IconButton
          icon={Undo2}
          label="Undo"
          disabled={!query.past.value.length}
          onClick={() => query.undo()}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          disabled={!query.future.value.length}
          onClick={() => query.redo()}
        />
        <IconButton
          icon={Save}
          label="Save the query"
          disabled={!answer}
          pressed={isSaving}
          onClick={() => setSaving(!isSaving)}
        />
        <IconButton
          icon={Columns2}
          label="Compare with another query"
          disabled={!answer}
          pressed={Boolean(settings.compare.value)}
          onClick={compare}
        />
        <IconButton
          icon={Download}
          label="Export the results"
          disabled={!answer}
          onClick={(event) => openMenu(event, exports)}
        />
      </header>
      {isSaving && <SaveForm onDone={() => setSaving(false)} />}
      <QueryText />
      <div class="scroll building">
        <Builder />
        <SavedQueries />
      </div>
      <Results />
    </section>
  );
}
