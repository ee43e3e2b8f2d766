// The network with a dot for each site, for where cards have no room. It is pure geometry, in O(sites + links) but
// for the names. A link is a pale band with a core as wide as it is full.
import type { Target, Theme } from "../../core/types";
import { pointOnCurve } from "../../state/layout/curves";
import {
  type Box,
  clamp,
  contains,
  distance,
  type Point,
  toScreen,
  type Viewport,
} from "../../state/layout/geometry";
import { componentsOn, type DotCard, dotCards } from "./dotCards";
import { boxesOverlap, labelPlacer } from "./dotLabels";
import { type ColouredApp, type Course, routeShapes } from "./dotRoutes";
import { PALETTES } from "./palette";
import { loadColour, type Scene, type SceneSite } from "./scene";
import { type Caption, circle, curve, polyline, roundedBox, type Shape } from "./shapes";

export interface DotMapOptions {
  theme: Theme;
  /** The colour of sites that host bolts, as `#rrggbb`. */
  colour: string;
  /** The applications whose components and streams are drawn. */
  apps?: ColouredApp[];
  /** If set, their spouts and sinks are left out, which are the same in every placement. */
  onlyBolts?: boolean;
  /** Sites to ring, by id, each with a word to show beside its name. */
  marks?: ReadonlyMap<string, string>;
  markedLinks?: ReadonlySet<number>;
  /** The latest mark on a site or a link. Some marks give it another colour. */
  markOf?: (target: Target) => string | undefined;
  /**
   * What to draw. Under cards, `land` is only the map, and `links` is everything but the names.
   * A `thumbnail` has no names either, and sizes each dot by its servers instead of its bolts.
   */
  layers?: "land" | "links" | "thumbnail" | "all";
}

export interface Frame {
  width: number;
  height: number;
  view: Viewport;
  fontSize: number;
  measure: (text: string, isBold: boolean) => number;
  /** In print nobody can zoom in, so every site gets a name if there is any room, at the end of a line if need be. */
  isPrinted?: boolean;
}

export interface DotMap {
  shapes: Shape[];
  captions: Caption[];
  /** How many sites in the frame have no name. */
  unnamed: number;
}

interface Dot extends Box {
  shape: SceneSite;
  /** The word beside its name, if it is ringed. */
  mark?: string;
  /** It takes the place of the dot, and has the same box. */
  card?: DotCard;
}

const MARK_COLOURS = new Map([
  ["down", "#59616b66"],
  ["bottleneck", "#e0463a"],
  ["strained", "#e4a52e"],
  ["spare", "#8593a3"],
]);
/** Names and routes may cover a dot that is no wider than this. */
const SMALL_DOT = 11;
/** The canvas names one site for this many square pixels, which keeps a large network calm. */
const AREA_PER_NAME = 14_000;
const ALWAYS_NAMED = 60;
/** A lower frame has no room for names beside its sites. */
const LEAST_HEIGHT_FOR_NAMES = 100;

const colourOfMark = (options: DotMapOptions, target: Target): string | undefined =>
  MARK_COLOURS.get(options.markOf?.(target) ?? "");

function isInFrame({ from, via, to }: Course, { width, height }: Frame): boolean {
  const reaches = (axis: 0 | 1, length: number): boolean =>
    Math.max(from[axis], via[axis], to[axis]) > 0 && Math.min(from[axis], via[axis], to[axis]) < length;
  return reaches(0, width) && reaches(1, height);
}

function linkShapes(scene: Scene, courses: Course[], frame: Frame, options: DotMapOptions): Shape[] {
  const palette = PALETTES[options.theme];
  const band = options.layers === "thumbnail" ? 2 : clamp(15 * frame.view.zoom, 1.5, 6);
  // The loads step back while applications are drawn over them.
  const opacity = options.apps?.length ? 0.5 : 0.85;
  const bands: Shape[] = [];
  const cores: (Shape & { utilisation: number })[] = [];
  for (const [at, { index, utilisation }] of scene.links.entries()) {
    const course = courses[at] as Course;
    if (!isInFrame(course, frame)) continue;
    const d = curve(course.from, course.via, course.to);
    const marked = options.markedLinks?.has(index) ? palette.text : undefined;
    const markColour = colourOfMark(options, { kind: "link", index }) ?? marked;
    // Far out, a full link is wider than its band, so that it can still be found.
    const core = markColour ? Math.max(4, band) : Math.max(0.8, Math.min(utilisation, 1) * Math.max(4, band));
    // A core that could hardly be seen is left out, which saves much of the painting of a large network.
    const hasCore = markColour !== undefined || utilisation >= 0.02;
    bands.push({ d, stroke: palette.link, strokeWidth: band });
    const stroke = markColour ?? loadColour(utilisation, options.theme);
    if (hasCore) cores.push({ d, stroke, strokeWidth: core, opacity: markColour ? 1 : opacity, utilisation });
  }
  cores.sort((a, b) => a.utilisation - b.utilisation);
  return [...bands, ...cores.map(({ utilisation: _, ...core }) => core)];
}

