/** Dragging by pointer events, which, unlike the browser's own drags, can start on a canvas. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Item, Place } from "../query/tree";

export interface Cargo {
  item: Item;
  label: string;
  /** Where it is in the query builder, if it comes from there. */
  from?: Place;
}

const THRESHOLD = 5;
const targets = new WeakMap<Element, (cargo: Cargo) => void>();

export const dragged = signal<{ cargo: Cargo; x: number; y: number } | null>(null);

/** Call on pointer down. Nothing happens unless the pointer then moves. */
export function beginDrag(down: PointerEvent, cargo: Cargo) {
  if (down.button !== 0) return;
  down.stopPropagation();
  const listening = new AbortController();
  let over: Element | undefined;

  const track = ({ clientX: x, clientY: y }: PointerEvent) => {
    if (!dragged.peek() && Math.hypot(x - down.clientX, y - down.clientY) < THRESHOLD) return;
    dragged.value = { cargo, x, y };
    over?.removeAttribute("data-over");
    over = document.elementsFromPoint(x, y).find((element) => targets.has(element));
    over?.setAttribute("data-over", "");
  };
  const end = () => {
    listening.abort();
    over?.removeAttribute("data-over");
    dragged.value = null;
  };
  const drop = () => {
    if (dragged.peek()) swallowClick();
    end();
    if (over) targets.get(over)?.(cargo);
  };
  const options = { signal: listening.signal };
  addEventListener("pointermove", track, options);
  addEventListener("pointerup", drop, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && end(), options);
}

/** A drag that ends where it began would otherwise count as a click. */
function swallowClick() {
  const swallow = (event: Event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

export function useDropTarget<E extends Element>(onDrop: (cargo: Cargo) => void) {
  const element = useRef<E>(null);
  useLayoutEffect(() => {
    if (element.current) targets.set(element.current, onDrop);
  });
  return element;
}
