// Finds room for the names of sites. They are placed greedily, each at the first free one of eight positions around
// its site, in O(obstacles) a name.
import { type Box, clamp, type Point } from "../../state/layout/geometry";

/** A name is tried below its site, then above, right and left, and then at the corners. */
const DIRECTIONS: Point[] = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.8, 0.8],
  [-0.8, 0.8],
  [0.8, -0.8],
  [-0.8, -0.8],
];

export const boxesOverlap = (one: Box, other: Box): boolean =>
  Math.abs(one.at[0] - other.at[0]) < (one.width + other.width) / 2 &&
  Math.abs(one.at[1] - other.at[1]) < (one.height + other.height) / 2;

/**
 * Returns a function that finds room for one name after another within a frame, clear of the obstacles and of the
 * earlier names. `gaps` are the distances between a site and its name that are tried in turn. At each, the position
 * that the fewest `lines` run through is taken.
 */
export function labelPlacer(
  obstacles: Box[],
  lines: Point[],
  [frameWidth, frameHeight]: Point,
  gaps: number[],
): (site: Box, width: number, height: number) => Box | undefined {
  const taken = [...obstacles];
  const isFree = (label: Box): boolean =>
    Math.abs(label.at[1] - frameHeight / 2) <= (frameHeight - label.height) / 2 &&
    label.width <= frameWidth &&
    !taken.some((other) => boxesOverlap(label, other));
  const linesUnder = ({ at, width, height }: Box): number =>
    lines.filter(([x, y]) => Math.abs(x - at[0]) < width / 2 && Math.abs(y - at[1]) < height / 2).length;
  return (site, width, height) => {
    for (const gap of gaps) {
      let best: { label: Box; crossed: number } | undefined;
      for (const [dx, dy] of DIRECTIONS) {
        const x = site.at[0] + dx * (site.width / 2 + gap) + (Math.sign(dx) * width) / 2;
        const y = site.at[1] + dy * (site.height / 2 + gap) + (Math.sign(dy) * height) / 2;
        const label: Box = { at: [clamp(x, width / 2, frameWidth - width / 2), y], width, height };
        if (!isFree(label)) continue;
        const crossed = linesUnder(label);
        if (!best || crossed < best.crossed) best = { label, crossed };
        if (crossed === 0) break;
      }
      if (!best) continue;
      taken.push(best.label);
      return best.label;
    }
    return undefined;
  };
}
