// What a person is looking at, as the page holds it. `storedView.ts` has the form that is saved and shared.
import type { Metric, PolicyKind, ProtocolSettings, Target, WhatIf } from "../core/types";
import type { Mode, SimulationChoices } from "./mode";

/** `plan`, `front` and `replicas` are the three parts of the Plan tab. */
export const TABS = ["place", "timeline", "lab", "plan", "front", "replicas", "learn"] as const;
export const POLICIES: PolicyKind[] = ["stay", "replan", "adaptive"];
/** The tables that the scenario can be shown as. */
export const SHEETS = ["sites", "servers", "links", "apps", "components"] as const;
export type Sheet = (typeof SHEETS)[number];
export const QUESTIONS = ["failures", "headroom"] as const;
/** The topics of the findings in the plan's trial. */
export const FINDINGS = ["cost", "energy", "tail", "growth", "failures", "timeline"] as const;
/** The what-if factors, each of which can be the charts' x axis. */
export const AXES = ["rates", "apps", "selectivity", "link_capacity"] as const;
/** The metrics that the comparison can chart. */
export const FIGURES = [
  "total_delay",
  "max_delay",
  "energy_j",
  "network_bps",
  "rejected_apps",
  "rejected_bolts",
  "cost",
  "missed_deadlines",
] as const satisfies Metric[];

export interface View {
  tab: (typeof TABS)[number];
  /** What the Place view is doing. It is kept while another tab is open. */
  mode: Mode;
  /** The id of the contender whose placement is shown. */
  contender: string;
  /** The id of a second contender, to show where the two differ. */
  versus?: string;
  selection: Target[];
  /** The application whose streams are drawn. */
  app?: string;
  /** Whether that application's graph is open for editing. */
  graph?: boolean;
  /** Whether the panel for the person's own algorithms is open. */
  writing?: boolean;
  /** The table that has been chosen among the tables. */
  sheet?: Sheet;
  /** The what-if sliders, which vary the scenario without changing it. */
  whatIf: WhatIf;
  /** The factor on the charts' x axis, which the slider moves. Without it, the scenario's size decides. */
  axis?: (typeof AXES)[number];
  /** A metric that is charted beside delay, energy and rejections, or alone where only one chart has room. */
  figure?: (typeof FIGURES)[number];
  /** Whether the charts show the values at the marker as bars, in place of curves. */
  bars?: boolean;
  /** The second that the timeline shows. */
  time?: number;
  /** The policy that the timeline shows. */
  policy?: PolicyKind;
  /** The policies that the timeline leaves out. */
  unplayed?: PolicyKind[];
  /** The algorithm that places what the timeline displaces, if the contender cannot. */
  placer?: string;
  /** The question that the timeline's "What if" panel asks about the shown placement. */
  question?: (typeof QUESTIONS)[number];
  /** The finding of the plan's trial that is shown in place of the plan's network. */
  finding?: (typeof FINDINGS)[number];
  /** The settings for simulating. They are kept for the next simulation, but stored only during one. */
  simulation?: SimulationChoices;
  /** The seed and the injected faults for watching a protocol. They are kept while it is not watched. */
  exchange?: ProtocolSettings;
}

/** Whether a tab would give away an exercise's answers. */
export const isExploring = (tab: View["tab"]): boolean => ["timeline", "lab", "plan", "front"].includes(tab);
