import { Download, Droplet, ScanSearch } from "lucide-preact";
import { Comparison } from "../panels/Comparison";
import { bound, IconButton, Segments, toggle } from "../ui/controls";
import { useSession } from "../ui/hooks";
import { openMenu } from "../ui/Menu";
import { Breadcrumb } from "./Breadcrumb";
import { List } from "./List";
import { locus } from "./Locus";
import { legendOf } from "./legend";
import { lookOf } from "./look";
import { Neighbourhood } from "./Neighbourhood";
import { exportPicture } from "./picture";
import { Treemap } from "./Treemap";

const VIEWS = [
  ["treemap", "Treemap"],
  ["list", "List"],
  ["graph", "Graph"],
] as const;

export function Centre() {
  const session = useSession();
  const { view, lens, stain, compare } = session.settings;
  const exports = (["svg", "png"] as const).map((format) => ({
    label: `Save as ${format.toUpperCase()}`,
    run: () => exportPicture(session, format),
  }));
  return (
    <main class="centre" data-tour="centre">
      <div class="toolbar">
        <Segments label="View" options={VIEWS} {...bound(view)} />
        <span class="spacer" />
        {view.value !== "list" && (
          <IconButton
            wide
            icon={ScanSearch}
            label="Focus mode"
            pressed={lens.value}
            onClick={() => toggle(lens)}
          />
        )}
        <IconButton
          wide
          icon={Droplet}
          label="Similarity stain"
          pressed={stain.value}
          onClick={() => toggle(stain)}
        />
        <IconButton
          icon={Download}
          label="Export the view"
          onClick={(event) => openMenu(event, exports)}
        />
      </div>
      <Breadcrumb />
      {session.profile.classes === 0 ? (
        <p class="view empty">This ontology has no classes.</p>
      ) : (
        { treemap: <Treemap />, list: <List />, graph: <Graph /> }[view.value]
      )}
      <Legend />
      {compare.value && <Comparison />}
    </main>
  );
}

function Graph() {
  const session = useSession();
  const id =
    session.settings.selected.value ||
    session.path.value?.at(-1)?.id ||
    session.bySize.page(null, 0, 1)?.children[0]?.id;
  return id ? <Neighbourhood id={id} locus={locus} /> : <div class="view" />;
}

function Legend() {
  const session = useSession();
  const { stain, marks } = session.settings;
  return (
    <ul class="legend" aria-label="Legend">
      {legendOf(lookOf(session)).map(({ text, outline, fill, stroke }) => (
        <li key={text}>
          <svg width="12" height="12" viewBox="-6 -6 12 12" aria-hidden="true">
            <path d={outline} fill={fill ?? "none"} stroke={stroke} />
          </svg>
          <span class="ellipsis">{text}</span>
        </li>
      ))}
      {stain.value && !session.query.answer.value && <li class="hint">The stain needs a query</li>}
      {marks.value && !stain.value && (
        <li>
          <button type="button" class="link" onClick={() => bound(marks).onChange("")}>
            Hide the review's stain
          </button>
        </li>
      )}
    </ul>
  );
}
