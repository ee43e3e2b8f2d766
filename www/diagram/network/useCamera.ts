import { useReactFlow, useViewportStore } from "@xyflow/react";
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Scenario, Target } from "../../core/types";
import type { Arrangement } from "../../state/layout/arrange";
import { boundsOf, type Point, viewportFor } from "../../state/layout/geometry";
import { sitesOf } from "../../state/scenario/ids";
import type { Size } from "../../ui/useSize";
import { type Framing, frame, MOST_CARDS, type Spread, spreadOf } from "./framing";
import { onScreen, type Viewport } from "./paint";

const FEW_SITES = 12;

interface Camera {
  spread: Spread;
  /** The ids of the sites that get a card. It follows the view when a pan or zoom ends. */
  carded: ReadonlySet<string>;
  /** A place in the drawing as the scenario stores it. */
  stored: (drawn: Point) => Point;
  fit: () => void;
  onMoveEnd: (byPerson: unknown, view: Viewport) => void;
}

function cardedSites(
  { positions, detail }: Spread,
  view: Viewport | undefined,
  { width, height }: Size,
): string[] {
  if (!view || detail === "dot") return [];
  if (positions.size <= MOST_CARDS) return [...positions.keys()];
  const offCentre = ([x, y]: Point): number =>
    Math.max(Math.abs(x / width - 0.5), Math.abs(y / height - 0.5));
  return [...positions]
    .map(([id, at]) => ({ id, off: offCentre(onScreen(at, view)) }))
    .filter(({ off }) => off < 0.6)
    .sort((a, b) => a.off - b.off)
    .slice(0, MOST_CARDS)
    .map(({ id }) => id);
}

/** Keeps the whole network in view, above `toolsHeight`, until a person moves the view. */
export function useCamera(
  scenario: Scenario,
  arrangement: Arrangement,
  size: Size,
  scale: number,
  toolsHeight: number,
): Camera {
  const flow = useReactFlow();
  const zoom = useViewportStore(({ transform }) => transform[2]);
  const [view, setView] = useState<Viewport>();
  const [framing, setFraming] = useState<Framing>();
  const steered = useRef(false);
  const { sites } = scenario;
  const stretch = framing?.stretch ?? 1;
  // The frame has room for the detail that it was made for, and no more.
  const most = framing && framing.view.zoom === zoom ? framing.detail : undefined;
  const spread = useMemo(
    () => spreadOf({ sites, arrangement, scale }, zoom, stretch, most),
    [sites, arrangement, scale, zoom, stretch, most],
  );
  const latest = useRef({ scenario, arrangement, spread });
  latest.current = { scenario, arrangement, spread };

  const moveTo = useCallback(
    (wanted: Viewport) => {
      setView(wanted);
      void flow.setViewport(wanted);
    },
    [flow],
  );
  const fit = useCallback(() => {
    steered.current = false;
    const { scenario, arrangement } = latest.current;
    const framed = frame(
      { sites: scenario.sites, arrangement, scale },
      size.width,
      size.height - toolsHeight,
    );
    setFraming(framed);
    moveTo(framed.view);
  }, [moveTo, size, scale, toolsHeight]);

  useLayoutEffect(() => {
    if (size.width > 0 && flow.viewportInitialized && !steered.current) fit();
  }, [fit, size, flow]);

  const count = sites.length;
  const counted = useRef(count);
  useEffect(() => {
    const newest = count > counted.current && [...latest.current.spread.positions.values()].at(-1);
    counted.current = count;
    const [x, y] = newest ? onScreen(newest, flow.getViewport()) : [size.width / 2, size.height / 2];
    if (!steered.current && (x < 50 || y < 40 || x > size.width - 50 || y > size.height - 80)) fit();
  }, [count, fit, flow, size]);

  useEffect(() => {
    const listeners = new AbortController();
    const reveal = (event: Event): void => {
      const { scenario, arrangement, spread } = latest.current;
      const home = arrangement.positions.get(
        sitesOf(scenario, (event as CustomEvent<Target>).detail)[0] ?? "",
      );
      if (!home || (!steered.current && spread.detail !== "dot" && scenario.sites.length <= FEW_SITES))
        return;
      steered.current = true;
      const closest = Math.max(flow.getZoom(), scale);
      moveTo(viewportFor(boundsOf([[home[0], home[1] * stretch]]), size.width, size.height, 0, closest));
    };
    addEventListener("edgewater-reveal", reveal, { signal: listeners.signal });
    addEventListener("edgewater-fit", fit, { signal: listeners.signal });
    return () => listeners.abort();
  }, [fit, moveTo, flow, size, scale, stretch]);

  const onMoveEnd = (byPerson: unknown, moved: Viewport): void => {
    steered.current ||= Boolean(byPerson);
    setView(moved);
  };
  const stored = ([x, y]: Point): Point => [x, y / stretch];
  return { spread, carded: new Set(cardedSites(spread, view, size)), stored, fit, onMoveEnd };
}
