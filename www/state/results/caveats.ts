// The sentences that qualify results: what the sliders changed, what was left out, and which figures are assumed.
import { callAbout, callOnMainThread } from "../../core/mainThread";
import type { Caveats, Setting } from "../../core/types";
import { hasMarks } from "../scenario/assumed";

/** How results on this many applications differ from those of the whole scenario. */
export const caveatsOf = ({ scenario, what_if }: Setting, ran: number): Caveats =>
  callOnMainThread("caveats", { what_if, apps: scenario.apps.length, ran });

const sentences = new WeakMap<Setting, string | undefined>();

/** What results must say if they rest on assumed figures. Only a scenario with marks is sent to the core. */
export function assumedIn(setting: Setting): string | undefined {
  if (!sentences.has(setting))
    sentences.set(
      setting,
      (hasMarks(setting.scenario) && callAbout("assumed_sentence", setting)) || undefined,
    );
  return sentences.get(setting);
}

/** Both as sentences, for a chart or picture that leaves the page. */
export const remarksOn = (setting: Setting, ran: number): string[] =>
  [...Object.values(caveatsOf(setting, ran)), assumedIn(setting)].filter((it) => typeof it === "string");
