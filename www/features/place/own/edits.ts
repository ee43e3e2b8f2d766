// Adds, renames and removes a person's own algorithms, which are the scenario's rules and programs.
import starter from "../../../../examples/starter.py?raw";
import { allowPrograms } from "../../../core/consent";
import { programId, ruleId } from "../../../core/contenders";
import { fault } from "../../../core/errors";
import { callOnMainThread } from "../../../core/mainThread";
import type { ContenderId, Program, Rule, Scenario } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { change, offerUndo, openScenario, tryChange } from "../../../state/edit/change";
import { modeWithoutSteps } from "../../../state/modeActions";
import type { View } from "../../../state/view";

export interface OwnAlgorithm {
  id: ContenderId;
  name: string;
  /** One of these two is set. */
  rule?: Rule;
  program?: Program;
}

export const ownAlgorithms = ({ rules = [], programs = [] }: Scenario): OwnAlgorithm[] => [
  ...rules.map((rule) => ({ id: ruleId(rule.name), name: rule.name, rule })),
  ...programs.map((program) => ({ id: programId(program.id), name: program.id, program })),
];

const showing = (contender: ContenderId): Partial<View> => ({ contender, mode: modeWithoutSteps() });

/** Why the algorithm `id`, or a new one, cannot have this name. */
function refusalOf(name: string, id?: ContenderId): string | null | undefined {
  const scenario = openScenario();
  const others = [...ownAlgorithms(scenario).filter((it) => it.id !== id), ...(scenario.contenders ?? [])];
  return callOnMainThread("refuse_contender_name", { name, others: others.map((it) => it.name) });
}

function freeName(stem: string): string {
  let name = stem;
  for (let number = 2; refusalOf(name); number++) name = `${stem} ${number}`;
  return name;
}

export function addRule(): void {
  const rule: Rule = { name: freeName("My rule"), formula: "delay + 0.001 * added_watts", scope: "bolt" };
  tryChange("Add a rule", (scenario) => {
    scenario.rules = [...(scenario.rules ?? []), rule];
    return showing(ruleId(rule.name));
  });
}

export function addProgram(): void {
  const id = freeName("My program");
  // This text is the page's own, and the person has just asked for it.
  allowPrograms([starter]);
  tryChange("Add a program", (scenario) => {
    scenario.programs = [...(scenario.programs ?? []), { id, source: starter }];
    return showing(programId(id));
  });
}

export function writeRule(written: Rule): void {
  tryChange("Write a rule", (scenario) => {
    scenario.rules = scenario.rules?.map((it) => (it.name === written.name ? written : it));
    return showing(ruleId(written.name));
  });
}

/** The attachments that can name a contender, and stay valid without it. */
const NAMING_ATTACHMENTS = ["slides", "sweep", "other_sweep"];

/** A copy of stored data that names the contender `to` wherever it named `from`. Without `to`, it names none there. */
function following<T>(stored: T, from: ContenderId, to?: ContenderId): T {
  return JSON.parse(JSON.stringify(stored), (_, value) => {
    if (Array.isArray(value)) return value.filter((it) => it !== undefined);
    // A sweep that plays timelines puts a policy before the id, as in `stay:rule:Thrift`.
    const policy = typeof value === "string" ? (/^(stay|replan):/.exec(value)?.[0] ?? "") : "";
    return value === policy + from ? to && policy + to : value;
  });
}

/** Those of the named attachments that `following` changes, as it leaves them. */
function attachmentsFollowing(names: string[], from: ContenderId, to?: ContenderId): Record<string, unknown> {
  const entries = Object.entries(useDocument.getState().attachments).flatMap(([name, before]) => {
    const after = names.includes(name) ? following(before, from, to) : before;
    return after === before || JSON.stringify(after) === JSON.stringify(before) ? [] : [[name, after]];
  });
  return Object.fromEntries(entries);
}

function viewFollowing(from: ContenderId, to?: ContenderId): Partial<View> {
  const { contender, versus, placer } = useDocument.getState().view;
  const follow = (id?: ContenderId): ContenderId | undefined => (id === from ? to : id);
  return { contender: follow(contender) ?? "da", versus: follow(versus), placer: follow(placer) };
}

/** It throws if the name is refused. */
export function renameOwn({ id, name: before, rule }: OwnAlgorithm, text: string): void {
  const name = text.trim();
  if (name === before) return;
  const refusal = refusalOf(name, id);
  if (refusal) throw fault("name", "The name", refusal, "");
  const newId = rule ? ruleId(name) : programId(name);
  const rename = (scenario: Scenario): Partial<View> => {
    if (rule) scenario.rules = scenario.rules?.map((it) => (it.name === before ? { ...it, name } : it));
    else scenario.programs = scenario.programs?.map((it) => (it.id === before ? { ...it, id: name } : it));
    return { ...viewFollowing(id, newId), contender: newId };
  };
  const attachments = attachmentsFollowing([...NAMING_ATTACHMENTS, "exercise"], id, newId);
  change(rule ? "Rename a rule" : "Rename a program", rename, { attachments });
}

export function removeOwn({ id, name, rule }: OwnAlgorithm): void {
  const remove = (scenario: Scenario): Partial<View> => {
    if (rule) scenario.rules = scenario.rules?.filter((it) => it.name !== name);
    else scenario.programs = scenario.programs?.filter((it) => it.id !== name);
    return { ...viewFollowing(id), mode: modeWithoutSteps() };
  };
  const attachments = attachmentsFollowing(NAMING_ATTACHMENTS, id);
  if (tryChange(rule ? "Remove a rule" : "Remove a program", remove, { attachments }))
    offerUndo(`“${name}” has been removed.`);
}
