import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../layout/geometry";
import type { Scene } from "../layout/scene";
import { type Shown, transition } from "../layout/transition";
import { prefersStillness } from "../state/preferences";
import { drawScene } from "./draw";
import type { Look } from "./look";
import { canvasPainter } from "./painters";

const DURATION = 260;
const ease = (t: number) => 1 - (1 - t) ** 3;

/** Draws a scene on a canvas, gliding there from whatever the canvas showed. */
export function useAnimation(scene: Scene, size: Size, look: Look, pointed: string | undefined) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const motion = useRef({
    shown: [] as Shown[],
    frameAt: transition([], scene),
    start: 0,
    scene,
    size,
  }).current;

  useLayoutEffect(() => {
    if (motion.scene !== scene) {
      const isInstant = prefersStillness.matches || motion.size !== size || !motion.shown.length;
      const start = isInstant ? Number.NEGATIVE_INFINITY : performance.now();
      Object.assign(motion, { frameAt: transition(motion.shown, scene), start, scene, size });
    }
    const draw = () => {
      const t = Math.min(1, (performance.now() - motion.start) / DURATION);
      motion.shown = motion.frameAt(ease(t));
      if (canvas.current)
        drawScene(
          canvasPainter(canvas.current, size, devicePixelRatio),
          motion.shown,
          scene.edges,
          look,
          pointed,
        );
      if (t < 1) frame = requestAnimationFrame(draw);
    };
    let frame = requestAnimationFrame(draw);
    return () => cancelAnimationFrame(frame);
  });
  return canvas;
}
