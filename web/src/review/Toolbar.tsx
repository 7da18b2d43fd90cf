import { CheckCheck, Download, Droplet, GitMerge, Plus, Undo2 } from "lucide-preact";
import { api, body, type Schemas } from "../api/client";
import { openTab } from "../state/app";
import { report } from "../state/notices";
import { reviewer } from "../state/preferences";
import type { Review } from "../state/review";
import { IconButton, typed } from "../ui/controls";
import { download } from "../ui/download";
import { openMenu } from "../ui/Menu";

export async function save(
  review: Review,
  form: "table" | "robot" | "owl" | "merged",
  name: string,
) {
  const params = { path: { ...review.params.path, form } };
  const request = api.GET("/api/reviews/{review_id}/exports/{form}", { params, parseAs: "blob" });
  download(name, await body(request));
}

export function Toolbar({ review, page }: { review: Review; page: Schemas["Page"] }) {
  const isMappings = page.kind === "mappings";
  const stem = isMappings ? `${page.source}-${page.target}` : page.source;
  const files = [
    [
      "table",
      ...(isMappings ? ["SSSOM, with rejections", "sssom.tsv"] : ["a table of all items", "tsv"]),
    ],
    ["robot", "a ROBOT template", "robot.tsv"],
    ["owl", "OWL, the accepted only", "accepted.owl"],
  ] as const;
  const exports = files.map(([form, what, suffix]) => ({
    label: `Save as ${what}`,
    run: () => save(review, form, `${stem}.${suffix}`).catch(report),
  }));
  return (
    <div class="toolbar">
      <input
        type="text"
        class="reviewer"
        aria-label="Reviewer"
        placeholder="Your name or ORCID"
        maxLength={200}
        {...typed(reviewer)}
      />
      <span class="spacer" />
      <IconButton
        wide
        icon={Undo2}
        label="Undo"
        disabled={!review.tokens.value.length}
        onClick={() => review.undo()}
      />
      <IconButton
        wide
        icon={CheckCheck}
        label="Accept many"
        onClick={() => review.ask("threshold")}
      />
      <IconButton wide icon={Plus} label="Add" onClick={() => review.ask("addition")} />
      <IconButton
        wide
        icon={Droplet}
        label="Show where"
        onClick={() => openTab({ ontology: page.source, marks: review.id })}
      />
      {isMappings && (
        <IconButton wide icon={GitMerge} label="Merge" onClick={() => review.ask("merge")} />
      )}
      <IconButton
        wide
        icon={Download}
        label="Export"
        onClick={(event) => openMenu(event, exports)}
      />
    </div>
  );
}
