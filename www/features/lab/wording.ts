// The core names a fault by its place in the sweep file. Beside the lab's fields it takes their labels.
import { ruleId } from "../../core/contenders";
import type { Diagnostic, Parameter, Sweep } from "../../core/types";
import { FIELD_NAMES, inPageWords } from "../../ui/fieldNames";

export const LABELS = {
  source: "Run on",
  scenario: "Run on",
  vary: "Vary",
  metrics: "Metrics",
  algorithms: "Algorithms",
  policies: "Play through time under",
  baseline: "Baseline",
  runs: "Runs a point",
  topologies: "Topologies",
  front_budget: "Evaluations a search",
  ...FIELD_NAMES,
};

const NAMES = new Map<string, string>(Object.entries(LABELS));

const parameters = new Map<string, string>();

/** The core has the parameters' labels. They come with its menu, which is asked for before any plan. */
export function learnParameters(listed: { id: Parameter; label: string }[]): void {
  for (const { id, label } of listed) parameters.set(id, label);
}

export function inLabWords(fault: Diagnostic, sweep?: Sweep): Diagnostic {
  const [, at, part] = fault.place.match(/^vary\[(\d+)\]\.(\w+)/) ?? [];
  const varied = parameters.get(sweep?.vary[Number(at)]?.parameter ?? "");
  if (varied) return { ...fault, place: part === "values" ? `${varied}: values` : LABELS.vary };

  if (fault.code === "unknown-id" && fault.place === "algorithms") {
    const cause = fault.cause.replace(`algorithm "${ruleId("")}`, 'rule "');
    return { ...fault, place: LABELS.algorithms, cause, remedy: "Untick it." };
  }

  const [, point, path = ""] = fault.place.match(/^(?:at (.+?), )?(?:scenario, )?(.*)$/s) ?? [];
  const name = NAMES.get(path);
  const worded = inPageWords({ ...fault, place: name ?? path });
  const cause = name ? worded.cause.replace(`${path} cannot`, `${name} cannot`) : worded.cause;
  const levels = point?.replace(/[a-z_]+/g, (word) => parameters.get(word) ?? word);
  return { ...worded, cause, place: levels ? `At ${levels}` : worded.place };
}
