/** How concepts are coloured and named, in every view. */

import type { Brief } from "../api/client";
import { blend, mix, type Rgb, rgb } from "../layout/colour";
import type { Paint, Paints } from "../state/paint";
import { isDark } from "../state/preferences";
import type { Session } from "../state/session";

const LIGHT = {
  paper: rgb("#ffffff"),
  neutral: rgb("#7d8aa0"),
  stain: rgb("#f58a1f"),
  ink: "#1b2230",
  faint: "#525c6e",
  accent: "#2b5fd0",
  pin: "#d62f5b",
  /** How much of a branch's hue goes into a cell: at the top, and a level down. */
  tints: [0.27, 0.1],
  strongest: 0.85,
};

const DARK: typeof LIGHT = {
  ...LIGHT,
  paper: rgb("#161a22"),
  stain: rgb("#e07b12"),
  ink: "#e9edf4",
  faint: "#b1bac9",
  accent: "#8db1ff",
  pin: "#ff7b9c",
  tints: [0.2, 0.36],
  strongest: 0.6,
};

export const HUES = [
  "#4c7fe0",
  "#2fa6a0",
  "#8a6fd6",
  "#5aa85a",
  "#c9a03c",
  "#d2738f",
  "#3f9fd0",
  "#c9825a",
].map(rgb);

const FAINTEST = 0.03;

export interface Look {
  colours: typeof LIGHT;
  paints: Paints;
  selected: string;
  pinned: ReadonlySet<string | undefined>;
  /** What the view controls add to a label. */
  note(concept: Brief): string;
}

/** Reads signals, so the component that calls it follows every change. */
export function lookOf(session: Session): Look {
  const { ids, depths, counts, selected } = session.settings;
  const [showsIds, showsDepths, showsCounts] = [ids.value, depths.value, counts.value];
  const paints = session.paints.value;
  paints.watch();
  return {
    colours: isDark.value ? DARK : LIGHT,
    paints,
    selected: selected.value,
    pinned: session.work.pinned.value,
    note: ({ id, depth, descendants }) =>
      [
        showsIds && id,
        showsDepths && `depth ${depth}`,
        showsCounts && descendants && `${descendants.toLocaleString("en")} below`,
      ]
        .filter(Boolean)
        .join(" · "),
  };
}

/** A background with the rules' colours blended in, and then the stain. */
export function painted(
  base: Rgb,
  paint: Paint,
  { paper, stain, strongest }: Look["colours"],
): Rgb {
  const marked = blend(paint.rules);
  const ruled = marked ? mix(base, marked, 0.55 * strongest) : base;
  if (paint.score < FAINTEST) return ruled;
  // The root spreads out the many weak scores. Starting from paper keeps them from looking muddy.
  const strength = paint.score ** 0.6 * strongest;
  return marked ? mix(ruled, stain, 0.6 * strength) : mix(paper, stain, Math.max(strength, 0.16));
}
