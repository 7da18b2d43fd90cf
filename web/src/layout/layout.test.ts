import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Brief } from "../api/client";
import { blend } from "./colour";
import { fisheye } from "./fisheye";
import { centre, contains, type Rect } from "./geometry";
import { layoutGraph } from "./graph";
import { distinguishing } from "./labels";
import { type Cell, hoverAt, keyOf, type Lens, NO_LENS, neighbour } from "./scene";
import { tile } from "./tiling";
import { transition } from "./transition";
import { layoutTreemap, PAGE, type TreemapOptions } from "./treemap";
import { wrap } from "./wrap";

fc.configureGlobal({ seed: 1 });

const SIZE = { width: 900, height: 600 };
const FANS = [7, 12, 40, 5];

/** A regular tree, in which a concept's identifier is its path. */
function concept(id: string, fans = FANS): Brief {
  const depth = id.split(".").length - 1;
  const descendants = 1 + (Number(id.split(".").at(-1)) % 5) * 20;
  return { id, label: id, depth, parents: 1, children: fans[depth] ?? 0, parts: 0, descendants };
}

function options(changes: Partial<TreemapOptions> = {}, fans = FANS): TreemapOptions {
  return {
    path: [concept("0", fans)],
    page: 0,
    depth: 2,
    tiling: "wide",
    size: "balanced",
    dense: false,
    shows: () => true,
    childrenOf(parent, offset, limit) {
      const total = concept(parent ?? "", fans).children;
      const length = Math.min(limit, total - offset);
      return {
        total,
        children: Array.from({ length }, (_, n) => concept(`${parent}.${offset + n}`, fans)),
      };
    },
    ...changes,
  };
}

const anyOptions = fc
  .record({
    depth: fc.integer({ min: 1, max: 3 }),
    tiling: fc.constantFrom("wide", "square", "binary", "rows"),
    size: fc.constantFrom("balanced", "proportional", "equal"),
    dense: fc.boolean(),
  })
  .map((changes) => options(changes));
const anyPoint = fc.record({
  x: fc.integer({ min: 0, max: 899 }),
  y: fc.integer({ min: 0, max: 599 }),
});
const area = ({ width, height }: Rect) => width * height;

describe("tiling", () => {
  test("rows are as high as their weights", () => {
    expect(tile([3, 1], { width: 10, height: 8 }, "rows", 0)).toEqual([
      { x: 0, y: 0, width: 10, height: 6 },
      { x: 0, y: 6, width: 10, height: 2 },
    ]);
  });

  test("a tiny weight still gets the least area", () => {
    const areas = tile([10_000, 1, 1], { width: 100, height: 100 }, "square", 500).map(area);
    expect(areas.map(Math.round)).toEqual([9000, 500, 500]);
  });
});

describe("the treemap", () => {
  test("accounts for every child, and keeps it inside its parent", () => {
    fc.assert(
      fc.property(anyOptions, (chosen) => {
        const { cells } = layoutTreemap(SIZE, chosen, NO_LENS);
        const accounted = new Map<Cell | undefined, number>();
        for (const { parent, kind, hidden, rect } of cells) {
          accounted.set(parent, (accounted.get(parent) ?? 0) + (kind === "more" ? hidden : 1));
          if (parent && !contains(parent.rect, centre(rect))) return false;
        }
        return cells.every(
          (cell) => !cell.concept || (accounted.get(cell) ?? cell.hidden) === cell.concept.children,
        );
      }),
    );
  });

  test("reaches each of 1,200 children by pages", () => {
    const seen = Array.from({ length: 1200 / PAGE }, (_, page) =>
      layoutTreemap(SIZE, options({ page }, [1200]), NO_LENS).cells.filter(
        ({ kind }) => kind === "concept",
      ),
    );
    expect(new Set(seen.flat().map(({ key }) => key)).size).toBe(1200);
  });

  test("counts the children that a filter hides", () => {
    const { cells } = layoutTreemap(
      SIZE,
      options({ depth: 1, shows: ({ id }) => id === "0.3" }),
      NO_LENS,
    );
    expect(cells.map(({ concept, caption }) => concept?.id ?? caption)).toEqual([
      "0",
      "0.3",
      "6 more",
    ]);
  });

  test("arrow keys lead to the sibling on that side", () => {
    const scene = layoutTreemap(SIZE, options({ depth: 1, tiling: "rows" }), NO_LENS);
    const third = scene.cells[3] as Cell;
    expect(neighbour(scene, third, { x: 0, y: -1 })).toBe(scene.cells[2]);
    expect(neighbour(scene, third, { x: 1, y: 0 })).toBeUndefined();
  });
});

