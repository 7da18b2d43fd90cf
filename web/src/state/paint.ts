import { signal } from "@preact/signals";
import { api, body, type Schemas, type Scope } from "../api/client";
import { type Rgb, rgb } from "../layout/colour";
import { report } from "./notices";

export interface Paint {
  /** The colours of the rules that mark it, and of those that mark something below it. */
  rules: Rgb[];
  rulesBelow: Rgb[];
  /** Its score and the best below it, as shares of the best hit's. */
  score: number;
  scoreBelow: number;
}

export type Palette = Omit<Schemas["PaintRequest"], "concepts" | "rules"> & {
  rules: Schemas["SavedRule"][];
};

export const STRONG_HIT = 0.3;
const UNPAINTED: Paint = { rules: [], rulesBelow: [], score: 0, scoreBelow: 0 };
const MOST_CONCEPTS = 20_000;

/** How the rules and the stain colour each concept, fetched as the views ask. */
export class Paints {
  private readonly version = signal(0);
  private readonly known = new Map<string, Paint>();
  private readonly asked = new Set<string>();
  private wanted: string[] = [];
  readonly isBlank: boolean;

  /** `previous` stands in until the first answer, so that nothing flickers. */
  constructor(
    private readonly scope: Scope,
    readonly palette: Palette,
    private previous?: Paints,
  ) {
    this.isBlank = !palette.rules.length && !palette.query && !palette.review;
    if (previous) previous.previous = undefined;
  }

  /** Subscribes the caller to later answers. */
  watch(): number {
    return this.version.value;
  }

  of(id: string): Paint {
    if (this.isBlank) return UNPAINTED;
    if (!this.asked.has(id)) {
      this.asked.add(id);
      if (this.wanted.push(id) === 1) queueMicrotask(() => this.fetch());
    }
    return this.known.get(id) ?? this.previous?.known.get(id) ?? UNPAINTED;
  }

  private async fetch() {
    const concepts = this.wanted.splice(0, MOST_CONCEPTS);
    if (this.wanted.length) void this.fetch();
    const paint = await body(
      api.POST("/api/ontologies/{name}/paint", {
        params: this.scope,
        body: { ...this.palette, concepts },
      }),
    ).catch(report);
    if (!paint) return;
    const colours = this.palette.rules.map(({ colour }) => rgb(colour));
    for (const [place, id] of concepts.entries()) {
      this.known.set(id, {
        rules: colours.filter((_, rule) => paint.rules[rule]?.own[place]),
        rulesBelow: colours.filter((_, rule) => paint.rules[rule]?.below[place]),
        score: paint.stain?.own[place] ?? 0,
        scoreBelow: paint.stain?.below[place] ?? 0,
      });
    }
    this.version.value++;
  }
}
