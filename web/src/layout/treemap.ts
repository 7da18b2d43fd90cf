/** The nested treemap: a focus inside its ancestors' frames, and its descendants inside it. */

import type { Brief } from "../api/client";
import { type Focus, fisheye } from "./fisheye";
import { inset, project, type Rect, type Size } from "./geometry";
import { type Cell, childKey, keyOf, type Lens, pathOf, type Scene } from "./scene";
import { type Tiling, tile } from "./tiling";

export interface Page {
  total: number;
  children: Brief[];
}

export interface TreemapOptions {
  /** From a root to the focus. It is empty where the roots themselves are shown. */
  path: readonly Brief[];
  /** Which page of the focus's children. */
  page: number;
  depth: number;
  tiling: Tiling;
  size: keyof typeof POWERS;
  dense: boolean;
  /** Undefined until the children have arrived. */
  childrenOf(parent: string | null, offset: number, limit: number): Page | undefined;
  shows(concept: Brief): boolean;
}

/** A cell's area goes by this power of the number of concepts in it. */
const POWERS = { balanced: 0.5, proportional: 1, equal: 0 };

export const PAGE = 150;
export const HEADER = 21;
const PADDING = 3;
const LENS_SHARE = { x: 0.72, y: 0.72 };
const PANEL_SHARE = { x: 0.78, y: 0.8 };
const ROOMY = { area: 4400, side: 70, row: 17 };
const DENSE = { area: 70, side: 16, row: 4 };

/** Below this height an open cell gives up its header, which it could not fill. */
export const headerOf = (rect: Rect) => (rect.height >= 46 && rect.width >= 40 ? HEADER : PADDING);

export function layoutTreemap(size: Size, options: TreemapOptions, lens: Lens): Scene {
  return new Treemap(options, lens).lay(size);
}

/** While only the lens moves, nearly every cell is tiled as before. */
const tilings = new WeakMap<TreemapOptions, Map<string, Rect[]>>();

class Treemap {
  private readonly cells: Cell[] = [];
  private readonly smallest;
  private readonly tiled: Map<string, Rect[]>;
  /** The keys of the hovered cells, the loci, and all that hold a locus. */
  private readonly enlarged;

  constructor(
    private readonly options: TreemapOptions,
    private readonly lens: Lens,
  ) {
    this.tiled = tilings.get(options) ?? new Map();
    tilings.set(options, this.tiled);
    this.smallest = options.dense ? DENSE : ROOMY;
    const holders = [...lens.loci.keys()]
      .map(pathOf)
      .flatMap((path) => path.map((_, index) => keyOf(path.slice(0, index + 1))));
    this.enlarged = new Set([...lens.hovered.keys(), ...holders]);
  }

  lay(size: Size): Scene {
    const { path, depth, page } = this.options;
    let rect: Rect = { x: 0, y: 0, ...size };
    let frame: Cell | undefined;
    const first = Math.max(0, path.length - Math.min(depth, size.height / (4 * HEADER)));
    for (const [index, concept] of path.entries()) {
      if (index < first) continue;
      const key = keyOf(path.slice(0, index + 1).map(({ id }) => id));
      const level = index + 1 - path.length;
      frame = {
        key,
        kind: "frame",
        concept,
        rect,
        parent: frame,
        level,
        open: true,
        hidden: 0,
        branch: 0,
      };
      this.cells.push(frame);
      rect = inset(rect, PADDING, HEADER + 2);
    }
    const children = this.options.childrenOf(path.at(-1)?.id ?? null, page * PAGE, PAGE);
    if (children) this.fill(frame, children, rect, rect, PAGE + 1);
    return { cells: this.cells, edges: [] };
  }

  /** Tile `base`, the space as it is without the lens, and stretch the tiles over `bounds`. */
  private fill(parent: Cell | undefined, page: Page, bounds: Rect, base: Size, room: number) {
    const { size, tiling, shows } = this.options;
    const wanted = page.children.filter(shows);
    const shown =
      wanted.length === page.total && page.total <= room ? wanted : wanted.slice(0, room - 1);
    const hidden = page.total - shown.length;
    const weights = shown.map((concept) => (concept.descendants + 1) ** POWERS[size]);
    if (hidden) weights.push(1);
    const name = `${parent?.key} ${weights.length} ${base.width} ${base.height}`;
    const tiles = this.tiled.get(name) ?? tile(weights, base, tiling, this.leastArea(base));
    this.tiled.set(name, tiles);
    const whole = { x: 0, y: 0, width: base.width, height: base.height };

    const cells = tiles.map((laid, index): Cell => {
      const concept = shown[index];
      const level = (parent?.level ?? 0) + 1;
      return {
        key: childKey(parent?.key ?? "", concept?.id ?? ""),
        kind: concept ? "concept" : "more",
        concept,
        rect: project(laid, whole, bounds),
        parent,
        level,
        open: false,
        hidden: concept?.children ?? hidden,
        branch: level === 1 ? index : (parent?.branch ?? 0),
        beside: concept ? undefined : shown,
        caption: concept ? undefined : `${hidden.toLocaleString("en")} more`,
      };
    });
    const distort = fisheye(
      bounds,
      cells.filter(({ key }) => this.enlarged.has(key)).map(this.focus),
    );
    for (const [index, cell] of cells.entries()) {
      cell.rect = distort(cell.rect);
      this.cells.push(cell);
      this.open(cell, tiles[index] ?? cell.rect);
    }
  }

  private open(cell: Cell, base: Rect) {
    const { concept, key, rect } = cell;
    const enlarged = this.enlarged.has(key);
    if (!concept?.children || (this.lens.loci.get(key) ?? "map") !== "map") return;
    if (cell.level >= this.options.depth && !enlarged) return;

    const bounds = inset(rect, PADDING, headerOf(rect));
    let space = inset(base, PADDING, headerOf(base));
    // Children that were all in view keep their places; otherwise the new room is used.
    if (enlarged && (cell.level >= this.options.depth || this.room(space) < concept.children)) {
      space = bounds;
    }
    // What the user points at may be more crowded, so that fewer of its children stay hidden.
    const room = Math.min(PAGE, (enlarged ? 2 : 1) * this.room(space));
    const least = this.options.dense ? DENSE.side / 2 : DENSE.side;
    if (room < Math.min(2, concept.children) || Math.min(bounds.width, bounds.height) < least)
      return;
    // A cell that the lens squeezes shows its own name, and not slivers of its children.
    const isSqueezed =
      headerOf(rect) < HEADER ||
      (!enlarged && 2 * this.room(bounds) < Math.min(room, concept.children));
    if (isSqueezed && !this.options.dense) return;
    const page = this.options.childrenOf(concept.id, 0, room);
    if (!page) return;
    cell.open = true;
    cell.hidden = 0;
    this.fill(cell, page, bounds, space, room);
  }

  private room(space: Size): number {
    if (space.width < this.smallest.side || space.height < this.smallest.side / 2) return 0;
    return Math.floor((space.width * space.height) / this.leastArea(space));
  }

  private leastArea({ width }: Size): number {
    return this.options.tiling === "rows" ? this.smallest.row * width : this.smallest.area;
  }

  private readonly focus = ({ key, rect }: Cell): Focus => {
    const holdsPanel = [...this.lens.loci].some(
      ([locus, mode]) => mode !== "map" && locus.startsWith(key),
    );
    return {
      rect,
      share: holdsPanel ? PANEL_SHARE : LENS_SHARE,
      anchor: this.lens.hovered.get(key),
    };
  };
}
