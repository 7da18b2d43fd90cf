import { describe, expect, test } from "vitest";
import { complete, fragmentAt } from "./completion";
import {
  conceptItem,
  EMPTY,
  exclude,
  type Group,
  insert,
  move,
  negate,
  remove,
  setOperator,
  topFromNodes,
  toText,
} from "./tree";

const name = (n: number) => ({ id: `X:${n}`, label: `concept ${n}` });
const item = (n: number) => conceptItem(name(n));
const TREE: Group = { kind: "and", items: [item(1), { kind: "or", items: [item(2), item(3)] }] };

describe("editing the tree", () => {
  test.each([
    [TREE, "X:1 and (X:2 or X:3)"],
    [insert(TREE, [1], item(4)), "X:1 and (X:2 or X:3 or X:4)"],
    [insert(TREE, [], item(1)), "X:1 and (X:2 or X:3)"],
    [insert(TREE, [], { kind: "not", items: [] }), "X:1 and (X:2 or X:3)"],
    [remove(TREE, [1, 0]), "X:1 and X:3"],
    [remove(TREE, []), ""],
    [move(TREE, [0], [1]), "(X:2 or X:3 or X:1)"],
    [move(TREE, [1, 0], []), "X:1 and X:3 and X:2"],
    [move(TREE, [1], [1]), "X:1 and (X:2 or X:3)"],
    [negate(TREE, [1]), "X:1 and not (X:2 or X:3)"],
    [negate(negate(TREE, [0]), [0]), "X:1 and (X:2 or X:3)"],
    [negate(TREE, []), "not (X:1 and (X:2 or X:3))"],
    [setOperator(TREE, [1], "some", name(9)), "X:1 and X:9 some (X:2 and X:3)"],
    [exclude(exclude(EMPTY, item(1)), item(2)), "not (X:1 or X:2)"],
    [exclude(setOperator(TREE, [], "or"), item(4)), "(X:1 or (X:2 or X:3)) and not X:4"],
    [insert(EMPTY, [], conceptItem({ id: 'x:a("b")', label: "" })), '"x:a(\\"b\\")"'],
  ])("%#", (tree, text) => expect(toText(tree)).toBe(text));

  test("an edit inside a nested group leaves that group's operator alone", () => {
    const tree: Group = { kind: "and", items: [{ kind: "not", items: [TREE] }] };
    expect(toText(remove(tree, [0, 0, 1]))).toBe("not X:1");
  });

  test("the server's tree becomes groups", () => {
    const tree = topFromNodes([
      { kind: "not", name: null, operands: 1 },
      { kind: "or", name: null, operands: 2 },
      { kind: "concept", name: name(1), operands: 0 },
      { kind: "concept", name: name(2), operands: 0 },
    ]);
    expect(tree).toEqual({ kind: "and", items: [{ kind: "not", items: [item(1), item(2)] }] });
  });
});

describe("completion, with ^ for the caret", () => {
  test.each([
    ["Fever and slurred sp^", "slurred sp", 'Fever and "N" '],
    ['(A | "nausea and vo^', "nausea and vo", '(A | "N" '],
    ['"sei^zure" and B', "sei", '"N" and B'],
    ["not sei^zure cluster or B", "sei", 'not "N" or B'],
    ["Crohn's d^", "Crohn's d", '"N" '],
  ])("%s", (marked, typed, completed) => {
    const text = marked.replace("^", "");
    const fragment = fragmentAt(text, marked.indexOf("^"));
    expect(fragment?.text).toBe(typed);
    expect(fragment && complete(text, fragment, '"N"').text).toBe(completed);
  });

  test.each(["^", "Fever ^", "Fever and^", '"Fever"^', '"Fever" an^', "(^"])(
    "nothing at %s",
    (marked) => {
      expect(fragmentAt(marked.replace("^", ""), marked.indexOf("^"))).toBeUndefined();
    },
  );
});
