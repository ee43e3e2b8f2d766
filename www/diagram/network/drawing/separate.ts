// Node overlap removal within a frame. Each round pushes every overlapping pair of cards apart, in O(cards²).
import { type Bounds, type Box, clamp, type Point } from "../../../state/layout/geometry";

const MOST_ROUNDS = 120;
/** Pairs that overlap by less than this are left, since the rounds would only approach no overlap at all. */
const TOLERANCE = 1;

interface Options {
  /** The least distance between two of the boxes, given by their indices. */
  gapBetween: (one: number, other: number) => number;
  frame?: Bounds;
}

type AxisRule = (overlaps: Point, room: Point, apartAtStart: Point) => 0 | 1;

/** Keeps the arrangement: what started out side by side stays side by side. */
const asAtStart: AxisRule = (_, room, [dx, dy]) => (Math.abs(dx) / room[0] >= Math.abs(dy) / room[1] ? 0 : 1);
const alongLeastOverlap: AxisRule = ([x, y]) => (x < y ? 0 : 1);

function pushApart(boxes: Box[], { gapBetween, frame }: Options, axisFor: AxisRule): Point[] | undefined {
  const centres = boxes.map(({ at }): Point => [...at]);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    let isClear = true;
    for (const [index, { width, height }] of frame ? boxes.entries() : []) {
      const { x, y, width: frameWidth, height: frameHeight } = frame as Bounds;
      const centre = centres[index] as Point;
      if (width > frameWidth || height > frameHeight) return undefined;
      centre[0] = clamp(centre[0], x + width / 2, x + frameWidth - width / 2);
      centre[1] = clamp(centre[1], y + height / 2, y + frameHeight - height / 2);
    }
    for (let first = 0; first < boxes.length; first++) {
      for (let second = first + 1; second < boxes.length; second++) {
        const [one, other] = [boxes[first], boxes[second]] as [Box, Box];
        const [a, b] = [centres[first], centres[second]] as [Point, Point];
        const gap = gapBetween(first, second);
        const room: Point = [(one.width + other.width) / 2 + gap, (one.height + other.height) / 2 + gap];
        const overlaps: Point = [room[0] - Math.abs(b[0] - a[0]), room[1] - Math.abs(b[1] - a[1])];
        if (Math.min(...overlaps) <= TOLERANCE) continue;
        isClear = false;
        const axis = axisFor(overlaps, room, [other.at[0] - one.at[0], other.at[1] - one.at[1]]);
        const push = (overlaps[axis] / 2) * (Math.sign(b[axis] - a[axis]) || 1);
        a[axis] -= push;
        b[axis] += push;
      }
    }
    if (isClear) return centres;
  }
  return undefined;
}

/** The boxes' centres, moved until they are apart and inside the frame, or `undefined` if there is no room. */
export const separate = (boxes: Box[], options: Options): Point[] | undefined =>
  pushApart(boxes, options, asAtStart) ?? pushApart(boxes, options, alongLeastOverlap);
