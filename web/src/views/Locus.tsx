import { FileText, LayoutDashboard, LockOpen, Network } from "lucide-preact";
import { inset } from "../layout/geometry";
import type { Cell, LocusMode } from "../layout/scene";
import { DetailsCard } from "../panels/Details";
import { IconButton } from "../ui/controls";
import { useAnswer, useSession } from "../ui/hooks";
import { Neighbourhood } from "./Neighbourhood";
import { placed } from "./Stage";

const MODES = [
  ["map", "Show as a cell", LayoutDashboard],
  ["graph", "Show as a graph", Network],
  ["card", "Show as a card", FileText],
] as const;

/** A locked cell: its tools, and the graph or card that it has turned into. */
export function locus(
  { key, concept, rect }: Cell,
  mode: LocusMode,
  setMode: (mode?: LocusMode) => void,
) {
  if (!concept) return null;
  return (
    <section
      class="locus"
      key={key}
      data-mode={mode}
      aria-label={`Locus ${concept.label}`}
      style={placed(inset(rect, 1))}
    >
      <header>
        {mode !== "map" && <strong class="ellipsis">{concept.label}</strong>}
        <span class="tools">
          {MODES.map(([option, label, icon]) => (
            <IconButton
              key={option}
              icon={icon}
              label={label}
              pressed={option === mode}
              onClick={() => setMode(option)}
            />
          ))}
          <IconButton icon={LockOpen} label="Unlock" onClick={() => setMode()} />
        </span>
      </header>
      {mode === "graph" && <Neighbourhood id={concept.id} />}
      {mode === "card" && <Card id={concept.id} />}
    </section>
  );
}

function Card({ id }: { id: string }) {
  const session = useSession();
  const details = useAnswer(() => session.detailsOf(id), [id]);
  return <div class="scroll">{details && <DetailsCard details={details} />}</div>;
}
