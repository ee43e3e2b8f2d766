import { useViewport } from "@xyflow/react";
import { type JSX, useLayoutEffect, useRef } from "react";
import { useTheme } from "../../ui/theme";
import { fitCanvas, type Size } from "../../ui/useSize";
import { type Paint, paint, useLand } from "./paint";
import type { Scene } from "./scene";

/** The canvas under the cards: the map, and whatever has no card at this zoom. */
export function Backdrop({
  scene,
  size,
  style,
}: {
  scene: Scene;
  size: Size;
  style: Omit<Paint, "theme" | "land">;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useViewport();
  const theme = useTheme();
  const land = useLand(scene.mapScale);
  useLayoutEffect(() => {
    if (canvas.current) fitCanvas(canvas.current, size);
  }, [size]);
  const painted = useRef<unknown[]>([]);
  useLayoutEffect(() => {
    // The map alone stays the same through an edit, and is the largest thing on screen to paint.
    const looks = [size, view.x, view.y, view.zoom, theme, land, style.layers === "land" || style];
    if (looks.every((it, at) => it === painted.current[at])) return;
    painted.current = looks;
    const context = canvas.current?.getContext("2d");
    if (context) paint(context, size, scene, view, { ...style, theme, land });
  });
  return <canvas ref={canvas} className="backdrop" data-map={land ? "" : undefined} />;
}
