/** An inline style of lengths in pixels. */
export function pixels(lengths: Record<string, number>) {
  return Object.fromEntries(Object.entries(lengths).map(([name, n]) => [name, `${n}px`]));
}
