/** What a layout produces and a painter draws. */

import type { Brief } from "../api/client";
import { centre, contains, type Point, type Rect } from "./geometry";

export interface Cell {
  /** Stands for the same thing from one layout to the next. */
  key: string;
  /** A `frame` is the focus or one of its ancestors; `more` stands for children left out. */
  kind: "concept" | "frame" | "more";
  concept?: Brief;
  rect: Rect;
  parent?: Cell;
  level: number;
  /** Whether its children are drawn inside it. */
  open: boolean;
  /** How many children are not drawn. */
  hidden: number;
  /** Which top-level branch it is in, for its colour. */
  branch: number;
  /** Whether its label is set in the middle of its height, as a graph's node has it. */
  centred?: boolean;
  /** A relation's name, or the text of a `more`. */
  caption?: string;
  /** For a `more`: the siblings that are drawn. */
  beside?: Brief[];
}

export interface Edge {
  from: string;
  to: string;
  dashed: boolean;
}

export interface Scene {
  /** Each comes after the cell that holds it. */
  cells: Cell[];
  edges: Edge[];
}

export type LocusMode = "map" | "graph" | "card";

/** The hovered cells, outermost first, each with the point at which it was entered. */
export interface Lens {
  hovered: ReadonlyMap<string, Point>;
  loci: ReadonlyMap<string, LocusMode>;
}

export const NO_LENS: Lens = { hovered: new Map(), loci: new Map() };

const SEPARATOR = "\n";

export const keyOf = (path: readonly string[]) => path.map((id) => SEPARATOR + id).join("");
export const childKey = (key: string, id: string) => key + SEPARATOR + id;
export const pathOf = (key: string) => key.split(SEPARATOR).slice(1);

export function cellAt(scene: Scene, point: Point): Cell | undefined {
  return scene.cells.findLast((cell) => contains(cell.rect, point));
}

/** The hover after the pointer rests at a point. It deepens a level at a time, so nothing races. */
export function hoverAt(scene: Scene, hovered: Lens["hovered"], point: Point): Lens["hovered"] {
  const chain: Cell[] = [];
  for (let cell = cellAt(scene, point); cell; cell = cell.parent) {
    if (cell.kind === "concept") chain.unshift(cell);
  }
  const next = new Map<string, Point>();
  for (const { key } of chain) {
    const entered = hovered.get(key);
    next.set(key, entered ?? point);
    if (!entered) return next;
  }
  return hovered;
}

/** The nearest sibling in a direction, for the arrow keys. */
export function neighbour(scene: Scene, from: Cell, direction: Point): Cell | undefined {
  const origin = centre(from.rect);
  let nearest: Cell | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const cell of scene.cells) {
    if (cell.parent !== from.parent || cell.kind === "frame") continue;
    const { x, y } = centre(cell.rect);
    const along = (x - origin.x) * direction.x + (y - origin.y) * direction.y;
    const across = Math.abs((x - origin.x) * direction.y + (y - origin.y) * direction.x);
    if (along > 0.5 && along + 3 * across < least) [nearest, least] = [cell, along + 3 * across];
  }
  return nearest;
}
