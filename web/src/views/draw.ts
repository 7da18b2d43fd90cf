/** Drawing a scene's cells and edges. */

import { css, mix, type Rgb } from "../layout/colour";
import { inset, type Rect } from "../layout/geometry";
import type { Cell, Edge } from "../layout/scene";
import type { Shown } from "../layout/transition";
import { HEADER, headerOf } from "../layout/treemap";
import { type Measure, wrap } from "../layout/wrap";
import { type Paint, STRONG_HIT } from "../state/paint";
import { HUES, type Look, painted } from "./look";
import { type Font, measurer, type Painter } from "./painters";

const typeface = (font: Font) => ({ font, measure: measurer(font) });
export const BODY = typeface({ size: 12 });
export const HEADING = typeface({ size: 12, bold: true });
export const SMALL = typeface({ size: 10.5 });
const LINE = 14;
const MARGIN = 5;
const MARK = 10;

export const hasLabel = ({ width, height }: Rect) => width >= 34 && height >= 15;

/** The marks, each with its centre at the origin. */
export const DOT = "M-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0 -7.2 0";
export const DIAMOND = "M0 -3.6l3.6 3.6l-3.6 3.6l-3.6 -3.6z";
export const CORNER = "M3 3h-6l6 -6z";
const SMALL_MARKS: Record<string, string> = {
  [DOT]: "M-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0 -4.4 0",
  [DIAMOND]: "M0 -2l2 2l-2 2l-2 -2z",
  [CORNER]: "M3 3h-3.5l3.5 -3.5z",
};
/** A smaller cell has no room for any mark. */
const LEAST_MARKED = 4;

/** `pointed` is the concept under the pointer, which is outlined in each of its places. */
export function drawScene(
  painter: Painter,
  shown: readonly Shown[],
  edges: readonly Edge[],
  look: Look,
  pointed?: string,
) {
  if (edges.length) drawEdges(painter, shown, edges, look);
  const outlined: Shown[] = [];
  for (const item of shown) {
    const { cell, rect, opacity } = item;
    if (rect.width < 1 || rect.height < 1) continue;
    painter.opacity(opacity);
    drawCell(painter, cell, rect, look);
    if (
      cell.kind === "concept" &&
      (cell.concept?.id === look.selected || cell.concept?.id === pointed)
    )
      outlined.push(item);
  }
  for (const { cell, rect, opacity } of outlined) {
    const isSelected = cell.concept?.id === look.selected;
    painter.opacity(opacity);
    painter.rect(inset(rect, 1), undefined, {
      colour: isSelected ? look.colours.accent : look.colours.faint,
      width: isSelected ? 2.5 : 1.25,
    });
  }
  painter.opacity(1);
}

function drawEdges(painter: Painter, shown: readonly Shown[], edges: readonly Edge[], look: Look) {
  const places = new Map(shown.map((item) => [item.cell.key, item]));
  const colour = css(look.colours.neutral);
  for (const { from, to, dashed } of edges) {
    const [a, b] = [places.get(from), places.get(to)];
    if (!a || !b) continue;
    const [x0, y0] = [a.rect.x + a.rect.width, a.rect.y + a.rect.height / 2];
    const [x1, y1] = [b.rect.x, b.rect.y + b.rect.height / 2];
    const bend = (x0 + 6 + x1) / 2;
    painter.opacity(Math.min(a.opacity, b.opacity));
    painter.path(`M${x0 + 6} ${y0}C${bend} ${y0} ${bend} ${y1} ${x1} ${y1}`, undefined, {
      colour,
      width: 1.2,
      dashed,
    });
    painter.path(`M${x0} ${y0}l7 -3.500v7z`, colour);
  }
}

function background(cell: Cell, { colours, paints }: Look): Rgb {
  if (cell.kind === "frame")
    return mix(colours.paper, colours.neutral, cell.level % 2 ? 0.16 : 0.07);
  // Once colour carries meaning, the branches give theirs up.
  const hue = paints.isBlank && cell.concept ? HUES[cell.branch % HUES.length] : undefined;
  const tint = colours.tints[(cell.level + 1) % 2] ?? 0;
  return mix(colours.paper, hue ?? colours.neutral, hue ? tint : 0.7 * tint);
}

function drawCell(painter: Painter, cell: Cell, outer: Rect, look: Look) {
  const rect = inset(outer, Math.min(outer.width, outer.height) > 16 ? 1 : 0.5);
  const { concept } = cell;
  if (!concept) {
    painter.rect(inset(rect, 0.5), undefined, {
      colour: css(look.colours.neutral),
      width: 1,
      dashed: true,
    });
    const text =
      BODY.measure(cell.caption ?? "") < rect.width - 8 ? (cell.caption ?? "") : `+${cell.hidden}`;
    const width = BODY.measure(text);
    if (rect.height > 13 && width < rect.width) {
      painter.text(
        text,
        rect.x + (rect.width - width) / 2,
        rect.y + rect.height / 2 + 4,
        BODY.font,
        look.colours.faint,
      );
    }
    if (hidesStrongHit(cell, look)) {
      const at = { x: rect.x + rect.width - 8, y: rect.y + Math.min(9, rect.height / 2) };
      painter.stamp(DOT, at, css(look.colours.stain), { colour: look.colours.ink, width: 1 });
    }
    return;
  }
  const paint = look.paints.of(concept.id);
  const base = background(cell, look);
  // Painted cells can have their parent's colour, and then need an edge.
  const edge =
    look.paints.isBlank || cell.level < 2
      ? undefined
      : { colour: css(mix(look.colours.paper, look.colours.neutral, 0.3)), width: 0.8 };
  painter.rect(rect, css(cell.kind === "frame" ? base : painted(base, paint, look.colours)), edge);
  if (Math.min(rect.width, rect.height) < LEAST_MARKED) return;
  const taken = drawMarks(painter, cell, rect, paint, look);
  if (!cell.open) drawClosed(painter, cell, rect, taken, look);
  else if (headerOf(outer) === HEADER) drawHeader(painter, cell, rect, taken, look);
}

