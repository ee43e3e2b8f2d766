// Draws a scene on a canvas: the map, and sites as dots where cards would be too small to read.

import type { Target, Theme } from "../../core/types";
import { along, type Point } from "../../state/layout/geometry";
import { useAsync } from "../../ui/useAsync";
import type { Size } from "../../ui/useSize";
import { dotRadius, labeller } from "./dots";
import { loadColour, loadWidth, type Scene, type SceneLink, type SceneSite } from "./scene";

export interface Viewport {
  x: number;
  y: number;
  zoom: number;
}

export interface Paint {
  theme: Theme;
  /** The colour of sites that host bolts. */
  colour: string;
  /** The factor on text, dots and lines. */
  scale?: number;
  land?: Path2D;
  /** Sites to ring, by id, each with a word to show beside its name. */
  marks?: ReadonlyMap<string, string>;
  /** Routes to trace, each as the ids of its sites. */
  routes?: string[][];
  markedLinks?: ReadonlySet<number>;
  /** The mark of a site or link, some of which have a colour. */
  tintOf?: (target: Target) => string | undefined;
  /** Under cards, `links` leaves out the names, and `land` all but the map. A `thumbnail` shows servers as dots. */
  layers?: "land" | "links" | "thumbnail" | "all";
}

export const INKS: Record<Theme, Record<"land" | "border" | "paper" | "text" | "idle", string>> = {
  light: { land: "#e3eae3", border: "#cbd6cd", paper: "#ffffff", text: "#18222e", idle: "#7d8b9b" },
  dark: { land: "#18222a", border: "#2a3843", paper: "#161c24", text: "#e8edf3", idle: "#7b8a9c" },
};

const TINTS = new Map([
  ["down", "#59616b66"],
  ["bottleneck", "#e0463a"],
  ["strained", "#e4a52e"],
]);

const tint = (style: Paint, target: Target): string | undefined => TINTS.get(style.tintOf?.(target) ?? "");

/** Loads the map when a network first needs one. Without it, the network is still all there. */
export function useLand(mapScale: number | undefined): Path2D | undefined {
  const { value: land } = useAsync(async () => {
    if (!mapScale) return undefined;
    return { scale: mapScale, path: new Path2D((await import("./land")).landPath(mapScale)) };
  }, [mapScale]);
  return land?.scale === mapScale ? land?.path : undefined;
}

export const onScreen = ([x, y]: Point, view: Viewport): Point => [
  x * view.zoom + view.x,
  y * view.zoom + view.y,
];

export function paint(
  context: CanvasRenderingContext2D,
  actual: Size,
  scene: Scene,
  { x, y, zoom }: Viewport,
  style: Paint,
): void {
  const { theme, land, layers = "all", scale = 1 } = style;
  const size = {
    width: actual.width / scale,
    height: actual.height / scale,
    density: actual.density * scale,
  };
  const view = { x: x / scale, y: y / scale, zoom: zoom / scale };
  context.setTransform(size.density, 0, 0, size.density, 0, 0);
  context.clearRect(0, 0, size.width, size.height);
  if (land) {
    context.save();
    context.transform(view.zoom, 0, 0, view.zoom, view.x, view.y);
    Object.assign(context, {
      fillStyle: INKS[theme].land,
      strokeStyle: INKS[theme].border,
      lineWidth: 1 / view.zoom,
    });
    context.fill(land);
    context.stroke(land);
    context.restore();
  }
  if (layers === "land") return;
  paintLinks(context, scene, view, style);
  paintSites(context, size, scene, view, style);
}

function paintLinks(context: CanvasRenderingContext2D, scene: Scene, view: Viewport, style: Paint): void {
  const thickness = Math.max(0.55, Math.min(1, view.zoom * 2));
  for (const { index, from, to, via, utilisation } of scene.links) {
    const marked = style.markedLinks?.has(index);
    context.strokeStyle =
      tint(style, { kind: "link", index }) ??
      (marked ? INKS[style.theme].text : loadColour(utilisation, style.theme));
    context.lineWidth = marked ? 4 : loadWidth(utilisation) * thickness;
    context.beginPath();
    context.moveTo(...onScreen(from.at, view));
    context.quadraticCurveTo(...onScreen(via, view), ...onScreen(to.at, view));
    context.stroke();
  }
  if (!style.routes?.length) return;
  const places = new Map(scene.sites.map(({ site, at }) => [site.id, at]));
  Object.assign(context, { strokeStyle: style.colour, lineWidth: 3, lineJoin: "round" });
  for (const route of style.routes) {
    context.beginPath();
    for (const id of route) context.lineTo(...onScreen(places.get(id) ?? [0, 0], view));
    context.stroke();
  }
}

