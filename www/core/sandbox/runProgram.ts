// Runs people's Python programs, one at a time. Each source gets a sandbox of its own, so that no program can
// affect another. Python is started from nothing only once: each sandbox begins from a snapshot of that start.
import workerScript from "virtual:sandbox-worker";
import { downloadFiles } from "./download";
import { openFrame } from "./frame";
import { DEFAULT_WORK_BUDGET } from "./limits";
import type { Start } from "./messages";
import { Sandbox } from "./Sandbox";
import { usePythonStatus } from "./status";
import type { ProgramAnswer, ProgramRun } from "./types";

/** A sandbox holds some 100 MB, so only a few are kept, and not for long. */
const MAX_KEPT = 4;
const KEEP_MS = 60_000;
/** Dragging a slider aborts many short runs. Letting one finish unseen is cheaper than a new sandbox. */
const GRACE_MS = 500;

let python: Start | undefined;
/** The idle sandboxes by their source, the one that was used longest ago first. */
const kept = new Map<string, { sandbox: Sandbox; timer: number }>();
let queue: Promise<unknown> = Promise.resolve();

async function loadPython(): Promise<Start> {
  try {
    usePythonStatus.setState({ stage: "downloading", share: 0, failure: undefined });
    const files = await downloadFiles();
    usePythonStatus.setState({ stage: "starting", share: 1 });
    const sandbox = new Sandbox(openFrame(workerScript));
    const { snapshot } = await sandbox.start({ files });
    sandbox.close();
    usePythonStatus.setState({ stage: "ready" });
    return { files, snapshot };
  } catch (error) {
    usePythonStatus.setState({ stage: "absent", share: 0, failure: (error as Error).message });
    throw error;
  }
}

function takeKept(source: string): Sandbox | undefined {
  const { sandbox, timer } = kept.get(source) ?? {};
  clearTimeout(timer);
  kept.delete(source);
  return sandbox?.isClosed ? undefined : sandbox;
}

function keep(source: string, sandbox: Sandbox): void {
  if (sandbox.isClosed) return;
  kept.set(source, { sandbox, timer: window.setTimeout(() => takeKept(source)?.close(), KEEP_MS) });
  for (const oldest of [...kept.keys()].slice(0, -MAX_KEPT)) takeKept(oldest)?.close();
}

async function startSandbox(start: Start): Promise<Sandbox> {
  const sandbox = new Sandbox(openFrame(workerScript));
  await sandbox.start(start);
  return sandbox;
}

async function runNow(run: ProgramRun, signal: AbortSignal): Promise<ProgramAnswer> {
  signal.throwIfAborted();
  python ??= await loadPython();
  signal.throwIfAborted();
  const sandbox = takeKept(run.source) ?? (await startSandbox(python));
  let timer: number | undefined;
  const stopSoon = (): void => {
    timer = window.setTimeout(() => sandbox.close(), GRACE_MS);
  };
  signal.addEventListener("abort", stopSoon);
  try {
    signal.throwIfAborted();
    return await sandbox.run({ ...run, workBudget: run.workBudget ?? DEFAULT_WORK_BUDGET });
  } finally {
    signal.removeEventListener("abort", stopSoon);
    clearTimeout(timer);
    keep(run.source, sandbox);
  }
}

/** Resolves whatever the program does. It rejects at once on abort, and if Python cannot be loaded. */
export function runProgram(run: ProgramRun, signal: AbortSignal): Promise<ProgramAnswer> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener("abort", onAbort);
    queue = queue
      .then(() => runNow(run, signal))
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", onAbort));
  });
}
