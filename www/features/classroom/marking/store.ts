// The hand-ins that a teacher has added, and the teacher's copies and editions of their exercises. They are held
// in memory and written through to storage, so marking also works where storage is blocked.
import { create } from "zustand";
import type {
  EditionHandout,
  KeptExercise,
  ProgramVerdict,
  Received,
  SharedDocument,
} from "../../../core/types";
import {
  copyEntry,
  deleteMarks,
  editionEntry,
  handInEntries,
  type MarksEntry,
  type MarksRecord,
  readMarks,
  writeMarks,
} from "../../../storage/marks";
import { requestPersistence } from "../../../storage/persistence";
import { exerciseOf } from "../session/actions";

export interface HandIn {
  key: string;
  received: Received;
  /** What running its program in this browser gave. */
  verdict?: ProgramVerdict;
}

interface MarkingState {
  /** In the order in which they were added. */
  handIns: HandIn[];
  /** By the exercise's id. They come from what the teacher opens, never from what is handed in. */
  exercises: Map<string, KeptExercise>;
  /** Set once the browser has refused to store something. */
  unsaved?: boolean;
}

export const useMarking = create<MarkingState>(() => ({ handIns: [], exercises: new Map() }));

const records = new Map<string, MarksRecord>();
let queue = Promise.resolve();

function exercisesInRecords(): MarkingState["exercises"] {
  const exercises: MarkingState["exercises"] = new Map();
  const add = (copy: SharedDocument, handouts: SharedDocument[]): void => {
    const { id } = exerciseOf(copy);
    exercises.set(id, { copy, seen: [...(exercises.get(id)?.seen ?? []), ...handouts] });
  };
  const editions = [...records.values()].flatMap(({ edition }) => edition ?? []);
  // If the teacher's copy was never stored, the edition that was seen last stands in for it.
  for (const { handout } of editions.sort((a, b) => a.seen - b.seen)) add(handout, [handout]);
  for (const { copy } of records.values()) if (copy) add(copy, []);
  return exercises;
}

function showRecords(): void {
  const byKey = [...records].sort(([a], [b]) => (a < b ? -1 : 1));
  useMarking.setState({
    handIns: byKey.flatMap(([key, { received, verdict }]) => (received ? [{ key, received, verdict }] : [])),
    exercises: exercisesInRecords(),
  });
}

/** Changes the storage first and the table afterwards, so that whatever the table shows survives a reload. */
function update(inStorage: () => Promise<void>, inMemory?: () => void): Promise<void> {
  queue = queue.then(async () => {
    try {
      await inStorage();
    } catch {
      useMarking.setState({ unsaved: true });
    }
    inMemory?.();
    showRecords();
  });
  return queue;
}

function addEntries(entries: MarksEntry[]): Promise<void> {
  return update(
    () => writeMarks(entries),
    () => {
      for (const [key, record] of entries) records.set(key, record);
    },
  );
}

/** Reads what earlier visits and other tabs have stored. */
export function loadMarking(): Promise<void> {
  return update(async () => {
    const stored = await readMarks();
    // What could not be stored exists only in memory, and must not be cleared.
    if (!useMarking.getState().unsaved) records.clear();
    for (const [key, record] of stored) records.set(key, record);
  });
}

export function addHandIns(handIns: Received[]): Promise<void> {
  requestPersistence();
  return addEntries(handInEntries(handIns));
}

export async function storeVerdict(key: string, verdict: ProgramVerdict | undefined): Promise<void> {
  // A hand-in that is being removed must not come back.
  await queue;
  const record = records.get(key);
  if (record) await addEntries([[key, { ...record, verdict }]]);
}

/** Adds those of `editions` that are new. They must be given with the oldest first. */
export async function addEditions(editions: EditionHandout[]): Promise<void> {
  const now = Date.now();
  const added = new Map<string, MarksRecord>();
  for (const [index, [fingerprint, handout]] of editions.entries()) {
    const [key, record] = editionEntry(exerciseOf(handout).id, fingerprint, { handout, seen: now + index });
    if (!records.has(key) && !added.has(key)) added.set(key, record);
  }
  if (added.size > 0) await addEntries([...added]);
}

export const replaceCopy = (copy: SharedDocument): Promise<void> =>
  addEntries([copyEntry(exerciseOf(copy).id, copy)]);

/** Removes one hand-in, or without a key everything. It returns a function that puts that back. */
export function removeFromTable(key?: string): () => void {
  const removed = [...records].filter(([it]) => key === undefined || it === key);
  const keys = removed.map(([it]) => it);
  void update(
    () => deleteMarks(keys),
    () => {
      for (const it of keys) records.delete(it);
    },
  );
  return () => void addEntries(removed);
}
