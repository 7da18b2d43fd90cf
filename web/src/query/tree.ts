/** The query builder's tree, and the edits to it. Each edit returns a new tree. */

import type { Name, Schemas } from "../api/client";

export type Operator = "and" | "or" | "not" | "some";

/** `not` holds for none of its items, and `some` relates to something that is all of them. */
export interface Group {
  kind: Operator;
  relation?: Name;
  items: Item[];
}

export type Item = Group | ({ kind: "concept" } & Name);

/** The places to follow from the top group. */
export type Place = readonly number[];

export const EMPTY: Group = { kind: "and", items: [] };

export const conceptItem = ({ id, label }: Name): Item => ({ kind: "concept", id, label });

export function itemAt(item: Item | undefined, [first, ...rest]: Place): Item | undefined {
  if (first === undefined) return item;
  return item && item.kind !== "concept" ? itemAt(item.items[first], rest) : undefined;
}

/** Put any number of items in place of one. */
function splice(tree: Group, place: Place, change: (item: Item) => Item[]): Group {
  const changed = (item: Item, [first, ...rest]: Place): Item[] => {
    if (first === undefined) return change(item);
    if (item.kind === "concept") return [item];
    const items = item.items.flatMap((inner, index) =>
      index === first ? changed(inner, rest) : [inner],
    );
    return [{ ...item, items }];
  };
  return asTop(changed(tree, place)[0] ?? EMPTY);
}

/** The top is an `and` or an `or`, so that whatever is dropped on it simply joins in. */
function asTop(item: Item): Group {
  return item.kind === "and" || item.kind === "or" ? item : { kind: "and", items: [item] };
}

function inGroup(tree: Group, place: Place, change: (group: Group) => Group): Group {
  return splice(tree, place, (item) => [item.kind === "concept" ? item : change(item)]);
}

export function insert(tree: Group, place: Place, item: Item): Group {
  return inGroup(tree, place, (group) => {
    const isThere =
      item.kind === "concept" && group.items.some((i) => i.kind === "concept" && i.id === item.id);
    return isThere ? group : { ...group, items: [...group.items, item] };
  });
}

export const remove = (tree: Group, place: Place) => splice(tree, place, () => []);

export const isWithin = (inner: Place, outer: Place) => outer.every((at, n) => inner[n] === at);

export function move(tree: Group, from: Place, to: Place): Group {
  const item = itemAt(tree, from);
  const isInPlace = to.length === from.length - 1 && isWithin(from, to);
  if (!item || isInPlace || isWithin(to, from)) return tree;
  // Inserting appends, so `from` still points at the original afterwards.
  return remove(insert(tree, to, item), from);
}

export function setOperator(tree: Group, place: Place, kind: Operator, relation?: Name): Group {
  return inGroup(tree, place, ({ items }) =>
    kind === "some" ? { kind, relation, items } : { kind, items },
  );
}

export function negate(tree: Group, place: Place): Group {
  return splice(tree, place, (item) => {
    if (item.kind !== "not") return [{ kind: "not", items: [item] }];
    return item.items.length === 1 ? item.items : [{ kind: "or", items: item.items }];
  });
}

/** Add an item to the first `not` of the top group, making one if there is none. */
export function exclude(tree: Group, item: Item): Group {
  const top: Group = tree.kind === "and" ? tree : { kind: "and", items: [tree] };
  const place = top.items.findIndex(({ kind }) => kind === "not");
  return place < 0 ? insert(top, [], { kind: "not", items: [item] }) : insert(top, [place], item);
}

/** Every group, with its place, outermost first. */
export function groupsOf(group: Group, place: Place = []): [Group, Place][] {
  const inner = group.items.flatMap((item, n) =>
    item.kind === "concept" ? [] : groupsOf(item, [...place, n]),
  );
  return [[group, place], ...inner];
}

/** The query's text, by identifiers. A group that is still empty is passed over. */
export function toText(item: Item, bracketed = false): string {
  if (item.kind === "concept") return quoted(item.id);
  const parts = item.items.map((inner) => toText(inner, true)).filter(Boolean);
  if (!parts.length) return "";
  const joined = parts.join(item.kind === "or" || item.kind === "not" ? " or " : " and ");
  const whole = parts.length > 1 ? `(${joined})` : joined;
  if (item.kind === "not") return `not ${whole}`;
  if (item.kind === "some") return item.relation ? `${quoted(item.relation.id)} some ${whole}` : "";
  return bracketed ? whole : joined;
}

const quoted = (name: string) =>
  /^[\w.-]+:[\w.-]+$/.test(name) ? name : `"${name.replace(/["\\]/g, "\\$&")}"`;

/** The tree that the server parsed, which it sends in prefix order. */
export function fromNodes(nodes: readonly Schemas["QueryNode"][]): Item {
  let next = 0;
  const read = (): Item => {
    const node = nodes[next++];
    if (!node) return EMPTY;
    if (node.kind === "concept") return node.name ? conceptItem(node.name) : EMPTY;
    let items = Array.from({ length: node.operands }, read);
    const [only] = items;
    if (node.kind === "not" && only?.kind === "or") items = only.items;
    if (node.kind === "some" && only?.kind === "and") items = only.items;
    return node.name ? { kind: node.kind, relation: node.name, items } : { kind: node.kind, items };
  };
  return read();
}

export const topFromNodes = (nodes: readonly Schemas["QueryNode"][]) => asTop(fromNodes(nodes));
