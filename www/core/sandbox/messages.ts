// The messages between the page and the sandbox's worker, and the check of those that a program could forge.
import type { Files } from "./download";
import { MAX_MESSAGE_CHARACTERS, MAX_TEXT_CHARACTERS, stopMessage } from "./limits";
import type { ProgramAnswer, ProgramFailure, ProgramRun } from "./types";

export type Run = ProgramRun & { workBudget: number };

/** Without a snapshot, the worker starts Python from nothing, and replies with a snapshot of it. */
export interface Start {
  files: Files;
  snapshot?: Uint8Array;
}
export type Started = { snapshot?: Uint8Array; error?: string };

/** During a run, the worker sends each piece of output as a string, and then this. */
export interface Ending {
  placement?: string;
  changes?: string;
  failure?: { kind: string; message?: string; line?: number };
  work: number;
  /** Whether the worker can return to its state from before the run. */
  isReusable: boolean;
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const isJsonText = (value: unknown): value is string =>
  typeof value === "string" && value.length <= MAX_TEXT_CHARACTERS;

function readFailure(failure: unknown, { source, workBudget }: Run): ProgramFailure | undefined {
  const { kind, message, line } = Object(failure) as Record<string, unknown>;
  const place = isCount(line) && line >= 1 && line <= source.split(/\r\n?|\n/).length ? { line } : {};
  if (kind === "error" && typeof message === "string")
    return { kind, message: message.slice(0, MAX_MESSAGE_CHARACTERS), ...place };
  if (kind === "work" || kind === "output" || kind === "memory" || kind === "recursion")
    return { kind, message: stopMessage(kind, workBudget), ...place };
  return undefined;
}

/** The answer that a worker's last message gives, or `undefined` if Python crashed or it is no `Ending`. */
export function readEnding(data: unknown, run: Run): Omit<ProgramAnswer, "output"> | undefined {
  const { placement, changes, failure, work } = Object(data) as Record<string, unknown>;
  if (!isCount(work)) return undefined;
  const counted = Math.min(work, run.workBudget);
  if (failure !== undefined) {
    const known = readFailure(failure, run);
    return known && { failure: known, work: counted };
  }
  if (!isJsonText(placement) || !(changes === undefined || isJsonText(changes))) return undefined;
  return {
    placement,
    ...(changes && { changes }),
    work: counted,
  };
}
