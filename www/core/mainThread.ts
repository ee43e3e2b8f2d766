// The core on the page's own thread, for drawing and for questions that take no time. It has only the
// first Wasm module. Anything longer goes to a worker (see `Runner.ts`).
import init, * as wasm from "../../pkg/first/edgewater";
import { CoreError, diagnosticsOf } from "./errors";
import { compiledModule } from "./modules";
import type { CallName, Catalogue, Metric, Reply, Request, Scenario, Setting, Unit } from "./types";
import { updateFrom } from "./update";

/** It is set by `startCore`, before anything is drawn. */
export let catalogue: Catalogue;

export { default as starters } from "virtual:examples/starters";

export async function startCore(): Promise<void> {
  await init({ module_or_path: await compiledModule("first") });
  catalogue = callOnMainThread("catalogue", null);
}

export function callOnMainThread<Name extends CallName>(name: Name, request: Request<Name>): Reply<Name> {
  try {
    return JSON.parse(wasm.call(name, JSON.stringify(request)));
  } catch (error) {
    throw new CoreError(diagnosticsOf(error));
  }
}

/** The scenario that the core on this thread has, if that is known. */
let lastSent: Scenario | undefined;

/** Makes a call about a whole scenario, but sends only what has changed since the last such call. */
export function callAbout<Name extends "check_scenario" | "assumed_sentence">(
  name: Name,
  setting: Setting,
): Reply<Name> {
  const update = updateFrom(lastSent, setting);
  // A call that fails may or may not have taken the update.
  lastSent = undefined;
  const reply = callOnMainThread(name, update);
  lastSent = setting.scenario;
  return reply;
}

/** A value with its unit and SI prefix, or a dash for one that is undefined. */
export function format(value: number | null | undefined, unit: Unit, digits = 3): string {
  return value === null || value === undefined ? "–" : wasm.format(value, unit, digits);
}

export const metricLabel = (metric: Metric): string =>
  catalogue.metrics.find(({ id }) => id === metric)?.label ?? metric;

export const drawChart = wasm.draw;
