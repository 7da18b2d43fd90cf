import { useEffect, useRef, useState } from "preact/hooks";
import { centre, type Point } from "../layout/geometry";
import {
  type Cell,
  hoverAt,
  type Lens,
  type LocusMode,
  NO_LENS,
  type Scene,
} from "../layout/scene";
import { dragged } from "../ui/drag";
import { isMenuOpen } from "../ui/Menu";

/** The pointer may cross a cell, or leave the view for a moment, without moving the lens. */
const DWELL = 90;
const LINGER = 400;

/** The state of focus mode. It starts afresh when `place` changes. */
export function useLens(isOn: boolean, place: string) {
  const [lens, setLens] = useState(NO_LENS);
  const timer = useRef(0);
  useEffect(() => {
    setLens(NO_LENS);
    return () => clearTimeout(timer.current);
  }, [isOn, place]);

  const hoverLater = (delay: number, next: (hovered: Lens["hovered"]) => Lens["hovered"]) => {
    clearTimeout(timer.current);
    if (!isOn) return;
    timer.current = window.setTimeout(() => {
      if (dragged.peek() || isMenuOpen()) return;
      setLens((old) => {
        const hovered = next(old.hovered);
        return hovered === old.hovered ? old : { ...old, hovered };
      });
    }, delay);
  };

  return {
    lens: isOn ? lens : NO_LENS,
    pointAt: (scene: () => Scene, point: Point) =>
      hoverLater(DWELL, (hovered) => hoverAt(scene(), hovered, point)),
    moveTo: (cell: Cell) => hoverLater(0, () => new Map([[cell.key, centre(cell.rect)]])),
    leave: () => hoverLater(LINGER, (hovered) => (hovered.size ? NO_LENS.hovered : hovered)),
    hold: () => clearTimeout(timer.current),
    /** Without a mode, the cell is unlocked. */
    lock(key: string, mode?: LocusMode) {
      setLens((old) => {
        const loci = new Map(old.loci);
        if (mode) loci.set(key, mode);
        else loci.delete(key);
        return { ...old, loci };
      });
    },
  };
}
