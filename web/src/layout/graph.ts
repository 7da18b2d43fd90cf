/** A concept's neighbourhood in columns: what it points to on the left, what points to it on the right. */

import type { Brief, Schemas } from "../api/client";
import { fisheye } from "./fisheye";
import { inset, type Size } from "./geometry";
import type { Cell, Edge, Lens, Scene } from "./scene";

type Neighbourhood = Schemas["Neighbourhood"];
type Node = Pick<Cell, "key" | "concept" | "caption">;

const IS_A = "is a";
const MARGIN = 8;
const ROW = 46;
const LEAST_ROW = 38;
const WIDEST = 250;
const ROOM_FOR_GRANDPARENTS = 820;

/** How many of the neighbours on the right fit on one page. */
export const graphPage = ({ height }: Size) => Math.max(2, Math.floor(height / LEAST_ROW) - 1);

export function layoutGraph(size: Size, around: Neighbourhood, lens: Lens): Scene {
  const edges: Edge[] = [];
  const middle = around.concept.id;
  // A concept can be a neighbour in several ways; its is-a place keeps the plain key, and so
  // glides there from the last layout.
  const linked = ({ relation, concept }: Schemas["Link"], side: "above" | "below"): Node => {
    const dashed = relation !== IS_A;
    const key = dashed ? `${side} ${relation} ${concept.id}` : concept.id;
    edges.push(
      side === "above" ? { from: key, to: middle, dashed } : { from: middle, to: key, dashed },
    );
    return { key, concept, caption: dashed ? relation : undefined };
  };

  const grandparents = new Map<string, Brief>();
  if (size.width >= ROOM_FOR_GRANDPARENTS) {
    for (const [parent, concepts] of Object.entries(around.grandparents)) {
      for (const concept of concepts) {
        grandparents.set(concept.id, concept);
        edges.push({ from: concept.id, to: parent, dashed: false });
      }
    }
  }
  const below = around.below.map((link) => linked(link, "below"));
  const hidden = around.below_total - below.length;
  if (hidden) below.push({ key: "more", caption: `${hidden.toLocaleString("en")} more` });

  const columns = [
    [...grandparents].map(([key, concept]) => ({ key, concept })),
    around.above.map((link) => linked(link, "above")),
    [{ key: middle, concept: around.concept }],
    below,
  ].filter((column) => column.length);
  return { cells: magnified(placed(columns, size, middle), size, lens), edges };
}

function placed(columns: Node[][], size: Size, middle: string): Cell[] {
  const bounds = inset({ x: 0, y: 0, ...size }, MARGIN);
  const pitch = bounds.width / columns.length;
  const width = Math.min(WIDEST, pitch * 0.8);
  const gap =
    columns.length > 1
      ? Math.min(110, (bounds.width - width * columns.length) / (columns.length - 1))
      : 0;
  const left = bounds.x + (bounds.width - columns.length * (width + gap) + gap) / 2;
  const relations = [...new Set([undefined, ...columns.flat().map(({ caption }) => caption)])];
  const middleColumn = columns.findIndex((column) => column[0]?.key === middle);

  return columns.flatMap((column, index) => {
    const row = Math.min(index === middleColumn ? 1.4 * ROW : ROW, bounds.height / column.length);
    const top = bounds.y + (bounds.height - row * column.length) / 2;
    return column.map((node, place) => ({
      ...node,
      kind: node.concept ? "concept" : "more",
      rect: { x: left + index * (width + gap), y: top + place * row, width, height: row * 0.94 },
      level: index === middleColumn ? 1 : 2,
      open: false,
      hidden: index > middleColumn ? (node.concept?.children ?? 0) : 0,
      branch: relations.indexOf(node.caption),
      centred: true,
    }));
  });
}

function magnified(cells: Cell[], size: Size, lens: Lens): Cell[] {
  const foci = cells
    .filter(({ key }) => lens.hovered.has(key) || lens.loci.has(key))
    .map(({ key, rect }) => ({
      rect,
      share: (lens.loci.get(key) ?? "map") === "map" ? { x: 0.44, y: 0.17 } : { x: 0.55, y: 0.55 },
      anchor: lens.hovered.get(key),
    }));
  const distort = fisheye({ x: 0, y: 0, ...size }, foci);
  return cells.map((cell) => ({ ...cell, rect: distort(cell.rect) }));
}