/** Whether the best hit under a parent is among the children that it leaves out. */
function hidesStrongHit({ parent, beside = [] }: Cell, { paints }: Look): boolean {
  const best = parent?.concept ? paints.of(parent.concept.id).scoreBelow : 0;
  const shown = (paint: Paint) => Math.max(paint.score, paint.scoreBelow);
  return best >= STRONG_HIT && beside.every(({ id }) => shown(paints.of(id)) < best);
}

/** Draws the marks leftwards from the top right corner, and returns the width that they take. */
function drawMarks(painter: Painter, cell: Cell, rect: Rect, paint: Paint, look: Look): number {
  const { colours } = look;
  const small = !hasLabel(rect);
  const y = rect.y + Math.min(10, rect.height / 2);
  let taken = 0;
  const mark = (shape: string, fill?: string, outline?: string) => {
    if (taken && taken + MARK > rect.width) return;
    const x = rect.x + rect.width - Math.min(8, rect.width / 2) - taken;
    painter.stamp(
      (small && SMALL_MARKS[shape]) || shape,
      { x, y },
      fill,
      outline ? { colour: outline, width: 1 } : undefined,
    );
    taken += MARK;
  };
  if (look.pinned.has(cell.concept?.id)) mark(DOT, colours.pin, css(colours.paper));
  if (!cell.open && paint.scoreBelow >= STRONG_HIT) mark(DOT, css(colours.stain), colours.ink);
  if ((cell.concept?.parents ?? 0) > 1) mark(DIAMOND, undefined, colours.faint);
  if (!cell.open) for (const colour of paint.rulesBelow) mark(DOT, css(colour));
  return taken;
}

function drawHeader(
  painter: Painter,
  { concept, kind, level }: Cell,
  rect: Rect,
  taken: number,
  look: Look,
) {
  if (!concept) return;
  const isAncestor = kind === "frame" && level < 0;
  const { font, measure } = isAncestor ? BODY : HEADING;
  const note = look.note(concept);
  const room = rect.width - 2 * MARGIN - taken;
  const noteWidth = note && SMALL.measure(note) < room / 2 ? SMALL.measure(note) + 8 : 0;
  const [label = ""] = fitted(concept.label, concept.short, room - noteWidth, 1, measure);
  const [x, y] = [rect.x + MARGIN, rect.y + 14.5];
  painter.text(label, x, y, font, isAncestor ? look.colours.faint : look.colours.ink);
  if (noteWidth) painter.text(note, x + measure(label) + 8, y, SMALL.font, look.colours.faint);
}

function drawClosed(
  painter: Painter,
  { concept, hidden, caption, centred }: Cell,
  rect: Rect,
  taken: number,
  look: Look,
) {
  if (!concept) return;
  const { ink, faint } = look.colours;
  const [right, bottom] = [rect.x + rect.width, rect.y + rect.height];
  const count = hidden ? `+${hidden.toLocaleString("en")}` : "";
  const showsCount = count && rect.width >= 56 && rect.height >= 15;
  if (count && !showsCount) {
    const shape = (!hasLabel(rect) && SMALL_MARKS[CORNER]) || CORNER;
    painter.stamp(shape, { x: right - 3, y: bottom - 3 }, css(look.colours.neutral));
  }
  if (!hasLabel(rect)) return;

  let rows = Math.max(1, Math.floor((rect.height - 1) / LINE));
  const countWidth = showsCount ? SMALL.measure(count) + 3 : 0;
  const x = rect.x + MARGIN;
  let y = rect.y + (rows === 1 ? Math.min(14, rect.height / 2 + 4.2) : 13.5);
  if (showsCount) {
    painter.text(
      count,
      right - countWidth - 1 - (rows === 1 ? taken : 0),
      rows === 1 ? y : bottom - 4,
      SMALL.font,
      faint,
    );
  }
  const room =
    rect.width -
    MARGIN -
    3 -
    (rows === 1 ? taken + countWidth : Math.max(taken, rows === 2 ? countWidth : 0));
  if (showsCount && rows > 2) rows--;
  const isCaptioned = Boolean(caption) && rows > 1;
  const note = rows > (isCaptioned ? 2 : 1) ? look.note(concept) : "";
  const label = caption && !isCaptioned ? `${caption}: ${concept.label}` : concept.label;
  const small = (text = "") => ({
    text: wrap(text, room, 1, SMALL.measure)[0] ?? "",
    font: SMALL.font,
    fill: faint,
  });
  const most = rows - Number(isCaptioned) - Number(Boolean(note));
  const lines = [
    ...(isCaptioned ? [small(caption)] : []),
    ...fitted(label, concept.short, room, most, BODY.measure).map((text) => ({
      text,
      font: BODY.font,
      fill: ink,
    })),
    ...(note ? [small(note)] : []),
  ];
  if (centred) y = rect.y + (rect.height - lines.length * LINE) / 2 + 11;
  for (const [row, { text, font, fill }] of lines.entries()) {
    if (/^.{0,2}…$/.test(text)) break;
    painter.text(text, x, y + row * LINE, font, fill);
  }
}

/** The lines of a label or, where that would be cut, of its short form. */
function fitted(
  label: string,
  short: string | undefined,
  room: number,
  rows: number,
  measure: Measure,
) {
  const lines = wrap(label, room, rows, measure);
  return short && lines.some((line) => line.endsWith("…"))
    ? wrap(short, room, rows, measure)
    : lines;
}
