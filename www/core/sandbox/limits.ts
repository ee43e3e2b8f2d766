// What one run of a program may use, and what it is told when it is stopped. docs/reference/programs.md states
// these limits.
import type { FailureKind } from "./types";

export const DEFAULT_WORK_BUDGET = 20_000_000;
export const MAX_OUTPUT_CHARACTERS = 100_000;
export const MAX_MEMORY_BYTES = 256 * 2 ** 20;
/** For any text that leaves Python. Pyodide takes some 20 bytes a character to convert one. */
export const MAX_TEXT_CHARACTERS = 16_000_000;
export const MAX_MESSAGE_CHARACTERS = 2000;

/** A loop inside one of Python's own functions counts no work, so only time can stop it. */
export const secondsAllowed = (workBudget: number): number =>
  Math.ceil(60 * Math.max(1, workBudget / DEFAULT_WORK_BUDGET));

const count = (value: number): string => value.toLocaleString("en");

export function stopMessage(kind: Exclude<FailureKind, "error">, workBudget: number): string {
  return {
    work: `The program was stopped after ${count(workBudget)} steps of work. Look for a loop that never ends, or do less.`,
    output: `The program was stopped after printing ${count(MAX_OUTPUT_CHARACTERS)} characters. Print less.`,
    memory: `The program was stopped, since it needs more than ${MAX_MEMORY_BYTES / 2 ** 20} MB of memory.`,
    recursion:
      "The program was stopped, since its calls nest too deeply. Look for a recursion that never ends.",
    time: `The program was stopped after ${count(secondsAllowed(workBudget))} seconds. Look for one call that takes very long, such as a sum over a huge range.`,
    crash: "Python stopped unexpectedly while it ran the program.",
  }[kind];
}
