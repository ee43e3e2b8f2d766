// Lines as lists of points, and their relation to rectangles. Curves are polylines too, with short segments.
import { type Bounds, clamp, distance, type Point } from "../../../state/layout/geometry";

export const between = (from: Point, to: Point, share: number): Point => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

export const moved = ([x, y]: Point, [dx, dy]: Point, times = 1): Point => [x + dx * times, y + dy * times];

/** The vector of length 1 from one point towards another. */
export function direction(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}

/** The angle from one direction to another, which is positive for a turn to the right on screen. */
export const turn = ([ax, ay]: Point, [bx, by]: Point): number =>
  Math.atan2(ax * by - ay * bx, ax * bx + ay * by);

export const centreOf = ({ x, y, width, height }: Bounds): Point => [x + width / 2, y + height / 2];

export const grown = ({ x, y, width, height }: Bounds, margin: number): Bounds => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

export const shifted = <T extends Bounds>(box: T, { x, y }: Pick<Bounds, "x" | "y">): T => ({
  ...box,
  x: box.x + x,
  y: box.y + y,
});

/** By how much a rectangle can grow before it holds the point. It is negative if the point is inside. */
export const marginTo = ({ x, y, width, height }: Bounds, [px, py]: Point): number =>
  Math.max(x - px, px - x - width, y - py, py - y - height);

export const overlap = (a: Bounds, b: Bounds): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Whether a segment passes through the inside of a rectangle (Liang and Barsky's clipping). */
export function cuts([ax, ay]: Point, [bx, by]: Point, { x, y, width, height }: Bounds): boolean {
  let enters = 0;
  let leaves = 1;
  const clip = (start: number, change: number, low: number, high: number): void => {
    // A segment along an edge does not cut, so the rectangle is taken to be a little smaller.
    const first = (low + 0.01 - start) / change;
    const second = (high - 0.01 - start) / change;
    enters = Math.max(enters, Math.min(first, second));
    leaves = Math.min(leaves, Math.max(first, second));
  };
  clip(ax, bx - ax, x, x + width);
  clip(ay, by - ay, y, y + height);
  return enters < leaves;
}

export const crosses = (points: Point[], box: Bounds): boolean =>
  points.some((point, at) => at > 0 && cuts(points[at - 1] as Point, point, box));

export const lengthOf = (points: Point[]): number =>
  points.reduce((sum, point, at) => sum + distance(points[at - 1] ?? point, point), 0);

/** The part of a line up to a length. */
export function upTo(points: Point[], length: number): Point[] {
  let left = Math.max(0, length);
  for (let at = 1; at < points.length; at++) {
    const [from, to] = [points[at - 1], points[at]] as [Point, Point];
    const step = distance(from, to);
    if (step >= left) return [...points.slice(0, at), between(from, to, left / (step || 1))];
    left -= step;
  }
  return points;
}

/** The point at a share of a line's length. */
export const pointAlong = (points: Point[], share: number): Point =>
  upTo(points, clamp(share, 0, 1) * lengthOf(points)).at(-1) as Point;

/** The same line without the points at which it does not turn. */
export function simplified(points: Point[]): Point[] {
  const kept = points.slice(0, 1);
  for (const [at, point] of points.entries()) {
    const last = kept.at(-1) as Point;
    const next = points[at + 1];
    if (distance(last, point) < 0.01) continue;
    if (!next || Math.abs(turn(direction(last, point), direction(point, next))) > 0.002) kept.push(point);
    else if (distance(point, next) < 0.01) kept.push(point);
  }
  return kept;
}

/** Replaces each corner by a parabola that starts up to `reach` before it. */
export function rounded(line: Point[], reach: number): Point[] {
  const points = simplified(line);
  return points.flatMap((corner, at) => {
    const before = points[at - 1];
    const after = points[at + 1];
    if (!before || !after) return [corner];
    // A segment between two corners gives half of its length to each.
    const back = Math.min(reach, distance(before, corner) * (at === 1 ? 0.9 : 0.5));
    const ahead = Math.min(reach, distance(corner, after) * (at === points.length - 2 ? 0.9 : 0.5));
    const start = moved(corner, direction(corner, before), Math.min(back, 2 * ahead));
    const end = moved(corner, direction(corner, after), Math.min(ahead, 2 * back));
    const steps = reach > 12 ? 10 : 5;
    return Array.from({ length: steps + 1 }, (_, step) =>
      between(between(start, corner, step / steps), between(corner, end, step / steps), step / steps),
    );
  });
}

/** The same line, with no segment longer than `longest` and none without length. */
export const subdivided = (points: Point[], longest: number): Point[] =>
  points.flatMap((point, at) => {
    const before = points[at - 1];
    if (!before) return [point];
    const count = Math.ceil((distance(before, point) - 0.01) / longest);
    return Array.from({ length: Math.max(0, count) }, (_, step) =>
      between(before, point, (step + 1) / count),
    );
  });

/** A drawing is rendered again with each new result, and its lines are never changed. */
const paths = new WeakMap<Point[], string>();

/** A line as the `d` of an SVG path. */
export function pathOf(points: Point[]): string {
  const path = paths.get(points) ?? `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join(" ")}`;
  paths.set(points, path);
  return path;
}
