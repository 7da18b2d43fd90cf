/** Both ends of an item in their hierarchies, side by side, with the links between them. */

import type { Name, Schemas } from "../api/client";
import { openTab } from "../state/app";
import { count } from "../ui/controls";
import { pixels } from "../ui/pixels";

type End = Schemas["End"];

const ROW = 22;
const GAP = 72;

/** The row of each concept shown, where the item's own ends are both in row `level`. */
function rowsOf({ above, id, below }: End, level: number): Map<string, number> {
  const ids = [...above.map((step) => step.id), id ?? "", ...below.map((child) => child.id)];
  return new Map(ids.map((name, place) => [name, level - above.length + place]));
}

export function Hierarchies({ page, item }: { page: Schemas["Page"]; item: Schemas["Case"] }) {
  const { left, right } = item;
  const level = Math.max(left.above.length, right.above.length);
  const [leftRows, rightRows] = [rowsOf(left, level), rowsOf(right, level)];
  const middle = (row = level) => (row + 0.5) * ROW;
  const curve = (from?: number, to?: number) =>
    `M2 ${middle(from)}C${GAP / 2} ${middle(from)} ${GAP / 2} ${middle(to)} ${GAP - 2} ${middle(to)}`;
  const hasObject = Boolean(right.label);
  return (
    <div class="hierarchies" style={{ gridTemplateColumns: `1fr ${GAP}px 1fr` }}>
      <Tree end={left} level={level} ontology={page.source} />
      <svg width={GAP} height={ROW} role="img" aria-label="Links between the hierarchies">
        {item.ties.map(({ subject, object, status }) => (
          <path
            key={subject + object}
            data-status={status}
            d={curve(leftRows.get(subject), rightRows.get(object))}
          />
        ))}
        {hasObject && <path class="own" data-status={item.status} d={curve()} />}
      </svg>
      {hasObject ? <Tree end={right} level={level} ontology={page.target} /> : <span />}
      <About end={left} ontology={page.source} />
      <span />
      {hasObject && <About end={right} ontology={page.target} />}
    </div>
  );
}

function Tree({ end, level, ontology }: { end: End; level: number; ontology: string }) {
  const depth = end.above.length;
  const row = ({ id, label }: Name, indent: number) => (
    <li
      key={id}
      style={pixels({ height: ROW, paddingLeft: 6 + 10 * indent })}
      data-own={id === (end.id ?? "")}
    >
      <button
        type="button"
        class="ellipsis"
        title={`${label} (${id})`}
        disabled={!id}
        onClick={() => openTab({ ontology, at: [id], selected: id })}
      >
        {label}
      </button>
    </li>
  );
  return (
    <ul
      style={pixels({ paddingTop: (level - depth) * ROW })}
      aria-label={`${end.label} in ${ontology}`}
    >
      {end.above.map(row)}
      {row({ id: end.id ?? "", label: end.label }, depth)}
      {end.below.map((child) => row(child, depth + 1))}
      {end.hidden > 0 && (
        <li style={pixels({ paddingLeft: 16 + 10 * depth })}>
          <small>and {count(end.hidden, "more child", "more children")}</small>
        </li>
      )}
    </ul>
  );
}

function About({ end, ontology }: { end: End; ontology: string }) {
  return (
    <div class="about">
      <p class="id">{end.id ? `${end.id} in ${ontology}` : `Not in ${ontology}`}</p>
      {end.definition && <p>{end.definition}</p>}
      {end.synonyms.length > 0 && <p class="muted">Also called {end.synonyms.join("; ")}</p>}
      {end.other_parents.length > 0 && (
        <p class="muted">Also under {end.other_parents.map(({ label }) => label).join("; ")}</p>
      )}
    </div>
  );
}
