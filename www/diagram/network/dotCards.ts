// On a dot map, a site that hosts components of the drawn applications is a small card with a shape for each. All
// cards of a map have shapes of one size, the largest at which the cards stay apart.
import { groupBy } from "../../core/groupBy";
import type { Kind, Site } from "../../core/types";
import { type Box, clamp, type Point } from "../../state/layout/geometry";
import { boxesOverlap } from "./dotLabels";
import type { ColouredApp } from "./dotRoutes";
import { componentShape, type Shape } from "./shapes";

export interface DotCard extends Box {
  components: { kind: Kind; colour: string }[];
  columns: number;
  /** The distance from one component to the next. */
  step: number;
}

const MOST_COMPONENTS = 60;
const LARGEST_STEP = 18;
/** Below this, the three shapes cannot be told apart. Bolts alone may be smaller. */
const LEAST_STEP = 13;
const LEAST_STEP_FOR_BOLTS = 5;
/** The room around a card's components, in steps. */
const PADDING = 0.22;

function cardAt(at: Point, components: DotCard["components"], step: number): DotCard {
  const count = components.length;
  const columns = count <= 3 ? count : Math.ceil(Math.sqrt(1.5 * count));
  const width = (columns + 2 * PADDING) * step;
  return { at, width, height: (Math.ceil(count / columns) + 2 * PADDING) * step, components, columns, step };
}

/** The card of each site. A site has none if it hosts nothing, or if even its smallest card would cover another. */
export function dotCards(
  sites: { site: Site; at: Point }[],
  apps: ColouredApp[],
  onlyBolts: boolean,
  frame: { width: number; height: number; zoom: number },
): Map<Site, DotCard> {
  const nodes = apps.flatMap(({ detail, colour }) =>
    detail.nodes.map(({ kind, server }) => ({ kind, server, colour })),
  );
  const byServer = groupBy(
    nodes.filter(({ kind }) => !onlyBolts || kind === "bolt"),
    ({ server }) => server,
  );
  const hosts = (byServer.size > 0 ? sites : [])
    .map(({ site, at }) => ({
      site,
      at,
      components: site.servers.flatMap(({ id }) => byServer.get(id) ?? []),
    }))
    .filter(({ components }) => components.length > 0 && components.length <= MOST_COMPONENTS);
  // A map of bolts alone is small and cannot be panned, so its cards must be inside it and leave room for the rest.
  const isModest = ({ at: [x, y], width, height }: Box): boolean =>
    width <= Math.min(frame.width / 3, 2 * x, 2 * (frame.width - x)) &&
    height <= Math.min(frame.height / 3, 2 * y, 2 * (frame.height - y));
  const least = onlyBolts ? LEAST_STEP_FOR_BOLTS : LEAST_STEP;
  for (let step = Math.round(clamp(50 * frame.zoom, LEAST_STEP, LARGEST_STEP)); ; step--) {
    const cards = new Map<Site, DotCard>();
    for (const { site, at, components } of hosts) {
      const card = cardAt(at, components, step);
      const room = { at, width: card.width + step / 2, height: card.height + step / 2 };
      if (![...cards.values()].some((other) => boxesOverlap(room, other))) cards.set(site, card);
    }
    const fits = cards.size === hosts.length && (!onlyBolts || [...cards.values()].every(isModest));
    if (fits || step === least) return cards;
  }
}

export function componentsOn({ at, height, components, columns, step }: DotCard, paper: string): Shape[] {
  return components.map(({ kind, colour }, index) => {
    const x = at[0] + ((index % columns) - (columns - 1) / 2) * step;
    const y = at[1] - height / 2 + (PADDING + Math.floor(index / columns) + 0.5) * step;
    const size = step * (kind === "bolt" ? 0.86 : 0.72);
    return componentShape(kind, { at: [x, y], width: size, height: size }, colour, paper);
  });
}
