// A student's work that a course platform may not have yet. Students share computers, so the key has their id.
//
// localStorage, `edgewater-unsent-1 ["EXERCISE","STUDENT"]` (version 1): the text of the core's record.
import { local } from "./webStorage";

const keyOf = (exercise: string, student: string): string =>
  `edgewater-unsent-1 ${JSON.stringify([exercise, student])}`;

export const readUnsent = (exercise: string, student: string): string =>
  local.read(keyOf(exercise, student)) ?? "";

/** Says whether the browser has stored it. */
export const writeUnsent = (exercise: string, student: string, record: string): boolean =>
  local.write(keyOf(exercise, student), record);

export const removeUnsent = (exercise: string, student: string): void =>
  local.remove(keyOf(exercise, student));
