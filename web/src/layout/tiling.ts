/** Dividing a rectangle among weights. */

import { hierarchy, treemap, treemapBinary, treemapSlice, treemapSquarify } from "d3-hierarchy";
import type { Rect, Size } from "./geometry";

/** Each is laid out in a space this many times narrower, which makes its tiles as much wider. */
const TILINGS = {
  wide: { tile: treemapSquarify.ratio(1), widening: 2.6 },
  square: { tile: treemapSquarify.ratio(1), widening: 1 },
  binary: { tile: treemapBinary, widening: 1.4 },
  rows: { tile: treemapSlice, widening: 1 },
};

export type Tiling = keyof typeof TILINGS;

interface Tile {
  weight: number;
  children?: Tile[];
}

/** One rectangle for each weight, in order, none much under `leastArea`. */
export function tile(weights: number[], size: Size, tiling: Tiling, leastArea: number): Rect[] {
  const { tile, widening } = TILINGS[tiling];
  const least = leastArea / (size.width * size.height);
  const children = withFloor(weights, least).map((weight) => ({ weight }));
  const root = hierarchy<Tile>({ weight: 0, children }).sum((node) => node.weight);
  const laid = treemap<Tile>()
    .tile(tile)
    .size([size.width / widening, size.height])(root);
  return (laid.children ?? []).map(({ x0, x1, y0, y1 }) => ({
    x: x0 * widening,
    y: y0,
    width: (x1 - x0) * widening,
    height: y1 - y0,
  }));
}

/** Raise the smallest weights until each has the share `least`, so that none is a sliver. */
function withFloor(weights: number[], least: number): number[] {
  if (least * weights.length >= 1) return weights.map(() => 1);
  let rest = weights.reduce((sum, weight) => sum + weight, 0);
  let raised = 0;
  let floor = least * rest;
  for (const weight of weights.toSorted((a, b) => a - b)) {
    if (weight >= floor) break;
    rest -= weight;
    raised++;
    floor = (least * rest) / (1 - least * raised);
  }
  return weights.map((weight) => Math.max(weight, floor));
}
