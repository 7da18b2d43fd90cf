/** The view as an SVG or PNG file, with its legend. */

import { signal } from "@preact/signals";
import { css } from "../layout/colour";
import type { Size } from "../layout/geometry";
import type { Scene } from "../layout/scene";
import { wrap } from "../layout/wrap";
import type { Session } from "../state/session";
import { download } from "../ui/download";
import { BODY, drawScene, HEADING } from "./draw";
import { type Key, legendOf } from "./legend";
import { lookOf } from "./look";
import { canvasPainter, type Painter, svgPainter } from "./painters";

/** What the central view shows now. */
export const onShow = signal<{ scene: Scene; size: Size } | null>(null);

const ROW = 20;
const MARGIN = 8;
const PNG_SCALE = 2;

export function exportPicture(session: Session, format: "svg" | "png") {
  const view = onShow.peek();
  if (!view) return;
  const look = lookOf(session);
  const { name, title, version } = session.profile;
  const { query } = look.paints.palette;
  const room = view.size.width - 2 * MARGIN;
  const captions = [
    [title ?? name, version].filter(Boolean).join(", "),
    ...(query ? [`Stain: ${query}`] : []),
  ].flatMap((caption) => wrap(caption, room, 4, HEADING.measure));
  const keys = flow(legendOf(look), room);
  const top = view.size.height + MARGIN + captions.length * ROW;
  const size = { width: view.size.width, height: top + (keys.at(-1)?.y ?? 0) + ROW + MARGIN };

  const draw = (painter: Painter) => {
    painter.rect({ x: 0, y: 0, ...size }, css(look.colours.paper));
    const shown = view.scene.cells.map((cell) => ({ cell, rect: cell.rect, opacity: 1 }));
    drawScene(painter, shown, view.scene.edges, look);
    for (const [row, caption] of captions.entries()) {
      painter.text(
        caption,
        MARGIN,
        view.size.height + (row + 1) * ROW,
        HEADING.font,
        look.colours.ink,
      );
    }
    for (const { key, x, y } of keys) {
      const stroke = key.stroke ? { colour: key.stroke, width: 1 } : undefined;
      painter.stamp(key.outline, { x: x + 6, y: top + y + 6 }, key.fill, stroke);
      painter.text(key.text, x + 16, top + y + 10.5, BODY.font, look.colours.ink);
    }
  };

  const file = `${name}-${session.settings.view.peek()}.${format}`;
  if (format === "svg") {
    const painter = svgPainter(size);
    draw(painter);
    download(file, new Blob([painter.serialise()], { type: "image/svg+xml" }));
  } else {
    const canvas = document.createElement("canvas");
    draw(canvasPainter(canvas, size, PNG_SCALE));
    // `toBlob` waits for the browser to be idle, which can take seconds.
    const encoded = atob(canvas.toDataURL().split(",")[1] ?? "");
    download(
      file,
      new Blob([Uint8Array.from(encoded, (byte) => byte.charCodeAt(0))], { type: "image/png" }),
    );
  }
}

/** Set the keys in rows, like words. */
function flow(keys: Key[], room: number) {
  let [x, y] = [0, 0];
  return keys.map((key) => {
    const width = BODY.measure(key.text) + 32;
    if (x && x + width > room) [x, y] = [0, y + ROW];
    x += width;
    return { key, x: MARGIN + x - width, y };
  });
}
