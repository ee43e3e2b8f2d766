// The errors that a call to the core can end with, and how any error becomes diagnostics to show.
import type { Diagnostic } from "./types";

/**
 * Bad input, as the core reports it. Its diagnostics are in the page's words, unless they are about a file.
 * The message keeps the file's keys and paths, for the console.
 */
export class CoreError extends Error {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ place, cause, remedy }) => `${place}: ${cause} ${remedy}`).join("\n"));
    this.diagnostics = diagnostics.map((diagnostic) => ({ ...diagnostic, ...diagnostic.page }));
  }
}

/** A call that was given up on purpose. It needs no message. */
export class Cancelled extends Error {}

/** Every edit cancels several jobs, and a new error for each would record a stack trace that nobody reads. */
export const CANCELLED = new Cancelled();

export function fault(code: string, place: string, cause: string, remedy: string): CoreError {
  return new CoreError([{ code, place, cause, remedy, unfinished: false }]);
}

export function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof Object && "diagnostics" in error) return error.diagnostics as Diagnostic[];
  const cause = error instanceof Error ? error.message : String(error);
  return fault("internal", "Edgewater", cause, "Your work is kept. Try again.").diagnostics;
}
