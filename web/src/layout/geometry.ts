export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

export function inset(rect: Rect, sides: number, top = sides): Rect {
  return {
    x: rect.x + sides,
    y: rect.y + top,
    width: Math.max(0, rect.width - 2 * sides),
    height: Math.max(0, rect.height - top - sides),
  };
}

export function centre(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

/** Where `rect` goes when `from` is stretched onto `to`. */
export function project(rect: Rect, from: Rect, to: Rect): Rect {
  const sx = to.width / (from.width || 1);
  const sy = to.height / (from.height || 1);
  return {
    x: to.x + (rect.x - from.x) * sx,
    y: to.y + (rect.y - from.y) * sy,
    width: rect.width * sx,
    height: rect.height * sy,
  };
}

export function between(a: Rect, b: Rect, t: number): Rect {
  return {
    x: a.x + (b.x - a.x) * t,
    y: a.y + (b.y - a.y) * t,
    width: a.width + (b.width - a.width) * t,
    height: a.height + (b.height - a.height) * t,
  };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
