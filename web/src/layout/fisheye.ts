/** A discrete Cartesian fisheye: each axis is stretched on its own, so no two cells change order. */

import { clamp, type Point, type Rect } from "./geometry";

export interface Focus {
  rect: Rect;
  /** The shares of the width and of the height that it asks for. */
  share: Point;
  /** A point that must stay inside it: the pointer. */
  anchor?: Point;
}

interface Span {
  from: number;
  to: number;
  share: number;
  anchor?: number;
}

type Stretch = (position: number) => number;

const MOST_SHARED = 0.86;
const LEAST_SCALE = 0.1;
const ANCHOR_MARGIN = 8;

export function fisheye(bounds: Rect, foci: readonly Focus[]): (rect: Rect) => Rect {
  if (!foci.length) return (rect) => rect;
  const along = (axis: "x" | "y", extent: "width" | "height") =>
    stretch(
      bounds[axis],
      bounds[axis] + bounds[extent],
      foci.map(({ rect, share, anchor }) => ({
        from: rect[axis],
        to: rect[axis] + rect[extent],
        share: share[axis],
        anchor: anchor?.[axis],
      })),
    );
  const [fx, fy] = [along("x", "width"), along("y", "height")];
  return (rect) => {
    const [x, y] = [fx(rect.x), fy(rect.y)];
    return { x, y, width: fx(rect.x + rect.width) - x, height: fy(rect.y + rect.height) - y };
  };
}

function stretch(start: number, end: number, spans: Span[]): Stretch {
  const magnify = magnifier(start, end, spans);
  const held = spans.find((span) => span.anchor !== undefined);
  if (held?.anchor === undefined) return magnify;

  // Widen the hovered span until it holds the pointer, leaving its neighbours some room.
  const [from, to] = [magnify(held.from), magnify(held.to)];
  const anchor = clamp(held.anchor, start, end);
  const low = Math.min(from, Math.max(anchor - ANCHOR_MARGIN, (start + anchor) / 2));
  const high = Math.max(to, Math.min(anchor + ANCHOR_MARGIN, (anchor + end) / 2));
  const widen = piecewise([start, from, to, end], [start, low, high, end]);
  return (position) => widen(magnify(position));
}

function magnifier(start: number, end: number, spans: Span[]): Stretch {
  const length = end - start;
  const ends = spans.flatMap(({ from, to }) => [clamp(from, start, end), clamp(to, start, end)]);
  const stops = [...new Set([start, end, ...ends])].sort((a, b) => a - b);
  const fit = Math.min(1, MOST_SHARED / spans.reduce((sum, span) => sum + span.share, 0));

  const pieces = stops.slice(1).map((to, index) => {
    const from = stops[index] ?? start;
    const middle = (from + to) / 2;
    const scales = spans
      .filter((span) => span.from <= middle && middle <= span.to)
      .map((span) => Math.max(1, (span.share * fit * length) / (span.to - span.from)));
    return { length: to - from, scale: Math.max(0, ...scales) };
  });
  const taken = pieces.reduce((sum, piece) => sum + piece.length * piece.scale, 0);
  const rest = pieces.reduce((sum, piece) => sum + (piece.scale ? 0 : piece.length), 0);
  const restScale = Math.max(LEAST_SCALE, (length - taken) / (rest || 1));

  let reached = 0;
  const sums = pieces.map((piece) => {
    reached += piece.length * (piece.scale || restScale);
    return reached;
  });
  return piecewise(stops, [start, ...sums.map((sum) => start + (length * sum) / reached)]);
}

function piecewise(domain: number[], range: number[]): Stretch {
  return (position) => {
    let index = 1;
    while (index < domain.length - 1 && position > (domain[index] ?? 0)) index++;
    const [a = 0, b = a] = [domain[index - 1], domain[index]];
    const [c = 0, d = c] = [range[index - 1], range[index]];
    return b > a ? c + ((position - a) / (b - a)) * (d - c) : d;
  };
}
