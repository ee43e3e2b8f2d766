// Decides whether a program may run. A program can come from anybody's link, so it runs only once the person has
// agreed to its exact text. Every run passes `withConsent`, on its way into the sandbox.
import { create } from "zustand";

interface Consent {
  /** The source texts that may run, each with whether the browser should remember that for later visits. */
  allowed: ReadonlyMap<string, boolean>;
  /** The source of each run that is in the sandbox or its queue. */
  running: readonly string[];
}

export const useConsent = create<Consent>(() => ({ allowed: new Map(), running: [] }));
const { getState, setState, subscribe } = useConsent;

export const mayRun = (source: string): boolean => getState().allowed.has(source);
export const useMayRun = (source: string): boolean => useConsent(({ allowed }) => allowed.has(source));

/** Call this only for a press of a button that says that it runs them. Opening, showing or typing is no consent. */
export function allowPrograms(sources: readonly string[], { remember = true } = {}): void {
  const allowed = new Map(getState().allowed);
  for (const source of sources) allowed.set(source, remember || allowed.get(source) === true);
  setState({ allowed });
}

/** Takes consent back. The runs of these sources end, and wait until it is given again. */
export function stopPrograms(sources: readonly string[]): void {
  const allowed = new Map(getState().allowed);
  for (const source of sources) allowed.delete(source);
  setState({ allowed });
}

function whenAllowed(source: string, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!mayRun(source) && !signal.aborted) return;
      unsubscribe();
      signal.removeEventListener("abort", check);
      resolve();
    };
    const unsubscribe = subscribe(check);
    signal.addEventListener("abort", check);
    check();
  });
}

/** Calls `run` once `source` may run. If the program is stopped meanwhile, it aborts that run and waits again. */
export async function withConsent<T>(
  source: string,
  signal: AbortSignal,
  run: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  for (;;) {
    while (!mayRun(source) && !signal.aborted) await whenAllowed(source, signal);
    signal.throwIfAborted();
    const attempt = new AbortController();
    const abort = (): void => attempt.abort(signal.reason);
    signal.addEventListener("abort", abort);
    const unsubscribe = subscribe(() => mayRun(source) || attempt.abort());
    setState(({ running }) => ({ running: [...running, source] }));
    try {
      return await run(attempt.signal);
    } catch (error) {
      if (signal.aborted || !attempt.signal.aborted) throw error;
    } finally {
      unsubscribe();
      signal.removeEventListener("abort", abort);
      setState(({ running }) => ({ running: running.toSpliced(running.indexOf(source), 1) }));
    }
  }
}
