import { MOST_DEPTH } from "../state/settings";
import { bound, Check, Select } from "../ui/controls";
import { useSession } from "../ui/hooks";

const SIZES = [
  ["balanced", "Balanced"],
  ["proportional", "Proportional"],
  ["equal", "Equal"],
] as const;

const TILINGS = [
  ["wide", "Wide, for labels"],
  ["square", "Square"],
  ["binary", "Binary"],
  ["rows", "Rows"],
] as const;

const SHOWN = [
  ["all", "All concepts"],
  ["branches", "Those with children"],
  ["marked", "Highlights, hits and pins"],
] as const;

export function ViewControls() {
  const { settings, profile } = useSession();
  const { view, depth } = settings;
  return (
    <div class="scroll form">
      {view.value === "treemap" && (
        <>
          <div class="field">
            <label for="depth">
              Depth <span class="id">{depth.value}</span>
            </label>
            <input
              id="depth"
              type="range"
              min={1}
              max={MOST_DEPTH}
              value={depth.value}
              onInput={(event) => bound(depth).onChange(event.currentTarget.valueAsNumber)}
            />
          </div>
          <Select label="Cell size" options={SIZES} {...bound(settings.size)} />
          <Select label="Tiling" options={TILINGS} {...bound(settings.tiling)} />
          <Select label="Show" options={SHOWN} {...bound(settings.show)} />
          <Check setting={settings.dense}>Cells too small for a label</Check>
        </>
      )}
      {view.value === "list" &&
        (profile.has_parts ? (
          <Check setting={settings.parts}>Nest by part-of too</Check>
        ) : (
          <p class="muted">This ontology has no part-of relations.</p>
        ))}
      {view.value === "graph" && (
        <p class="muted">
          Solid arrows point to parents. Dashed ones are other relations. Click a neighbour to go to
          it.
        </p>
      )}
      <fieldset class="field">
        <legend>Labels</legend>
        <Check setting={settings.ids}>Identifiers</Check>
        <Check setting={settings.depths}>Depth numbers</Check>
        <Check setting={settings.counts}>Descendant counts</Check>
      </fieldset>
    </div>
  );
}
