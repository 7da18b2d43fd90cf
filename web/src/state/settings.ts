/** All that a tab shows, and its form in the address. */

import type { Tiling } from "../layout/tiling";

export const CHOICES = {
  view: ["treemap", "list", "graph"],
  tiling: ["wide", "square", "binary", "rows"] satisfies Tiling[],
  size: ["balanced", "proportional", "equal"],
  show: ["all", "branches", "marked"],
  logic: ["", "product", "lukasiewicz", "godel"],
  similarity: ["cosine", "euclidean", "dot"],
} as const;

type Choices = { -readonly [K in keyof typeof CHOICES]: (typeof CHOICES)[K][number] };

const OTHERS = {
  ontology: "",
  /** A review, which the tab shows in place of the explorer. */
  review: "",
  /** A review whose items stain the views. */
  marks: "",
  embedding: "",
  language: "en",
  /** The path to the focus. */
  at: [] as string[],
  page: 0,
  selected: "",
  query: "",
  compare: "",
  depth: 2,
  dense: false,
  ids: false,
  depths: false,
  counts: false,
  lens: false,
  stain: false,
  parts: false,
};

export type Settings = Choices & typeof OTHERS;

export const MOST_DEPTH = 8;

export const DEFAULTS: Settings = {
  ...OTHERS,
  view: "treemap",
  tiling: "wide",
  size: "balanced",
  show: "all",
  logic: "",
  similarity: "cosine",
};

export function toAddress(settings: Settings): string {
  const address = new URLSearchParams();
  for (const [name, value] of Object.entries(settings)) {
    if (value === DEFAULTS[name as keyof Settings]) continue;
    for (const item of [value].flat()) address.append(name, String(item));
  }
  return address.toString().replaceAll("%3A", ":");
}

/** Whatever the address gets wrong keeps its default. */
export function fromAddress(text: string): Settings {
  const address = new URLSearchParams(text);
  const choices: Record<string, readonly string[]> = CHOICES;
  const entries = Object.entries(DEFAULTS).map(([name, fallback]) => {
    const value = address.get(name);
    if (value === null || choices[name]?.includes(value) === false) return [name, fallback];
    if (Array.isArray(fallback)) return [name, address.getAll(name)];
    if (typeof fallback === "number")
      return [name, /^\d{1,6}$/.test(value) ? Number(value) : fallback];
    return [name, typeof fallback === "boolean" ? value === "true" : value];
  });
  const settings: Settings = Object.fromEntries(entries);
  return { ...settings, depth: Math.min(Math.max(settings.depth, 1), MOST_DEPTH) };
}
