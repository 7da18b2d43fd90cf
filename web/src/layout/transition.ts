/** The frames between two scenes. */

import { between, project, type Rect } from "./geometry";
import type { Cell, Scene } from "./scene";

export interface Shown {
  cell: Cell;
  rect: Rect;
  opacity: number;
}

/** Cells that come or go move with the nearest cell that stays, so that a change reads as a zoom. */
export function transition(before: readonly Shown[], after: Scene): (t: number) => Shown[] {
  const old = new Map(before.map((shown) => [shown.cell.key, shown]));
  const now = new Map(after.cells.map((cell) => [cell.key, cell]));
  const stays = (cell: Cell) => old.has(cell.key) && now.has(cell.key);
  // The focus that was entered or left shows the direction of the zoom.
  const turned = after.cells.filter(
    (cell) => stays(cell) && old.get(cell.key)?.cell.kind !== cell.kind,
  );
  const pivot = turned.at(-1);

  /** The old and the new place of the cell that this one moves with. */
  const guide = (cell: Cell): [Rect, Rect] | undefined => {
    let holder = cell.parent;
    while (holder && !stays(holder)) holder = holder.parent;
    const key = (pivot && !holder?.key.startsWith(pivot.key) ? pivot : holder)?.key ?? "";
    const [from, to] = [old.get(key)?.rect, now.get(key)?.rect];
    return from && to && cell.kind !== "frame" ? [from, to] : undefined;
  };

  const leaving = before
    .filter(({ cell, opacity }) => pivot && opacity === 1 && !now.has(cell.key))
    .map(({ cell, rect }) => {
      const move = guide(cell);
      return { cell, from: rect, to: move ? project(rect, ...move) : rect, start: 1, end: 0 };
    });
  const staying = after.cells.map((cell) => {
    const shown = old.get(cell.key);
    const move = shown ? undefined : guide(cell);
    const from = shown?.rect ?? (move ? project(cell.rect, move[1], move[0]) : cell.rect);
    return { cell, from, to: cell.rect, start: shown?.opacity ?? 0, end: 1 };
  });
  const frames = staying.filter(({ cell }) => cell.kind === "frame" && cell.level < 0);
  const moving = [...frames, ...leaving, ...staying.slice(frames.length)];

  return (t) =>
    (t < 1 ? moving : staying).map(({ cell, from, to, start, end }) => ({
      cell,
      rect: t < 1 ? between(from, to, t) : to,
      opacity: t < 1 ? start + (end - start) * t : 1,
    }));
}
