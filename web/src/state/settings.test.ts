import { expect, test } from "vitest";
import { DEFAULTS, fromAddress, MOST_DEPTH, type Settings, toAddress } from "./settings";

test("the address holds the view and the query, and no default", () => {
  const settings: Settings = {
    ...DEFAULTS,
    ontology: "a b",
    at: ["X:1", "X:2"],
    query: '"a & b" or #',
    lens: true,
  };
  expect(fromAddress(toAddress(settings))).toEqual(settings);
  expect(toAddress({ ...DEFAULTS, at: ["X:1"] })).toBe("at=X:1");
});

test("a damaged address falls back to defaults", () => {
  expect(fromAddress("view=pie&page=-1&depth=99&other=1")).toEqual({
    ...DEFAULTS,
    depth: MOST_DEPTH,
  });
});
