/** The rows of a nested list, found by arithmetic, so that only those in view need exist. */

/** An expanded concept, or the top. `open` holds its expanded children by their places. */
export interface Outline {
  id: string | null;
  open: ReadonlyMap<number, Outline>;
}

/** How many children a concept has. */
export type Count = (id: string | null) => number;

export interface Row {
  parent: string | null;
  /** Its place among its siblings, after those of its ancestors. */
  places: number[];
  expanded: boolean;
}

export const COLLAPSED: Outline = { id: null, open: new Map() };

const opened = (outline: Outline) => [...outline.open].sort(([a], [b]) => a - b);

export function rowCount(outline: Outline, count: Count): number {
  let rows = count(outline.id);
  for (const child of outline.open.values()) rows += rowCount(child, count);
  return rows;
}

export function rowAt(outline: Outline, index: number, count: Count): Row {
  let place = index;
  for (const [at, child] of opened(outline)) {
    if (place <= at) break;
    const inside = rowCount(child, count);
    if (place <= at + inside) {
      const row = rowAt(child, place - at - 1, count);
      return { ...row, places: [at, ...row.places] };
    }
    place -= inside;
  }
  return { parent: outline.id, places: [place], expanded: outline.open.has(place) };
}

export function indexOf(outline: Outline, [place = 0, ...rest]: number[], count: Count): number {
  let index = place;
  for (const [at, child] of outline.open) if (at < place) index += rowCount(child, count);
  const child = outline.open.get(place);
  return child && rest.length ? index + 1 + indexOf(child, rest, count) : index;
}

/** Expand each concept of a path. A step without an id is one that is expanded already. */
export function expand(outline: Outline, path: { place: number; id?: string }[]): Outline {
  const [step, ...rest] = path;
  if (!step) return outline;
  const child = outline.open.get(step.place) ?? { id: step.id ?? null, open: new Map() };
  return { ...outline, open: new Map(outline.open).set(step.place, expand(child, rest)) };
}

export function collapse(outline: Outline, [place = 0, ...rest]: number[]): Outline {
  const open = new Map(outline.open);
  const child = open.get(place);
  if (child && rest.length) open.set(place, collapse(child, rest));
  else open.delete(place);
  return { ...outline, open };
}
