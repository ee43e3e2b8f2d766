// A program's text while it is being written. It stays out of the scenario until it is run, so that typing starts no
// run and adds no step to undo. It is an attachment, so drafts and links have it, and undo leaves it alone.
import { allowPrograms } from "../../core/consent";
import { programId } from "../../core/contenders";
import type { Program } from "../../core/types";
import { type Doc, setAttachment, useDocument } from "../document";
import { openScenario, tryChange } from "../edit/change";
import { modeWithoutSteps } from "../modeActions";
import { runProgramsAgain } from "../results/programResults";

const VERSION = 1;

/** The texts in an attachment, which may come from anybody's link, by the ids of their programs. */
function read(stored: unknown): Map<string, string> {
  const { version, programs } = { ...(stored as Record<string, unknown>) };
  if (version !== VERSION || !Array.isArray(programs)) return new Map();
  const valid = programs.filter((it) => typeof it?.id === "string" && typeof it.source === "string");
  return new Map(valid.map(({ id, source }) => [id, source]));
}

const typedTexts = (): Map<string, string> => read(useDocument.getState().attachments.typed);

/** Stores those texts that differ from their programs' sources. */
function store(texts: Map<string, string>): void {
  const programs = (openScenario().programs ?? []).flatMap(({ id, source: ran }) => {
    const source = texts.get(id) ?? ran;
    return source === ran ? [] : { id, source };
  });
  if (programs.length > 0) setAttachment("typed", { version: VERSION, programs });
  else if (useDocument.getState().attachments.typed !== undefined) setAttachment("typed", undefined);
}

/** What the editor shows for a program. */
export const textOf = ({ id, source }: Program): string => typedTexts().get(id) ?? source;

export const useTextOf = ({ id, source }: Program): string =>
  useDocument(({ attachments }) => read(attachments.typed).get(id) ?? source);

/** The ids of a document's programs whose typed text has not been run. */
export function unrunIn({ scenario, attachments }: Pick<Doc, "scenario" | "attachments">): string[] {
  const texts = read(attachments.typed);
  return (scenario.programs ?? []).flatMap(({ id, source }) =>
    (texts.get(id) ?? source) === source ? [] : id,
  );
}

export const setTyped = (id: string, text: string): void => store(typedTexts().set(id, text));

/** The texts that were committed during this visit. Undoing that takes back the run, and leaves the text. */
const committed = new Set<string>();

/** Makes the typed text the program's source, as one undoable step. It says whether the scenario now has it. */
export function commitTyped(id: string): boolean {
  const text = typedTexts().get(id);
  if (text === undefined) return true;
  committed.add(text);
  return tryChange("Change a program", ({ programs }) => {
    for (const program of programs ?? []) if (program.id === id) program.source = text;
    return { contender: programId(id), mode: modeWithoutSteps() };
  });
}

/** Commits the typed text and agrees to run it. Only a press of Run may call this. */
export function runTyped(program: Program): boolean {
  const text = textOf(program);
  if (!commitTyped(program.id)) return false;
  if (text === program.source) runProgramsAgain();
  allowPrograms([text]);
  return true;
}

/** The texts of programs that are gone, for when undo or redo brings one back. No link or draft has them. */
const ofRemoved = new Map<string, string>();

// The typed texts follow their programs through renaming, removing, undo and redo.
useDocument.subscribe((now, before) => {
  if (now.id !== before.id || now.scenario.programs === before.scenario.programs) return;
  const [earlier = [], current = []] = [before.scenario.programs, now.scenario.programs];
  const isUndo = now.scenario === before.past.at(-1)?.snapshot.scenario;
  const isRedo = now.scenario === before.future.at(-1)?.snapshot.scenario;
  const typed = read(before.attachments.typed);
  const keyOf = (id: string): string => `${now.id} ${id}`;
  const texts = new Map<string, string>();
  for (const { id } of current) {
    const text = ofRemoved.get(keyOf(id));
    if (text !== undefined && (isUndo || isRedo)) texts.set(id, text);
    ofRemoved.delete(keyOf(id));
  }
  for (const [index, { id, source }] of earlier.entries()) {
    const renamed = earlier.length === current.length ? current[index] : undefined;
    const successor = current.find((it) => it.id === id) ?? renamed;
    const text = typed.get(id) ?? (isUndo && committed.has(source) ? source : undefined);
    if (text === undefined) continue;
    if (successor) texts.set(successor.id, text);
    else ofRemoved.set(keyOf(id), text);
  }
  store(texts);
});
