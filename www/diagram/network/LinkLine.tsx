// A link between two cards: the data that it shows, its shape, and the edge of React Flow that holds it.
import type { Edge, EdgeProps } from "@xyflow/react";
import type { JSX } from "react";
import { format } from "../../core/mainThread";
import type { Link } from "../../core/types";
import type { Point } from "../../state/layout/geometry";
import { useTheme } from "../../ui/theme";
import { type Loads, percent } from "./CardFace";
import { marksOn } from "./decorations";
import { linkLabelPlacer } from "./drawing/linkLabels";
import { centreOf, pathOf, pointAlong } from "./drawing/polyline";
import type { Drawing } from "./drawing/types";
import { measureText } from "./measureText";
import { loadColour } from "./scene";

export interface LinkLook {
  index: number;
  centre: string;
  /** A link has an outline while lanes run in it. */
  outline?: string;
  width: number;
  utilisation: number;
  marks: string;
  text: string;
  textAt: Point;
  /** Whether the text is always shown, and not only under the pointer. */
  isLabelled: boolean;
}

export type LinkEdge = Edge<{ look: LinkLook }, "link">;

/** Among so few links, there is room to tell of any load worth the name, and of a long latency. */
const FEW_LINKS = 6;
const LABELLED_FROM = { amongFew: 0.05, amongMany: 0.75, latencySeconds: 0.02 };
const MOST_LABELS = 4;

function textOf(
  { bps, latency_s }: Link,
  marks: string,
  utilisation: number | undefined,
  isFar: boolean,
): string {
  if (marks.includes("down")) return "down";
  if (marks.includes("rejecting")) return "too little free";
  if (utilisation === undefined) return format(bps, "bps");
  return isFar ? format(latency_s, "seconds") : `${percent(utilisation)} full`;
}

/** The marked links get their labels first, and then the fullest. */
export function linkLooksOf(drawing: Drawing, links: Link[], { usage, decorations }: Loads): LinkLook[] {
  const isFew = drawing.links.length <= FEW_LINKS;
  const looks = drawing.links.map((band) => {
    const { index, centre, outline, width, lanes } = band;
    const link = links[index] as Link;
    const isEndDown = [link.from, link.to].some((id) =>
      marksOn(decorations, { kind: "site", id }).includes("down"),
    );
    const marks = marksOn(decorations, { kind: "link", index }) + (isEndDown ? " with-its-site" : "");
    const utilisation = usage?.links[index] ?? 0;
    const isBusy = utilisation >= (isFew ? LABELLED_FROM.amongFew : LABELLED_FROM.amongMany);
    const isFar = isFew && !isBusy && usage !== undefined && link.latency_s >= LABELLED_FROM.latencySeconds;
    const isMarked = /selected|rejecting|bottleneck/.test(marks) || (marks.includes("down") && !isEndDown);
    const look: LinkLook = {
      index,
      centre: pathOf(centre),
      outline: lanes.length > 0 ? `${pathOf(outline)}Z` : undefined,
      width,
      utilisation,
      marks,
      text: textOf(link, marks, usage && utilisation, isFar),
      textAt: pointAlong(centre, 0.5),
      isLabelled: isMarked,
    };
    return { band, look, isMarked, isWanted: isMarked || (!isEndDown && (isBusy || isFar)) };
  });
  const placeLabel = linkLabelPlacer(drawing);
  const wanted = looks
    .filter(({ isWanted }) => isWanted)
    .sort((a, b) => Number(b.isMarked) - Number(a.isMarked) || b.look.utilisation - a.look.utilisation);
  for (const { band, look } of wanted.slice(0, MOST_LABELS)) {
    const box = placeLabel(band, measureText(look.text, 12, false));
    if (box) Object.assign(look, { textAt: centreOf(box), isLabelled: true });
  }
  return looks.map(({ look }) => look);
}

/** A link gets redder with its load, and a bare one also wider. The halo around it takes clicks, and shows marks. */
export function LinkShape({ look }: { look: LinkLook }): JSX.Element {
  const { centre, outline, width, utilisation, marks, text, textAt, isLabelled } = look;
  const colour = loadColour(utilisation, useTheme());
  const load = Math.min(utilisation, 1);
  return (
    <g className={`link-line ${marks} ${isLabelled ? "labelled" : ""}`}>
      <path className="link-halo" d={centre} style={{ strokeWidth: `calc(${width}px + var(--reach))` }} />
      {outline ? (
        <path d={outline} fill={colour} fillOpacity={0.26 + 0.06 * load} />
      ) : (
        <path
          d={centre}
          fill="none"
          stroke={colour}
          strokeWidth={4 + 2 * load}
          strokeOpacity={0.36 + 0.16 * load}
        />
      )}
      <text x={textAt[0]} y={textAt[1]}>
        {text}
      </text>
    </g>
  );
}

export function linkEdgeOf(look: LinkLook, { from, to }: Link, siteName: (id: string) => string): LinkEdge {
  return {
    id: String(look.index),
    type: "link",
    source: from,
    target: to,
    selected: look.marks.includes("selected"),
    ariaLabel: `Link ${siteName(from)} to ${siteName(to)}, ${look.text}`,
    // A smaller change could not be seen, and would have the browser paint the whole link again.
    data: { look: { ...look, utilisation: Math.round(100 * look.utilisation) / 100 } },
  };
}

export const LinkLine = ({ data }: EdgeProps<LinkEdge>): JSX.Element | undefined =>
  data && <LinkShape look={data.look} />;
