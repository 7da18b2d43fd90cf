import fc from "fast-check";
import { expect, test } from "vitest";
import { COLLAPSED, collapse, expand, indexOf, type Outline, rowAt, rowCount } from "./outline";

const count = () => 4;

function flatten(outline: Outline, above: number[] = []): number[][] {
  return Array.from({ length: count() }, (_, place) => {
    const child = outline.open.get(place);
    return [[...above, place], ...(child ? flatten(child, [...above, place]) : [])];
  }).flat();
}

test("rows by arithmetic are the rows of the flattened tree", () => {
  const anyPath = fc.array(fc.nat(3), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), anyPath)), (clicks) => {
      const outline = clicks.reduce(
        (old, [opens, path]) =>
          opens
            ? expand(
                old,
                path.map((place) => ({ place, id: "x" })),
              )
            : collapse(old, path),
        COLLAPSED,
      );
      const rows = flatten(outline);
      expect(rowCount(outline, count)).toBe(rows.length);
      expect(rows.map((_, index) => rowAt(outline, index, count).places)).toEqual(rows);
      expect(rows.map((places) => indexOf(outline, places, count))).toEqual([...rows.keys()]);
    }),
    { seed: 1 },
  );
});
