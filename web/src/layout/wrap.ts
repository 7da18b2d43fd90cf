export type Measure = (text: string) => number;

/** Break a text into lines that fit. What is left over ends the last line with an ellipsis. */
export function wrap(text: string, width: number, most: number, measure: Measure): string[] {
  if (measure(text) <= width) return [text];
  const lines: string[] = [];
  const words = text.split(" ");
  const space = measure(" ");
  while (words.length && lines.length < most - 1) {
    let used = -space;
    const fitting = words.findIndex((word) => {
      used += space + measure(word);
      return used > width;
    });
    lines.push(
      shorten(words.splice(0, fitting < 0 ? words.length : fitting || 1).join(" "), width, measure),
    );
  }
  return words.length ? [...lines, shorten(words.join(" "), width, measure)] : lines;
}

function shorten(text: string, width: number, measure: Measure): string {
  if (measure(text) <= width) return text;
  let used = measure("…");
  let kept = "";
  for (const character of text) {
    used += measure(character);
    if (used > width) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}
