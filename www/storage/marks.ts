// A teacher's table of marks: the hand-ins, and the teacher's copies and editions of their exercises. Each has
// a record of its own, so that two tabs cannot write over each other's.
//
// IndexedDB `edgewater-marks`, store `marks` (version 1). Each record has the `version` and these fields:
//   hand-in TIME BATCH NUMBER       `received`, and `verdict` once its program has been run here
//   copy EXERCISE                   `copy`
//   edition EXERCISE FINGERPRINT    `edition`
import { promisifyRequest } from "idb-keyval";
import type { ProgramVerdict, Received, SharedDocument } from "../core/types";
import { database } from "./database";
import { randomId } from "./randomId";

const VERSION = 1;
const transact = database("edgewater-marks", "marks");

export interface MarksRecord {
  version: number;
  received?: Received;
  /** It has a version of its own. */
  verdict?: ProgramVerdict;
  copy?: SharedDocument;
  /** `seen` orders an exercise's editions by when the table first saw them. */
  edition?: { handout: SharedDocument; seen: number };
}

export type MarksEntry = [key: string, record: MarksRecord];

/** The keys sort in the order in which the hand-ins were added. */
export function handInEntries(handIns: Received[]): MarksEntry[] {
  const batch = `hand-in ${Date.now()} ${randomId()}`;
  return handIns.map((received, index) => [
    `${batch} ${String(index).padStart(7, "0")}`,
    { version: VERSION, received },
  ]);
}

export function copyEntry(exercise: string, copy: SharedDocument): MarksEntry {
  return [`copy ${exercise}`, { version: VERSION, copy }];
}

export function editionEntry(
  exercise: string,
  fingerprint: string,
  edition: MarksRecord["edition"],
): MarksEntry {
  return [`edition ${exercise} ${fingerprint}`, { version: VERSION, edition }];
}

/** Records of a newer version stay in the database, and are left out here. */
export const readMarks = (): Promise<MarksEntry[]> =>
  transact("readonly", async (store) => {
    const keys = await promisifyRequest(store.getAllKeys());
    const records = await promisifyRequest(store.getAll());
    const entries = keys.map((key, index): MarksEntry => [String(key), records[index]]);
    return entries.filter(([, record]) => record.version === VERSION);
  });

export const writeMarks = (entries: MarksEntry[]): Promise<void> =>
  transact("readwrite", async (store) => {
    for (const [key, record] of entries) store.put(record, key);
  });

export const deleteMarks = (keys: string[]): Promise<void> =>
  transact("readwrite", async (store) => {
    for (const key of keys) store.delete(key);
  });
