import { ChevronDown, ChevronRight } from "lucide-preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Brief } from "../api/client";
import { css } from "../layout/colour";
import { clamp } from "../layout/geometry";
import { COLLAPSED, collapse, expand, indexOf, type Row, rowAt, rowCount } from "../layout/outline";
import type { Cell } from "../layout/scene";
import { STRONG_HIT } from "../state/paint";
import { latest } from "../state/session";
import { conceptHandle } from "../ui/concepts";
import { useSession, useSize } from "../ui/hooks";
import { type Look, lookOf, painted } from "./look";
import { onShow } from "./picture";

const ROW = 26;
const INDENT = 18;
const CHUNK = 100;
const OVERSCAN = 6;

type Line = Row & { index: number; concept?: Brief };

/** The nested list. Only the rows in view exist, and only their pages are fetched. */
export function List() {
  const session = useSession();
  const { selected, at, parts } = session.settings;
  const branches = session.byLabel.value;
  const [box, size] = useSize<HTMLDivElement>();
  const [outline, setOutline] = useState(COLLAPSED);
  const [top, setTop] = useState(0);
  const [cursor, setCursor] = useState<number[]>([0]);
  const chosenHere = useRef("");
  const isSeeking = useRef(false);
  const id = useId();

  let isLoading = false;
  const count = (parent: string | null) => {
    const total = branches.total(parent) ?? branches.page(parent, 0, CHUNK)?.total;
    isLoading ||= total === undefined;
    return total ?? 0;
  };
  const total = rowCount(outline, count);
  const lineAt = (index: number): Line => {
    const row = rowAt(outline, index, count);
    const place = row.places.at(-1) ?? 0;
    return {
      ...row,
      index,
      concept: branches.page(row.parent, place - (place % CHUNK), CHUNK)?.children[place % CHUNK],
    };
  };
  const first = Math.max(0, Math.floor(top / ROW) - OVERSCAN);
  const last = Math.min(total, Math.ceil((top + size.height) / ROW) + OVERSCAN);
  const lines = Array.from({ length: Math.max(0, last - first) }, (_, n) => lineAt(first + n));
  const cursorIndex = indexOf(outline, cursor, count);
  const look = lookOf(session);

  useLayoutEffect(() => {
    setOutline(COLLAPSED);
    chosenHere.current = "";
  }, [branches]);

  // Open the way to whatever is selected elsewhere.
  const wanted = selected.value || session.path.value?.at(-1)?.id;
  useLayoutEffect(() => {
    if (!wanted || wanted === chosenHere.current) return;
    const through = [...at.peek().filter((step) => step !== wanted), wanted];
    return latest(session.pathThrough(through, "label", parts.peek()), (path) => {
      if (!path) return;
      setOutline((old) =>
        expand(old, selected.peek() ? path.slice(0, Math.max(1, path.length - 1)) : path),
      );
      setCursor(path.map(({ place }) => place));
      isSeeking.current = true;
    });
  }, [wanted, branches]);

  useLayoutEffect(() => {
    const element = box.current;
    if (element && isSeeking.current && !isLoading && size.height) {
      const y = cursorIndex * ROW;
      const isNear = Math.abs(y - top - size.height / 2) < size.height / 2 + ROW;
      element.scrollTop = isNear ? clamp(top, y + ROW - size.height, y) : y - size.height / 3;
      isSeeking.current = false;
    }
    onShow.value = {
      size,
      scene: {
        cells: lines.flatMap((line) => asCell(line, top, size.width, size.height)),
        edges: [],
      },
    };
  });

  const choose = ({ concept, places, parent }: Line) => {
    setCursor(places);
    isSeeking.current = true;
    if (!concept) return;
    chosenHere.current = concept.id;
    void session.reveal(...(parent ? [parent] : []), concept.id);
  };
  const sizeOf = (concept?: Brief) =>
    concept ? concept.children + (parts.value ? concept.parts : 0) : 0;
  const toggle = ({ concept, places, expanded }: Line) => {
    const path = places.map((place, n) => ({
      place,
      id: n === places.length - 1 ? concept?.id : undefined,
    }));
    if (sizeOf(concept)) setOutline(expanded ? collapse(outline, places) : expand(outline, path));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const line = lineAt(cursorIndex);
    const page = Math.floor(size.height / ROW);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: total,
      Home: -total,
    };
    const step = steps[event.key];
    if (event.altKey) return;
    if (step) choose(lineAt(clamp(cursorIndex + step, 0, total - 1)));
    else if (event.key === "Enter" || event.key === (line.expanded ? "ArrowLeft" : "ArrowRight"))
      toggle(line);
    else if (event.key === "ArrowLeft" && line.parent)
      choose(lineAt(indexOf(outline, line.places.slice(0, -1), count)));
    else return;
    event.preventDefault();
  };

  return (
    <div
      class="view list"
      role="tree"
      aria-label="List"
      aria-busy={isLoading}
      aria-activedescendant={
        cursorIndex >= first && cursorIndex < last ? `${id}-${cursorIndex}` : undefined
      }
      tabIndex={0}
      ref={box}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${total * ROW}px` }} />
      {lines.map((line) => {
        const { concept, index, places, expanded, parent } = line;
        if (!concept) return null;
        const Twisty = expanded ? ChevronDown : ChevronRight;
        const paint = look.paints.of(concept.id);
        const isPainted = paint.rules.length > 0 || paint.score > 0;
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the list handles the keys
          <div
            key={places.join()}
            id={`${id}-${index}`}
            class="row"
            role="treeitem"
            tabIndex={-1}
            aria-label={concept.label}
            aria-level={places.length}
            aria-posinset={(places.at(-1) ?? 0) + 1}
            aria-setsize={count(parent)}
            aria-selected={concept.id === look.selected}
            aria-expanded={sizeOf(concept) ? expanded : undefined}
            style={{
              top: `${index * ROW}px`,
              paddingLeft: `${4 + (places.length - 1) * INDENT}px`,
              background: isPainted
                ? css(painted(look.colours.paper, paint, look.colours))
                : undefined,
            }}
            onClick={({ target }) =>
              (target as Element).closest(".twisty") ? toggle(line) : choose(line)
            }
            onDblClick={({ target }) => (target as Element).closest(".twisty") || toggle(line)}
            {...conceptHandle(session, concept)}
          >
            <span class="twisty">
              {sizeOf(concept) > 0 && <Twisty size={14} aria-hidden="true" />}
            </span>
            {branches.isPart(parent, concept.id) && <span class="tag">part</span>}
            <span>{concept.label}</span>
            <Marks concept={concept} look={look} isClosed={!expanded} />
            <small>
              {[
                !expanded && sizeOf(concept) > 0 && `+${sizeOf(concept).toLocaleString("en")}`,
                look.note(concept),
              ]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </div>
        );
      })}
    </div>
  );
}

function Marks({ concept, look, isClosed }: { concept: Brief; look: Look; isClosed: boolean }) {
  const { rulesBelow, scoreBelow } = look.paints.of(concept.id);
  return (
    <>
      {look.pinned.has(concept.id) && (
        <i class="mark" title="Pinned" style={{ background: look.colours.pin }} />
      )}
      {concept.parents > 1 && <i class="mark diamond" title={`${concept.parents} parents`} />}
      {isClosed && scoreBelow >= STRONG_HIT && (
        <i
          class="mark ringed"
          title="Holds a strong hit"
          style={{ background: css(look.colours.stain) }}
        />
      )}
      {isClosed &&
        rulesBelow
          .map(css)
          .map((colour) => (
            <i key={colour} class="mark" title="Holds a match" style={{ background: colour }} />
          ))}
    </>
  );
}

/** A row in view, as an export draws it. */
function asCell(
  { concept, index, places, expanded }: Line,
  top: number,
  width: number,
  height: number,
): Cell[] {
  const [x, y] = [(places.length - 1) * INDENT, index * ROW - top];
  if (!concept || y < 0 || y + ROW > height) return [];
  const rect = { x, y, width: width - x, height: ROW };
  return [
    {
      key: places.join(),
      kind: "concept",
      concept,
      rect,
      level: 2,
      open: false,
      hidden: expanded ? 0 : concept.children,
      branch: 0,
    },
  ];
}
