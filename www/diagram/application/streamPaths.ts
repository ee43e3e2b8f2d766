// Leads the streams of an application's graph around the components that lie in their way. Each is the shortest path
// in a visibility graph (Lozano-Pérez and Wesley, 1979) of only those components that it has run into so far.
import { type Box, distance, type Point } from "../../state/layout/geometry";

/** Where a stream leaves or enters a component, and the direction in which it runs there. */
export interface Port {
  at: Point;
  direction: Point;
}

/** The length of the straight piece at each end. */
const STUB = 9;
/** A stream never comes nearer than this to a component that it passes. */
const CLEARANCE = 2.5;
/** How far from a corner the streams turn around it, one after another. */
const TURNS = [6.5, 10, 13.5];
/** The search costs O(obstacles³), so a stream that meets more keeps the way that it has found until then. */
const MOST_OBSTACLES = 24;
const CORNER_RADIUS = 9;

/** Whether a straight line meets a box that is enlarged by `margin` on each side. */
export function meets([ax, ay]: Point, [bx, by]: Point, { at, width, height }: Box, margin: number): boolean {
  const [reachX, reachY] = [width / 2 + margin, height / 2 + margin];
  const [dx, dy] = [bx - ax, by - ay];
  return (
    Math.abs((ax + bx) / 2 - at[0]) < reachX + Math.abs(dx) / 2 &&
    Math.abs((ay + by) / 2 - at[1]) < reachY + Math.abs(dy) / 2 &&
    Math.abs(dx * (at[1] - ay) - dy * (at[0] - ax)) <= reachX * Math.abs(dy) + reachY * Math.abs(dx)
  );
}

/** A point that a stream may turn at. */
interface Turn {
  at: Point;
  /** Which corner of which component it is at. */
  corner?: string;
}

/** The shortest path from the first turn to the second, by the A* search, or nothing if there is none. */
function shortestPath(turns: Turn[], obstacles: Box[]): Turn[] | undefined {
  const goal = turns[1] as Turn;
  const open = turns.map((turn, index) => ({ turn, way: [turn], length: index === 0 ? 0 : Infinity }));
  while (open.length > 0) {
    const estimates = open.map(({ turn, length }) => length + distance(turn.at, goal.at));
    const [nearest] = open.splice(estimates.indexOf(Math.min(...estimates)), 1);
    if (!nearest || nearest.length === Infinity) break;
    if (nearest.turn === goal) return nearest.way;
    for (const next of open) {
      // Each turn costs a pixel, so that of equally long ways the straightest is taken.
      const length = nearest.length + distance(nearest.turn.at, next.turn.at) + 1;
      if (length >= next.length) continue;
      if (obstacles.some((box) => meets(nearest.turn.at, next.turn.at, box, CLEARANCE))) continue;
      next.length = length;
      next.way = [...nearest.way, next.turn];
    }
  }
  return undefined;
}

/**
 * Returns a function that gives the corners of one stream after another. Streams that turn around the same corner
 * keep apart. None goes further left than 0 or further right than `frameWidth`, if that is given.
 */
export function streamRouter(boxes: Box[], frameWidth?: number): (from: Port, to: Port) => Point[] {
  const uses = new Map<string | undefined, number>();
  const turnsAround = (box: Box): Turn[] =>
    [-1, 1].flatMap((across) =>
      [-1, 1].map((down): Turn => {
        const corner = `${box.at} ${across} ${down}`;
        const gap = TURNS[(uses.get(corner) ?? 0) % TURNS.length] as number;
        const x = box.at[0] + across * (box.width / 2 + gap);
        return { corner, at: [x, box.at[1] + down * (box.height / 2 + gap)] };
      }),
    );
  const isInFrame = ({ at: [x] }: Turn): boolean => frameWidth === undefined || (x > 0 && x < frameWidth);
  const beyond = ({ at, direction }: Port, length: number): Turn => ({
    at: [at[0] + direction[0] * length, at[1] + direction[1] * length],
  });
  return (from, to) => {
    const ends = [beyond(from, STUB), beyond(to, -STUB)];
    const obstacles: Box[] = [];
    let way = ends;
    while (obstacles.length < MOST_OBSTACLES) {
      const points = way.map(({ at }) => at);
      const met = boxes.filter((box) =>
        points.slice(1).some((end, index) => meets(points[index] as Point, end, box, CLEARANCE)),
      );
      if (met.length === 0) break;
      obstacles.push(...met.slice(0, MOST_OBSTACLES));
      const found = shortestPath([...ends, ...obstacles.flatMap(turnsAround).filter(isInFrame)], obstacles);
      if (!found) break;
      way = found;
    }
    for (const { corner } of way) uses.set(corner, (uses.get(corner) ?? 0) + 1);
    return [from.at, ...way.map(({ at }) => at), to.at];
  };
}

/** The SVG path through some points, with its corners rounded. */
export function roundedPath(points: Point[]): string {
  const text = (point: Point): string => point.map((it) => it.toFixed(1)).join(",");
  const towards = (corner: Point, other: Point): Point => {
    const share = Math.min(0.5, CORNER_RADIUS / (distance(corner, other) || 1));
    return [corner[0] + (other[0] - corner[0]) * share, corner[1] + (other[1] - corner[1]) * share];
  };
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${text(point)}`;
    return `L${text(towards(point, before))}Q${text(point)} ${text(towards(point, after))}`;
  });
  return steps.join("");
}
