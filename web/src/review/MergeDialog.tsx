/** The merged ontology: a preview, and the ways on from it. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api, body, type Schemas } from "../api/client";
import { Activities } from "../shell/Activities";
import { loadLibrary, openTab, tabsOn } from "../state/app";
import { follow } from "../state/jobs";
import type { Review } from "../state/review";
import { useAttempt } from "../ui/attempt";
import { count } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { pixels } from "../ui/pixels";
import { save } from "./Toolbar";

const SIGNS: Record<string, string> = {
  "owl:equivalentClass": "≡",
  "skos:exactMatch": "≡",
  "skos:narrowMatch": "⊒",
};

export function MergeDialog({ review, page }: { review: Review; page: Schemas["Page"] }) {
  const preview = useSignal<Schemas["Preview"] | null>(null);
  const { attempt, alert, isBusy } = useAttempt();
  const request = { params: review.params };
  const close = () => review.ask("");
  useEffect(() => {
    void attempt(async () => {
      if (!(await follow(await body(api.POST("/api/reviews/{review_id}/merge", request)))))
        return close();
      preview.value = await body(api.GET("/api/reviews/{review_id}/merge", request));
    });
  }, []);
  const open = async () => {
    const ontology = await follow(
      await body(api.POST("/api/reviews/{review_id}/merge/entry", request)),
    );
    if (!ontology) return;
    close();
    for (const tab of tabsOn(ontology)) void tab.open();
    openTab({ ontology, marks: review.id });
    await loadLibrary();
  };

  const shown = preview.value;
  return (
    <Dialog title={`Merging ${page.source} and ${page.target}`} onClose={close}>
      <div class="stack">
        <p class="muted">
          The merge takes the accepted mappings, and the open ones proposed at 90% or more.
        </p>
        {shown && (
          <>
            <p>{shown.summary}</p>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
            <section class="merged scroll" aria-label="The merged hierarchy" tabIndex={0}>
              {shown.left_out.map((why) => (
                <p class="notice" key={why}>
                  <strong>Left out.</strong> {why}
                </p>
              ))}
              {!shown.lines.length && (
                <p class="muted">Nothing links the two yet. Accept some mappings first.</p>
              )}
              {shown.lines.map(({ depth, label, relation, descendants }, place) => (
                <p key={place} style={pixels({ paddingLeft: 14 * depth })}>
                  {relation ? (
                    <mark>
                      {SIGNS[relation]} {label}
                    </mark>
                  ) : (
                    label
                  )}{" "}
                  {descendants > 0 && (
                    <small>with {count(descendants, "class", "classes")} below</small>
                  )}
                </p>
              ))}
              {shown.hidden > 0 && (
                <small>and {count(shown.hidden, "more line")}, which the tab shows</small>
              )}
            </section>
            <div class="row-end">
              <small class="spacer">The marked classes come from {page.source}.</small>
              <button
                type="button"
                class="button"
                disabled={isBusy}
                onClick={() =>
                  attempt(() => save(review, "merged", `${page.source}-${page.target}.ttl`))
                }
              >
                Save as Turtle
              </button>
              <button
                type="button"
                class="button primary"
                disabled={isBusy}
                onClick={() => attempt(open)}
              >
                Open in a tab
              </button>
            </div>
          </>
        )}
        {alert}
        <Activities />
      </div>
    </Dialog>
  );
}