function paintSites(
  context: CanvasRenderingContext2D,
  size: Size,
  scene: Scene,
  view: Viewport,
  style: Paint,
): void {
  const inks = INKS[style.theme];
  const isThumbnail = style.layers === "thumbnail";
  const mostBolts = Math.max(1, ...scene.sites.map(({ bolts }) => bolts));
  const dots = scene.sites
    .map((shape) => ({
      shape,
      at: onScreen(shape.at, view),
      radius: isThumbnail
        ? 2.5 + Math.min(2.5, shape.site.servers.length)
        : dotRadius(shape.bolts, mostBolts, view.zoom),
      mark: style.marks?.get(shape.site.id),
    }))
    .filter(({ at: [x, y] }) => x > -20 && y > -20 && x < size.width + 20 && y < size.height + 20);
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
    font: "600 11px system-ui, sans-serif",
  });
  const circle = ([x, y]: Point, radius: number, fill: string, stroke: string, width: number): void => {
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  };
  for (const { shape, at, radius, mark } of dots) {
    const own = tint(style, { kind: "site", id: shape.site.id });
    if (mark !== undefined) circle(at, radius + 4, inks.paper, own ?? style.colour, 3);
    const isFilled = isThumbnail ? shape.site.servers.length > 0 : shape.bolts > 0;
    circle(at, radius, own ?? (isFilled ? style.colour : inks.paper), isFilled ? inks.paper : inks.idle, 1.2);
    context.fillStyle = inks.paper;
    if (shape.bolts > 0 && radius >= 2 + 3.4 * String(shape.bolts).length)
      context.fillText(String(shape.bolts), at[0], at[1] + 0.5);
  }

  if (style.layers === "links" || isThumbnail) return;

  // Names go on while there is room, the marked and the busiest first.
  const obstacles = dots.filter(({ radius }) => dots.length <= 200 || radius > 7);
  const placeFor = labeller(obstacles, [size.width, size.height], [2]);
  const rank = ({ shape, mark }: (typeof dots)[number]): number => (mark === undefined ? shape.bolts : 1e9);
  Object.assign(context, {
    font: "12px system-ui, sans-serif",
    fillStyle: inks.text,
    strokeStyle: inks.paper,
    lineWidth: 3,
  });
  for (const { shape, at, radius, mark } of dots
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, dots.length > 200 ? 20 : 80)) {
    const text = [shape.name.slice(0, 24), mark].filter(Boolean).join(": ");
    const label = placeFor(
      { at, radius: radius + (mark === undefined ? 0 : 5) },
      context.measureText(text).width,
    );
    if (!label) continue;
    context.strokeText(text, ...label.at);
    context.fillText(text, ...label.at);
  }
}

/** The site within reach of a point on the screen. */
export function siteNear(scene: Scene, view: Viewport, [x, y]: Point): SceneSite | undefined {
  const distance = ({ at }: SceneSite): number =>
    Math.hypot(onScreen(at, view)[0] - x, onScreen(at, view)[1] - y);
  return scene.sites.filter((shape) => distance(shape) < 20).sort((a, b) => distance(a) - distance(b))[0];
}

/** The link within a finger's reach of a point on the screen. */
export function linkNear(scene: Scene, view: Viewport, [x, y]: Point): SceneLink | undefined {
  const distance = (link: SceneLink): number => {
    const [from, via, to] = [link.from.at, link.via, link.to.at].map((it) => onScreen(it, view)) as [
      Point,
      Point,
      Point,
    ];
    const length = Math.min(400, Math.ceil(Math.hypot(from[0] - to[0], from[1] - to[1]) / 6) + 1);
    const points = Array.from({ length }, (_, at) => along(from, via, to, at / length));
    return Math.min(...points.map(([a, b]) => Math.hypot(a - x, b - y)));
  };
  const near = scene.links.map((link) => ({ link, off: distance(link) })).filter(({ off }) => off < 14);
  return near.sort((a, b) => a.off - b.off)[0]?.link;
}
