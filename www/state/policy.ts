// What the page shows and lets a person change. An exercise, an embedding or a talk restricts it.
import { create } from "zustand";

/** The things that can be hidden or locked. */
export const RESTRICTIONS = [
  /** The results of algorithms and rules. Those of "Mine" stay visible. */
  "results",
  /** Every computed number, including the metrics, delays and loads of "Mine" and the rates of streams. */
  "numbers",
  /** Watching steps, and simulating. */
  "steps",
  /** The front, the bounds, the lab and the timeline. */
  "front",
  /** Adding, removing, renaming and moving anything, and changing every value that is not named below. */
  "drawing",
  /** The capacities of links, local networks and servers. */
  "capacities",
  /** The number of replicas of a bolt. */
  "replicas",
  /** Placing bolts by hand. */
  "mine",
  /** The what-if sliders. */
  "whatIf",
] as const;

export type Restriction = (typeof RESTRICTIONS)[number];

interface Policy {
  /** What each source, such as `exercise` or `embed`, hides or locks. */
  restrictions: Record<string, readonly Restriction[]>;
  /**
   * The frame around the views. `embed` has no menus in its header, and `present` also has large text. `platform`
   * is for an exercise in a course platform, and has nothing that opens another document.
   */
  chrome: "full" | "embed" | "present" | "platform";
  /** Whether the layout for talks is in use. It is while presenting, unless an exercise needs the usual one. */
  talk?: boolean;
  /** It is set if the page is in a frame of another page, whether or not it is presenting. */
  embedded?: "editable" | "readonly";
}

export const usePolicy = create<Policy>(() => ({ restrictions: {}, chrome: "full" }));

/** Replaces what one source restricts. A thing is allowed only if no source restricts it. */
export function restrict(source: string, restricted: readonly Restriction[]): void {
  usePolicy.setState(({ restrictions }) => ({ restrictions: { ...restrictions, [source]: restricted } }));
}

const allowedBy = ({ restrictions }: Policy, what: Restriction): boolean =>
  !Object.values(restrictions).some((restricted) => restricted.includes(what));

export const allows = (what: Restriction): boolean => allowedBy(usePolicy.getState(), what);
export const useAllows = (what: Restriction): boolean => usePolicy((policy) => allowedBy(policy, what));
