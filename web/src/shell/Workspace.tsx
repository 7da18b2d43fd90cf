import { PanelLeftClose, PanelLeftOpen } from "lucide-preact";
import { ConceptPanel } from "../panels/ConceptPanel";
import { Help } from "../panels/Help";
import { Highlights } from "../panels/Highlights";
import { QueryPanel } from "../panels/QueryPanel";
import { ViewControls } from "../panels/ViewControls";
import { leftPanel, leftState } from "../state/preferences";
import { bound, IconButton, Segments } from "../ui/controls";
import { Centre } from "../views/Centre";

const PANELS = [
  ["view", "View"],
  ["highlight", "Highlight"],
  ["help", "Help"],
] as const;

export function Workspace() {
  return (
    <div class="workspace">
      <Left />
      <Centre />
      <aside class="right" aria-label="Concepts and query">
        <ConceptPanel />
        <QueryPanel />
      </aside>
    </div>
  );
}

function Left() {
  const isOpen = leftState.value === "open";
  const { onChange: setState } = bound(leftState);
  return (
    <aside class="panel left" aria-label="Controls" data-open={isOpen} data-tour="left">
      <div class="left-head">
        {isOpen && <Segments tabs label="Control panels" options={PANELS} {...bound(leftPanel)} />}
        <IconButton
          icon={isOpen ? PanelLeftClose : PanelLeftOpen}
          label={isOpen ? "Hide the controls" : "Show the controls"}
          onClick={() => setState(isOpen ? "closed" : "open")}
        />
      </div>
      {isOpen &&
        { view: <ViewControls />, highlight: <Highlights />, help: <Help /> }[leftPanel.value]}
    </aside>
  );
}