/** The dots that are in the frame, or so near its edge that a part of them may be. Their area grows with their bolts. */
function dotsIn(frame: Frame, scene: Scene, options: DotMapOptions): Dot[] {
  const mostBolts = Math.max(1, ...scene.sites.map(({ bolts }) => bolts));
  const largest = clamp(90 * frame.view.zoom, 4.5, 18);
  const radiusOf = ({ site, bolts }: SceneSite): number => {
    if (options.layers === "thumbnail") return 2.5 + Math.min(2.5, site.servers.length);
    return largest * (bolts > 0 ? 0.45 + 0.55 * Math.sqrt(bolts / mostBolts) : 0.33);
  };
  const whole: Box = { at: [frame.width / 2, frame.height / 2], width: frame.width, height: frame.height };
  const dots: Dot[] = [];
  for (const shape of scene.sites) {
    const at = toScreen(shape.at, frame.view);
    if (!contains(whole, at, 20)) continue;
    const width = 2 * radiusOf(shape);
    dots.push({ shape, at, width, height: width, mark: options.marks?.get(shape.site.id) });
  }
  const sites = dots.map(({ shape, at }) => ({ site: shape.site, at }));
  const cards = dotCards(sites, options.apps ?? [], options.onlyBolts ?? false, {
    ...frame,
    zoom: frame.view.zoom,
  });
  return dots.map((dot) => {
    const card = cards.get(dot.shape.site);
    return card ? { ...dot, card, width: card.width, height: card.height } : dot;
  });
}

function dotShapes(dot: Dot, options: DotMapOptions): Shape[] {
  const { shape, at, width, height, mark, card } = dot;
  const { paper, idle } = PALETTES[options.theme];
  const markColour = colourOfMark(options, { kind: "site", id: shape.site.id });
  const outline = (margin: number): string =>
    card
      ? roundedBox({ at, width: width + 2 * margin, height: height + 2 * margin }, 0.45 * card.step + margin)
      : circle(at, width / 2 + margin);
  const ring = { fill: paper, stroke: markColour ?? options.colour, strokeWidth: 2.5 };
  const shapes: Shape[] = mark === undefined ? [] : [{ d: outline(4), ...ring }];
  const isFilled = !card && (options.layers === "thumbnail" ? shape.site.servers.length : shape.bolts) > 0;
  // Small dots fade while an application is drawn over them.
  const isFaded = width <= SMALL_DOT && options.apps !== undefined && options.apps.length > 0;
  const fill = markColour ?? (isFilled ? options.colour + (isFaded ? "70" : "") : paper);
  shapes.push({ d: outline(0), fill, stroke: isFilled ? paper : idle, strokeWidth: 1 });
  return card ? [...shapes, ...componentsOn(card, paper)] : shapes;
}

/** The number of bolts in each dot that has room for it. */
function counts(dots: Dot[], frame: Frame, options: DotMapOptions): Caption[] {
  const fits = ({ shape, width, card }: Dot): boolean =>
    shape.bolts > 0 && !card && width >= frame.fontSize * (0.7 + 0.65 * String(shape.bolts).length);
  const isCovered = (dot: Dot): boolean =>
    dots.some(
      (other) =>
        other !== dot && boxesOverlap(other, { ...dot, width: dot.width / 2, height: dot.height / 2 }),
    );
  const fill = PALETTES[options.theme].paper;
  return dots
    .filter((dot) => fits(dot) && !isCovered(dot))
    .map(({ shape, at, width }) => ({
      text: String(shape.bolts),
      at,
      width,
      height: frame.fontSize,
      fill,
      isBold: true,
    }));
}

/** Points along the courses, which names keep clear of where they can. */
function pointsAlong(courses: Course[]): Point[] {
  return courses.flatMap(({ from, via, to }) => {
    const count = Math.min(80, Math.ceil(distance(from, to) / 9));
    return Array.from({ length: count }, (_, index) => pointOnCurve(from, via, to, index / count));
  });
}

