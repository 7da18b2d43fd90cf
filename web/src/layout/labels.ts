/** Each label without the first words that it shares with two of its siblings, for a tight cell. */
export function distinguishing(labels: readonly string[]): string[] {
  const starts = labels.map((label) =>
    [...label.matchAll(/ /g)].slice(0, 8).map(({ index }) => label.slice(0, index + 1)),
  );
  const counts = new Map<string, number>();
  for (const start of starts.flat()) counts.set(start, (counts.get(start) ?? 0) + 1);
  return labels.map((label, place) => {
    const shared = starts[place]?.findLast((start) => (counts.get(start) ?? 0) > 2);
    return shared ? `…${label.slice(shared.length)}` : label;
  });
}
