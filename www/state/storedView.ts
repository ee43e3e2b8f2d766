// The view as links, files, drafts and slides store it, and the conversions to and from the page's `View`.
// Stored work must open in every later release, so this form only ever gains fields.
import type { InjectedFault, ProtocolSettings, Target, WhatIf } from "../core/types";
import {
  hasSimulation,
  type Mode,
  type SimulationChoices,
  STAGES,
  type Stage,
  stageOf,
  stepOf,
} from "./mode";
import { AXES, FIGURES, FINDINGS, POLICIES, QUESTIONS, SHEETS, TABS, type View } from "./view";

/** It spells the mode out in three fields. */
export interface StoredView extends Omit<View, "mode"> {
  stage: Stage;
  /** Present while steps are watched. */
  step?: number;
  /** Present while tuples are simulated. */
  simulation?: SimulationChoices;
}

export function storeView({ mode, ...rest }: View): StoredView {
  const simulation = hasSimulation(mode) ? (rest.simulation ?? {}) : undefined;
  return { ...rest, stage: stageOf(mode), step: stepOf(mode), simulation };
}

/** Makes a view of anything that was stored, keeping what makes sense in it. */
export function restoreView(stored: unknown): View {
  const { stage, step, ...rest } = validStoredView(stored);
  return { ...rest, mode: modeOf(stage, step, rest.simulation) };
}

/** The stored fields can contradict each other. Then the stage outranks a step. */
function modeOf(stage: Stage, step?: number, simulation?: SimulationChoices): Mode {
  if (step !== undefined && stage === "network") return { kind: "watch", step, resumes: simulation && true };
  if (simulation) return { kind: "simulate", stage };
  return { kind: "inspect", stage };
}

/** Drops whatever is not valid in a stored view, which may come from anybody's link, and fills in defaults. */
export function validStoredView(stored: unknown): StoredView {
  const view = fieldsOf(stored);
  const { unplayed } = view;
  return {
    tab: oneOf(TABS, view.tab) ?? "place",
    stage: oneOf(STAGES, view.stage) ?? "network",
    contender: text(view.contender) ?? "da",
    versus: text(view.versus),
    selection: Array.isArray(view.selection) ? view.selection.filter(isTarget) : [],
    app: text(view.app),
    graph: view.graph === true || undefined,
    writing: view.writing === true || undefined,
    sheet: oneOf(SHEETS, view.sheet),
    step: wholeNumber(view.step),
    simulation: view.simulation instanceof Object ? validSimulation(fieldsOf(view.simulation)) : undefined,
    exchange: view.exchange instanceof Object ? validProtocolSettings(fieldsOf(view.exchange)) : undefined,
    time: nonNegative(view.time),
    policy: oneOf(POLICIES, view.policy),
    unplayed: Array.isArray(unplayed) ? POLICIES.filter((it) => unplayed.includes(it)) : undefined,
    placer: text(view.placer),
    question: oneOf(QUESTIONS, view.question),
    finding: oneOf(FINDINGS, view.finding),
    whatIf: validWhatIf(fieldsOf(view.whatIf)),
    axis: oneOf(AXES, view.axis),
    figure: oneOf(FIGURES, view.figure),
    bars: view.bars === true || undefined,
  };
}

type Fields = Record<string, unknown>;

/** The core takes counts, indices and seeds as 32-bit integers. */
const INTEGER_LIMIT = 2 ** 32;

// Each of these returns the value if it is of the named sort, and `undefined` if it is not.
const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const oneOf = <T>(choices: readonly T[], value: unknown): T | undefined => choices.find((it) => it === value);
const nonNegative = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 0 ? value : undefined;
const positive = (value: unknown): number | undefined => nonNegative(value) || undefined;
const wholeNumber = (value: unknown): number | undefined =>
  Number.isInteger(value) && (value as number) < INTEGER_LIMIT ? nonNegative(value) : undefined;

const fieldsOf = (value: unknown): Fields => (value instanceof Object ? { ...value } : {});

function isTarget(value: unknown): value is Target {
  const { kind, id, index, app } = fieldsOf(value);
  if (kind === "link") return wholeNumber(index) !== undefined;
  if (kind === "component" && text(app) === undefined) return false;
  return text(id) !== undefined && oneOf(["site", "server", "app", "component"], kind) !== undefined;
}

const validWhatIf = (stored: Fields): WhatIf => ({
  apps: wholeNumber(stored.apps),
  rates: nonNegative(stored.rates),
  selectivity: nonNegative(stored.selectivity),
  link_capacity: positive(stored.link_capacity),
  delay: oneOf(["seconds", "paper"] as const, stored.delay),
  powered: oneOf(["bolts", "components", "all"] as const, stored.powered),
});

const validSimulation = (stored: Fields): SimulationChoices => ({
  arrivals: oneOf(["poisson", "periodic", "bursty"] as const, stored.arrivals),
  work: oneOf(["fixed", "exponential"] as const, stored.work),
  queue: oneOf(["shared", "fifo"] as const, stored.queue),
  seconds: positive(stored.seconds),
  seed: wholeNumber(stored.seed),
  sink: text(stored.sink),
});

function isInjectedFault(stored: unknown): stored is InjectedFault {
  const { step, kind, value } = fieldsOf(stored);
  return (
    wholeNumber(step) !== undefined &&
    oneOf(["loss", "drop", "cut"], kind) !== undefined &&
    (nonNegative(value) ?? Infinity) <= INTEGER_LIMIT
  );
}

const validProtocolSettings = ({ singly, seed, mishaps }: Fields): ProtocolSettings => ({
  singly: singly === true,
  seed: wholeNumber(seed),
  mishaps: Array.isArray(mishaps) ? mishaps.filter(isInjectedFault) : [],
});