/** Names sites while there is room: first those that are ringed or show components, and then the busiest. */
function names(dots: Dot[], lines: Course[], frame: Frame, theme: Theme): DotMap {
  const { text: fill, paper: halo, idle } = PALETTES[theme];
  const isNotable = ({ mark, card }: Dot): boolean => mark !== undefined || card !== undefined;
  const ringed = (dot: Dot): Box =>
    dot.mark === undefined ? dot : { at: dot.at, width: dot.width + 10, height: dot.height + 10 };
  // Among very many dots, a name may cover small ones.
  const isCrowded = dots.length > 200 && !frame.isPrinted;
  const obstacles = dots.filter((it) => !isCrowded || it.width > SMALL_DOT || isNotable(it)).map(ringed);
  const gaps = frame.isPrinted ? [2, 12, 24, 38, 54, 72] : [2];
  const place = labelPlacer(obstacles, pointsAlong(lines), [frame.width, frame.height], gaps);
  const priority = (dot: Dot): number => dot.shape.bolts + (isNotable(dot) ? 1e9 : 0);
  const most = frame.isPrinted
    ? Infinity
    : Math.max(ALWAYS_NAMED, (frame.width * frame.height) / AREA_PER_NAME);
  const captions: Caption[] = [];
  const shapes: Shape[] = [];
  // In a crowd, the names of other sites would hide the application that is drawn.
  const wanted = isCrowded && dots.some((it) => it.card) ? dots.filter(isNotable) : dots;
  for (const dot of wanted.toSorted((a, b) => priority(b) - priority(a)).slice(0, most)) {
    const text = dot.mark ? `${dot.shape.name}: ${dot.mark}` : dot.shape.name;
    const isBold = isNotable(dot);
    const label = place(ringed(dot), frame.measure(text, isBold) + 5, frame.fontSize + 3);
    if (!label) continue;
    captions.push({ ...label, text, fill, halo, isBold });
    if (contains(label, dot.at, dot.width / 2 + 9)) continue;
    const nearest = (axis: 0 | 1, length: number): number =>
      clamp(dot.at[axis], label.at[axis] - length / 2, label.at[axis] + length / 2);
    const end: Point = [nearest(0, label.width), nearest(1, label.height)];
    shapes.push({ d: polyline([dot.at, end]), stroke: idle, strokeWidth: 0.6 });
  }
  return { shapes, captions, unnamed: dots.length - captions.length };
}

export function dotMapOf(scene: Scene, frame: Frame, options: DotMapOptions): DotMap {
  const { theme, apps = [], layers = "all" } = options;
  const courses = scene.links.map(({ from, via, to }) => ({
    from: toScreen(from.at, frame.view),
    via: toScreen(via, frame.view),
    to: toScreen(to.at, frame.view),
  }));
  const byEnds = new Map(
    apps.length > 0
      ? scene.links.map(({ from, to }, at) => [`${from.site.id}\n${to.site.id}`, courses[at]])
      : [],
  );
  const courseBetween = (from: string, to: string): Course | undefined => byEnds.get(`${from}\n${to}`);
  const routes = routeShapes(apps, courseBetween, PALETTES[theme].paper);
  const dots = dotsIn(frame, scene, options);
  const lines = courses.length <= 60 ? [...courses, ...routes.courses] : routes.courses.slice(0, 60);
  const named = names(
    layers === "all" && frame.height >= LEAST_HEIGHT_FOR_NAMES ? dots : [],
    lines,
    frame,
    theme,
  );
  const shapesOf = (some: Dot[]): Shape[] => some.flatMap((dot) => dotShapes(dot, options));
  // A route passes over the small dots of a large network, which would otherwise cut it into pieces.
  const isOverRoutes = (dot: Dot): boolean => dot.width > SMALL_DOT || dot.mark !== undefined;
  const upper = dots.filter(isOverRoutes).sort((a, b) => Number(!!a.card) - Number(!!b.card));
  return {
    shapes: [
      ...linkShapes(scene, courses, frame, options),
      ...named.shapes,
      ...shapesOf(dots.filter((dot) => !isOverRoutes(dot))),
      ...routes.shapes,
      ...shapesOf(upper),
    ],
    captions: [...counts(upper, frame, options), ...named.captions],
    unnamed: named.unnamed,
  };
}