describe("focus mode", () => {
  test("never lets the hovered cell slide from under the pointer", () => {
    const anyLoci = fc.array(fc.constantFrom(keyOf(["0", "0.1"]), keyOf(["0", "0.6", "0.6.2"])), {
      maxLength: 2,
    });
    fc.assert(
      fc.property(
        anyOptions,
        anyLoci,
        fc.array(anyPoint, { minLength: 4 }),
        (chosen, locked, points) => {
          let lens: Lens = { hovered: new Map(), loci: new Map(locked.map((key) => [key, "map"])) };
          let scene = layoutTreemap(SIZE, chosen, lens);
          return points.every((point) => {
            const hovered = hoverAt(scene, lens.hovered, point);
            if (hovered === lens.hovered) return true;
            lens = { ...lens, hovered };
            scene = layoutTreemap(SIZE, chosen, lens);
            const cells = [...hovered.keys()].map((key) =>
              scene.cells.find((cell) => cell.key === key),
            );
            return cells.every((cell) => cell && contains(cell.rect, point));
          });
        },
      ),
      { numRuns: 400 },
    );
  });

  test("reveals children again and again while there is room", () => {
    const chosen = options({ depth: 1 }, [4, 4, 4, 4]);
    let lens = NO_LENS;
    let scene = layoutTreemap(SIZE, chosen, lens);
    const deepest = () => scene.cells.reduce((a, b) => (b.level > a.level ? b : a));
    const levels = [1, 2, 3].map(() => {
      lens = { ...lens, hovered: hoverAt(scene, lens.hovered, centre(deepest().rect)) };
      scene = layoutTreemap(SIZE, chosen, lens);
      return deepest().level;
    });
    expect(levels).toEqual([2, 3, 4]);
  });

  test("keeps the order of all positions, and the bounds", () => {
    const bounds = { x: 0, y: 0, ...SIZE };
    const anyFocus = anyPoint.map(({ x, y }) => ({
      rect: { x: x * 0.9, y: y * 0.9, width: 60, height: 40 },
      share: { x: 0.7, y: 0.7 },
    }));
    fc.assert(
      fc.property(fc.array(anyFocus, { minLength: 1, maxLength: 4 }), anyPoint, (foci, point) => {
        const distort = fisheye(bounds, foci);
        const { width, height } = distort({ ...point, width: 1, height: 1 });
        return width > 0 && height > 0 && Math.abs(area(distort(bounds)) - area(bounds)) < 1e-3;
      }),
    );
  });
});

test("a transition starts at the old scene and ends at the new one", () => {
  const before = layoutTreemap(SIZE, options(), NO_LENS);
  const after = layoutTreemap(SIZE, options({ path: [concept("0"), concept("0.4")] }), NO_LENS);
  const frameAt = transition(transition([], before)(1), after);
  const entered = ({ key }: Cell) => key === keyOf(["0", "0.4"]);
  expect(frameAt(0).find(({ cell }) => entered(cell))?.rect).toEqual(
    before.cells.find(entered)?.rect,
  );
  expect(frameAt(1).map(({ rect }) => rect)).toEqual(after.cells.map(({ rect }) => rect));
});

test("the graph sets what a concept points to on its left, and counts what is left out", () => {
  const link = (relation: string, id: string) => ({ relation, concept: concept(id) });
  const around = {
    concept: concept("0.1"),
    above: [link("is a", "0"), link("part of", "0")],
    below: [link("is a", "0.1.1")],
    below_total: 12,
    grandparents: {},
  };
  const { cells, edges } = layoutGraph(SIZE, around, NO_LENS);
  expect(cells.map(({ rect }) => Math.sign(Math.round(centre(rect).x - 450)))).toEqual([
    -1, -1, 0, 1, 1,
  ]);
  expect(cells.map(({ caption }) => caption).filter(Boolean)).toEqual(["part of", "11 more"]);
  expect(edges.filter(({ dashed }) => dashed)).toHaveLength(1);
});

test("labels wrap, and end in an ellipsis where they are cut", () => {
  const measure = (text: string) => text.length;
  expect(wrap("one two three four", 9, 3, measure)).toEqual(["one two", "three", "four"]);
  expect(wrap("one two three four", 9, 2, measure)).toEqual(["one two", "three fo…"]);
});

test("a short label drops what its siblings share", () => {
  const labels = [
    "Loss of the eye",
    "Loss of the ear",
    "Loss of the jaw",
    "Loss of hair",
    "Sore eye",
  ];
  expect(distinguishing(labels)).toEqual(["…eye", "…ear", "…jaw", "…hair", "Sore eye"]);
});

test("colours blend in equal parts", () => {
  expect(
    blend([
      [90, 0, 0],
      [0, 90, 0],
      [0, 0, 90],
    ]),
  ).toEqual([30, 30, 30]);
});
