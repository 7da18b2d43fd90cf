/** Two surfaces behind one interface, so that an export is drawn by the code that draws the view. */

import type { Point, Rect, Size } from "../layout/geometry";

export interface Stroke {
  colour: string;
  width: number;
  dashed?: boolean;
}

export interface Font {
  size: number;
  bold?: boolean;
}

export interface Painter {
  opacity(value: number): void;
  rect(rect: Rect, fill?: string, stroke?: Stroke): void;
  path(outline: string, fill?: string, stroke?: Stroke): void;
  /** A small shape that recurs, with its origin put at a point. */
  stamp(outline: string, at: Point, fill?: string, stroke?: Stroke): void;
  /** `y` is the baseline. */
  text(text: string, x: number, y: number, font: Font, fill: string): void;
}

const FAMILY = 'Inter, system-ui, -apple-system, "Segoe UI", sans-serif';
const stamps = new Map<string, Path2D>();
const DASHES = [4, 3];
const cssFont = ({ size, bold }: Font) => `${bold ? 600 : 400} ${size}px ${FAMILY}`;
const radiusOf = ({ width, height }: Rect) => (Math.min(width, height) > 16 ? 3 : 0);

export function measurer(font: Font): (text: string) => number {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const widths = new Map<string, number>();
  if (context) context.font = cssFont(font);
  return (text) => {
    let width = widths.get(text);
    if (width === undefined) {
      if (widths.size > 100_000) widths.clear();
      width = context?.measureText(text).width ?? 0;
      widths.set(text, width);
    }
    return width;
  };
}

export function canvasPainter(canvas: HTMLCanvasElement, size: Size, scale: number): Painter {
  const [width, height] = [Math.round(size.width * scale), Math.round(size.height * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, size.width, size.height);
  let currentFont: Font | undefined;

  const finish = (shape: Path2D, fill?: string, stroke?: Stroke) => {
    if (fill) {
      context.fillStyle = fill;
      context.fill(shape);
    }
    if (stroke) {
      context.strokeStyle = stroke.colour;
      context.lineWidth = stroke.width;
      context.setLineDash(stroke.dashed ? DASHES : []);
      context.stroke(shape);
    }
  };
  return {
    opacity(value) {
      context.globalAlpha = value;
    },
    rect(rect, fill, stroke) {
      if (fill && !stroke && !radiusOf(rect)) {
        context.fillStyle = fill;
        return context.fillRect(rect.x, rect.y, rect.width, rect.height);
      }
      const shape = new Path2D();
      shape.roundRect(rect.x, rect.y, rect.width, rect.height, radiusOf(rect));
      finish(shape, fill, stroke);
    },
    path: (outline, fill, stroke) => finish(new Path2D(outline), fill, stroke),
    stamp(outline, { x, y }, fill, stroke) {
      const shape = stamps.get(outline) ?? new Path2D(outline);
      stamps.set(outline, shape);
      context.translate(x, y);
      finish(shape, fill, stroke);
      context.translate(-x, -y);
    },
    text(text, x, y, font, fill) {
      if (font !== currentFont) context.font = cssFont(font);
      currentFont = font;
      context.fillStyle = fill;
      context.fillText(text, x, y);
    },
  };
}

export function svgPainter({ width, height }: Size): Painter & { serialise(): string } {
  let opacity: number | undefined;
  const create = (name: string, attributes: Record<string, string | number | undefined>) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries({ ...attributes, opacity })) {
      if (value !== undefined)
        element.setAttribute(key, String(typeof value === "number" ? +value.toFixed(2) : value));
    }
    return element;
  };
  const svg = create("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": FAMILY,
  });
  const ink = (fill?: string, stroke?: Stroke) => ({
    fill: fill ?? "none",
    stroke: stroke?.colour,
    "stroke-width": stroke?.width,
    "stroke-dasharray": stroke?.dashed ? DASHES.join(" ") : undefined,
  });
  return {
    opacity(value) {
      opacity = value < 1 ? value : undefined;
    },
    rect: (rect, fill, stroke) =>
      svg.append(create("rect", { ...rect, rx: radiusOf(rect), ...ink(fill, stroke) })),
    path: (d, fill, stroke) => svg.append(create("path", { d, ...ink(fill, stroke) })),
    stamp: (d, { x, y }, fill, stroke) =>
      svg.append(
        create("path", {
          d,
          transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})`,
          ...ink(fill, stroke),
        }),
      ),
    text(text, x, y, { size, bold }, fill) {
      const element = create("text", {
        x,
        y,
        fill,
        "font-size": size,
        "font-weight": bold ? 600 : undefined,
      });
      // XML cannot hold control characters.
      element.textContent = text.replace(/\p{Cc}/gu, " ");
      svg.append(element);
    },
    serialise: () => new XMLSerializer().serializeToString(svg),
  };
}
