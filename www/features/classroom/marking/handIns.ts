// Has the core read, mark and open hand-ins.

import { classWorker } from "../../../core/CoreWorker";
import { diagnosticsOf } from "../../../core/errors";
import { bytesOf } from "../../../core/files";
import { startTiming } from "../../../core/progress";
import type { Job } from "../../../core/Runner";
import type { KeptExercise, MarkRow, MarkSheet, Received, SharedDocument } from "../../../core/types";
import { exerciseOf } from "../session/actions";
import { startVisit } from "../session/visits";
import { addEditions, addHandIns, type HandIn, replaceCopy, storeVerdict, useMarking } from "./store";

export async function receiveFiles(files: File[]): Promise<void> {
  const added: Received[] = [];
  for (const file of files) {
    try {
      const bytes = await bytesOf(file);
      added.push(...(await classWorker.call("receive_hand_ins", file.name, { bytes })));
    } catch (error) {
      added.push({ source: file.name, document: null, fault: diagnosticsOf(error)[0]?.cause ?? "" });
    }
  }
  await addHandIns(added);
}

let lastPasteNumber = 0;

/** Pastes are numbered, so that the table can say which paste a line came from. */
export function receiveText(text: string): Promise<void> {
  for (const { received } of useMarking.getState().handIns) {
    lastPasteNumber = Math.max(
      lastPasteNumber,
      Number(received.source.match(/^Pasted text (\d{1,9})/)?.[1] ?? 0),
    );
  }
  lastPasteNumber += 1;
  return receiveFiles([new File([text], `Pasted text ${lastPasteNumber}`)]);
}

export const storeEditions = async (copy: SharedDocument): Promise<void> =>
  addEditions(await classWorker.call("editions_in", copy));

/** An older table has its editions only inside the copy that is now replaced, so those are stored first. */
export async function storeCopy(copy: SharedDocument): Promise<void> {
  const before = useMarking.getState().exercises.get(exerciseOf(copy).id);
  if (before) await storeEditions(before.copy);
  await storeEditions(copy);
  await replaceCopy(copy);
}

/** Finds the teacher's copy of a hand-in's exercise. Without one, the core looks among the course's exercises. */
const exerciseFor = ({ document }: Received, { exercises } = useMarking.getState()): KeptExercise | null =>
  exercises.get(Object(document?.attachments.answers).exercise) ?? null;

export async function openHandIn({ received, verdict }: HandIn): Promise<void> {
  const work = await classWorker.call("open_hand_in", { kept: exerciseFor(received), received });
  if (verdict) work.attachments.verdict = verdict;
  await startVisit(work, "Open a hand-in", true);
}

/** Runs a hand-in's program on the instances, and stores the verdict with it. */
export async function checkHandIn({ call }: Job, { key, received }: HandIn): Promise<void> {
  await storeVerdict(key, await call("check_handed_in_program", { kept: exerciseFor(received), received }));
}

/** A cache of each hand-in's marks, with the text of the teacher's copy and the verdict that they came from. */
const marksByKey = new Map<string, { against: string; row: MarkRow }>();

/**
 * Marks the hand-ins one by one, and tells `onProgress` how many are done. `own` is the teacher's copy that
 * is open.
 */
export async function markAll(
  { call, signal }: Job,
  all: HandIn[],
  own: SharedDocument | null,
  onProgress: (done: number, secondsLeft?: number) => void,
): Promise<MarkSheet> {
  const marking = useMarking.getState();
  const texts = new Map([...marking.exercises.values()].map((it) => [it, JSON.stringify(it)]));
  const rows: MarkRow[] = [];
  const progressAt = startTiming();
  for (const { key, received, verdict } of all) {
    signal.throwIfAborted();
    onProgress(rows.length, progressAt(rows.length / all.length).secondsLeft);
    const kept = exerciseFor(received, marking);
    const cached = marksByKey.get(key);
    const against = `${kept && texts.get(kept)} ${JSON.stringify(verdict)}`;
    const row =
      cached?.against === against ? cached.row : await call("mark_hand_in", { kept, received, verdict });
    marksByKey.set(key, { against, row });
    rows.push(row);
  }
  return call("mark_sheet", { kept: (own && marking.exercises.get(exerciseOf(own).id)) ?? null, rows });
}
