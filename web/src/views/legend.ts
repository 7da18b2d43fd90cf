/** What the colours and marks of a view mean. The page and the exports show the same list. */

import type { Schemas } from "../api/client";
import { css, mix, rgb } from "../layout/colour";
import { CORNER, DIAMOND, DOT } from "./draw";
import { type Look, painted } from "./look";

/** `outline` is an SVG path around the origin. */
export interface Key {
  text: string;
  outline: string;
  fill?: string;
  stroke?: string;
}

export const RULE_KINDS: Record<Schemas["SavedRule"]["kind"], string> = {
  label: "Label contains",
  text: "Label or definition contains",
  under: "Under",
  depth: "Depth",
  subset: "In subset",
  query: "Matches",
};

const SQUARE = "M-5 -5h10v10h-10z";

export function legendOf({ colours, paints, pinned }: Look): Key[] {
  const { rules, query, review } = paints.palette;
  const unpainted = { rules: [], rulesBelow: [], score: 0, scoreBelow: 0 };
  const base = mix(colours.paper, colours.neutral, 0.15);
  const swatch = (text: string, paint: object) => ({
    text,
    outline: SQUARE,
    fill: css(painted(base, { ...unpainted, ...paint }, colours)),
  });
  const keys: Key[] = rules.map((rule) =>
    swatch(`${RULE_KINDS[rule.kind]} ${rule.value}`, { rules: [rgb(rule.colour)] }),
  );
  const [first] = rules;
  if (first) keys.push({ text: "Holds a match", outline: DOT, fill: first.colour });
  if (query) {
    keys.push(swatch("Weak hit", { score: 0.1 }), swatch("Best hit", { score: 1 }));
    keys.push({
      text: "Holds a strong hit",
      outline: DOT,
      fill: css(colours.stain),
      stroke: colours.ink,
    });
  }
  if (review) {
    keys.push(swatch("Doubtful item", { score: 0.1 }), swatch("Likely or accepted", { score: 1 }));
    keys.push({ text: "Holds such", outline: DOT, fill: css(colours.stain), stroke: colours.ink });
  }
  if (pinned.size) keys.push({ text: "Pinned", outline: DOT, fill: colours.pin });
  keys.push({ text: "Several parents", outline: DIAMOND, stroke: colours.faint });
  keys.push({
    text: "or +n: hidden children",
    outline: CORNER,
    fill: css(colours.neutral),
  });
  return keys;
}
