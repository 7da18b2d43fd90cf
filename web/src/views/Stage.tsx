/** A scene on a canvas, with the pointer, the keyboard and the lens. The treemap and graph share it. */

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Point, Rect, Size } from "../layout/geometry";
import {
  type Cell,
  cellAt,
  type Lens,
  type LocusMode,
  neighbour,
  type Scene,
} from "../layout/scene";
import { HEADER } from "../layout/treemap";
import { conceptActions, dragConcept } from "../ui/concepts";
import { count } from "../ui/controls";
import { dragged } from "../ui/drag";
import { useSession, useSettled } from "../ui/hooks";
import { openMenu } from "../ui/Menu";
import { hasLabel } from "./draw";
import { lookOf } from "./look";
import { onShow } from "./picture";
import { useAnimation } from "./useAnimation";
import { useLens } from "./useLens";

interface StageProps {
  label: string;
  size: Size;
  /** Names where the view is. The lens is reset when it changes. */
  place: string;
  /** Must keep its identity for as long as it would give the same scene. */
  layout(lens: Lens): Scene;
  activate(cell: Cell): void;
  /** Draws a locked cell's tools. A stage without it is inside such a cell, and has no lens. */
  locus?(cell: Cell, mode: LocusMode, setMode: (mode?: LocusMode) => void): ComponentChildren;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** The elements over the cells wait until a transition is over. */
const SETTLING = 300;

export const placed = ({ x, y, width, height }: Rect) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

export function Stage({ label, size, place, layout, activate, locus }: StageProps) {
  const session = useSession();
  const hasLens = Boolean(locus) && session.settings.lens.value;
  const { lens, ...control } = useLens(hasLens, place);
  const scene = useMemo(() => layout(lens), [layout, lens]);
  const current = useRef(scene);
  current.current = scene;
  const [pointedKey, setPointed] = useState<string>();
  const [cursorKey, setCursor] = useState<string>();
  const withKey = (key?: string) => scene.cells.find((cell) => cell.key === key);
  const [pointed, cursor] = [withKey(pointedKey), withKey(cursorKey)];
  const look = lookOf(session);
  const canvas = useAnimation(scene, size, look, pointed?.concept?.id);
  const tooltip = useRef<HTMLDivElement>(null);
  const id = useId();

  useLayoutEffect(() => {
    if (locus) onShow.value = { scene, size };
  }, [scene]);

  const pointOf = (event: MouseEvent): Point => {
    const { left = 0, top = 0 } = canvas.current?.getBoundingClientRect() ?? {};
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const cellOf = (event: MouseEvent) => cellAt(scene, pointOf(event));
  const toggleLock = (cell?: Cell) => {
    if (hasLens && cell?.kind === "concept")
      control.lock(cell.key, lens.loci.has(cell.key) ? undefined : "map");
  };

  // While the pointer rests on a cell, the key needs no focus.
  useLayoutEffect(() => {
    const lockOnKey = ({ key, target, ctrlKey, metaKey }: KeyboardEvent) => {
      const isTyping = (target as Element).matches(
        "input[type=text], input[type=number], textarea",
      );
      if (key.toLowerCase() === "l" && !isTyping && !ctrlKey && !metaKey)
        toggleLock(withKey([...lens.hovered.keys()].at(-1)));
    };
    addEventListener("keydown", lockOnKey);
    return () => removeEventListener("keydown", lockOnKey);
  });

  const onPointerMove = (event: PointerEvent) => {
    setPointed(dragged.peek() ? undefined : cellOf(event)?.key);
    if (!event.buttons) control.pointAt(() => current.current, pointOf(event));
    const [x, y] = [event.clientX, event.clientY];
    if (tooltip.current) {
      tooltip.current.style.transform = `translate(${Math.min(x + 14, innerWidth - 330)}px, ${Math.min(y + 18, innerHeight - 90)}px)`;
    }
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const direction = ARROWS[event.key];
    if (direction && !event.altKey) {
      const first = scene.cells.find(
        ({ kind, concept }) => kind === "concept" && concept?.id === look.selected,
      );
      const from = cursor?.kind === "frame" ? undefined : (cursor ?? first);
      const next = from
        ? neighbour(scene, from, direction)
        : scene.cells.find(({ kind }) => kind !== "frame");
      if (next) {
        setCursor(next.key);
        control.moveTo(next);
        if (next.concept) session.select(next.concept.id);
      }
    } else if (event.key === "Enter" && cursor) activate(cursor);
    else return;
    event.preventDefault();
  };

  const onContextMenu = (event: MouseEvent) => {
    const cell = event.button ? cellOf(event) : cursor;
    if (!cell?.concept) return;
    const lock = {
      label: lens.loci.has(cell.key) ? "Unlock" : "Lock as a locus",
      keys: "L",
      run: () => toggleLock(cell),
    };
    const { concept } = cell;
    openMenu(event, [
      { label: "Select", run: () => session.select(concept.id) },
      ...conceptActions(session, concept).slice(0, -1),
      ...(hasLens && cell.kind === "concept" ? [lock] : []),
    ]);
  };

  const settled = useSettled(scene, SETTLING);
  const items = useMemo(
    () => settled.cells.filter((cell) => hasLabel(cell.rect) || cell.key === cursorKey),
    [settled, cursorKey],
  );
  const twins = useMemo(
    () =>
      items.map((cell, index) => (
        <Twin key={cell.key} id={`${id}-${index}`} cell={cell} selected={look.selected} />
      )),
    [items, look.selected],
  );
  const active = items.findIndex(({ key }) => key === cursorKey);

  return (
    <>
      <div
        class="stage"
        role="tree"
        tabIndex={0}
        aria-label={label}
        aria-busy={settled !== scene || !scene.cells.length}
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        data-cells={scene.cells.length}
        onPointerMove={onPointerMove}
        onPointerLeave={({ relatedTarget }) => {
          setPointed(undefined);
          if (relatedTarget instanceof Element && relatedTarget.closest(".locus")) control.hold();
          else control.leave();
        }}
        onPointerDown={(event) => {
          control.hold();
          const concept = cellOf(event)?.concept;
          if (concept) dragConcept(event, concept);
        }}
        onClick={(event) => {
          const cell = cellOf(event);
          setCursor(cell?.key);
          if (hasLens && event.shiftKey) toggleLock(cell);
          else if (cell) activate(cell);
        }}
        onKeyDown={onKeyDown}
        onContextMenu={onContextMenu}
      >
        <canvas ref={canvas} />
        {twins}
      </div>
      {[...lens.loci].map(([key, mode]) => {
        const cell = withKey(key);
        return cell && locus?.(cell, mode, (next) => control.lock(key, next));
      })}
      <div class="tooltip popover" ref={tooltip} hidden={!pointed}>
        {pointed && <Tip cell={pointed} />}
        {pointed && lens.hovered.size > 0 && <small>Press L to lock the enlarged cell</small>}
      </div>
    </>
  );
}

/** An invisible element over a cell, through which assistive tools read the canvas. */
function Twin({ id, cell, selected }: { id: string; cell: Cell; selected: string }) {
  const { concept, rect, open, level } = cell;
  return (
    <div
      id={id}
      role="treeitem"
      tabIndex={-1}
      aria-label={concept?.label ?? cell.caption}
      aria-level={Math.max(1, level + 1)}
      aria-selected={concept?.id === selected}
      aria-expanded={concept?.children ? open : undefined}
      style={placed({ ...rect, height: open ? Math.min(HEADER, rect.height) : rect.height })}
    />
  );
}

function Tip({ cell: { concept, hidden, caption } }: { cell: Cell }) {
  if (!concept) return <>{caption}: click to see them</>;
  const facts = [
    concept.id,
    `depth ${concept.depth}`,
    concept.descendants > 0 && `${concept.descendants.toLocaleString("en")} below`,
    hidden > 0 && `${count(hidden, "child", "children")} hidden`,
    concept.parents > 1 && count(concept.parents, "parent"),
  ];
  return (
    <>
      <strong>{concept.label}</strong>
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </>
  );
}
