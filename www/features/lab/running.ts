// Plans and runs the lab's sweep. Its state outlives the view, so a sweep goes on behind other tabs.
import { create } from "zustand";
import { labWorker } from "../../core/CoreWorker";
import { diagnosticsOf } from "../../core/errors";
import { workersFor } from "../../core/parallel";
import { startTiming } from "../../core/progress";
import { type Job, Runner } from "../../core/Runner";
import type { Diagnostic, FinishedJob, LabPlan, LabReport, LabRequest, Reply } from "../../core/types";
import { useDocument } from "../../state/document";
import { until } from "../../state/until";
import { requestPersistence } from "../../storage/persistence";
import { setStopped, wasStopped } from "../../storage/stoppedSweeps";
import { readRuns, writeRuns } from "../../storage/sweepRuns";
import { runInBatches, secondsOf } from "./batches";

/** A sweep that would take longer than this starts only once the person has confirmed it. */
export const LONG_SWEEP_SECONDS = 60;
/** How many runs of each point a preview has. */
const PREVIEW_RUNS = 3;
const MIN_REPORT_INTERVAL_MS = 1000;
/** Reports share the cores with the runs, so they may take only one part in this many of the time. */
const RUNNING_PER_REPORTING = 30;

interface TimeLeft {
  seconds: number;
  words: string;
}

interface LabState {
  /** The sweep that was last asked for, and as much of the open scenario as it needs. */
  request?: LabRequest;
  plan?: LabPlan;
  report?: LabReport;
  faults?: Diagnostic[];
  phase: "planning" | "waiting" | "running" | "done";
  /** The share of the work that is done. */
  progress: number;
  left?: TimeLeft;
  /** The id of the sweep of which this browser could not store some runs. */
  unstoredSweep?: string;
  /** The id of the document whose sweep was cancelled. It stays stopped through changes, until it is run. */
  stoppedDocument?: string;
  /** Stores a preview's runs. That is put off until the next plan counts them as done. */
  storePreview?: () => unknown;
}

export const useLab = create<LabState>(() => ({ phase: "planning", progress: 0 }));
const { getState, setState } = useLab;

/** It never restarts the worker, which holds the finished runs. So cancelling loses none. */
const runner = new Runner(labWorker);

/** Progress is a difference of two sums that round differently, so it may be just above 0 before any run. */
export const hasBegun = ({ progress }: LabState): boolean => progress > 1e-9;

const totalSeconds = ({ cell_seconds, sweep }: LabPlan): number =>
  cell_seconds.reduce((sum, seconds) => sum + seconds * sweep.runs, Number.MIN_VALUE);

/** The view only changes how the results are drawn, so it needs no new plan. */
const withoutView = ({ sweep, left_out }: LabRequest): string =>
  JSON.stringify([{ ...sweep, view: undefined }, left_out]);

function stopWith(error: unknown): void {
  runner.cancel();
  setState({ phase: "waiting", faults: diagnosticsOf(error), left: undefined });
}

/** A handler for a job's errors. Those of a job that is no longer wanted are dropped. */
const failureOf =
  ({ signal }: Job) =>
  (error: unknown): void => {
    if (!signal.aborted) stopWith(error);
  };

async function timeLeft({ call }: Job, seconds: number): Promise<TimeLeft> {
  return { seconds, words: await call("lab_spoken_time", seconds) };
}

/** Draws the figures and judges the claims from the runs so far. */
async function refreshReport(): Promise<void> {
  const { request, plan } = getState();
  if (!request || !plan) return;
  const report = await labWorker.call("lab_report", request.sweep.view);
  // Meanwhile a new plan may have failed, and then no figures are to be shown.
  if (getState().plan) setState({ report });
}

/** Finds what is still to run, and shows what is there. It returns false if it failed or was replaced. */
async function replan(): Promise<boolean> {
  const { request, storePreview } = getState();
  if (!request) return false;
  const job = runner.start();
  setState({ phase: "planning", faults: undefined, storePreview: undefined });
  storePreview?.();
  try {
    const plan = await job.call("lab_plan", request);
    const storedRuns = plan.pending.length > 0 ? await readRuns(plan.cache_keys.cells) : [];
    if (storedRuns.length > 0) plan.pending = await job.call("lab_restore", storedRuns);
    const seconds = secondsOf(plan, plan.pending);
    const left = await timeLeft(job, seconds / workersFor(plan.pending.length));
    const report = await job.call("lab_report", (getState().request ?? request).sweep.view);
    job.signal.throwIfAborted();
    const phase = plan.pending.length > 0 ? "waiting" : "done";
    setState({ plan, report, left, phase, progress: Math.max(0, 1 - seconds / totalSeconds(plan)) });
    return true;
  } catch (error) {
    if (job.signal.aborted) return false;
    setState({ plan: undefined, report: undefined, progress: 0 });
    stopWith(error);
    return false;
  }
}

/** Makes this the planned sweep. With `start` it also runs, unless it is long or was cancelled. */
export async function planSweep(request: LabRequest, start: boolean): Promise<void> {
  const before = getState().request;
  setState({ request });
  if (before?.scenario === request.scenario && withoutView(before) === withoutView(request))
    return refreshReport().catch(stopWith);
  const { id } = useDocument.getState();
  if (!(await replan())) return;
  const { plan, left, phase, stoppedDocument } = getState();
  if (!plan || phase !== "waiting") return;
  if (stoppedDocument === id || wasStopped(plan.cache_keys.sweep)) markStopped();
  else if (start && (left?.seconds ?? 0) <= LONG_SWEEP_SECONDS) await runPending();
  else if (!start && !hasBegun(getState())) await preview(plan);
}

/**
 * Draws a sweep that nobody has run yet from a few runs, and then finishes its first figure. It changes
 * nothing, and Run repeats these runs.
 */
async function preview(plan: LabPlan): Promise<void> {
  const job = runner.start();
  const firstCells = getState().report?.figures[0]?.cells ?? [];
  const firstRuns = plan.pending.filter(({ run }) => run < PREVIEW_RUNS);
  const firstFigure = plan.pending.filter(
    ({ run, cell }) => run >= PREVIEW_RUNS && firstCells.includes(cell),
  );
  const recorded: Reply<"lab_record"> = [];
  try {
    for (const runs of [firstRuns, firstFigure]) {
      const finished: FinishedJob[] = [];
      await runInBatches(job, plan, runs, (batch) => finished.push(...batch));
      recorded.push(...(await job.call("lab_record", finished)));
      setState({ storePreview: () => writeRuns(plan.cache_keys.cells, recorded) });
      await refreshReport();
    }
  } catch (error) {
    failureOf(job)(error);
  }
}

export const untilPlanned = (): Promise<unknown> => until(useLab, ({ phase }) => phase !== "planning");

function markStopped(): void {
  const { plan } = getState();
  setState({ stoppedDocument: useDocument.getState().id });
  if (plan) setStopped(plan.cache_keys.sweep, true);
}

export async function runSweep(): Promise<void> {
  setState({ stoppedDocument: undefined });
  // After a fault the plan may be out of date, or lost with its worker.
  if (!getState().faults || (await replan())) await runPending();
}

export async function cancelSweep(): Promise<void> {
  markStopped();
  // The new plan is marked too, since it differs if the click also committed a field.
  if ((await replan()) && getState().stoppedDocument !== undefined) markStopped();
}

/** Adds finished runs to the results, and stores them. It is no part of a job, so cancelling loses none. */
async function record(plan: LabPlan, finished: FinishedJob[]): Promise<void> {
  const runs = await labWorker.call("lab_record", finished);
  if (await writeRuns(plan.cache_keys.cells, runs)) requestPersistence();
  else setState({ unstoredSweep: plan.cache_keys.sweep });
}

async function runPending(): Promise<void> {
  const { plan, phase } = getState();
  if (!plan || phase !== "waiting") return;
  const job = runner.start();
  const fail = failureOf(job);
  setStopped(plan.cache_keys.sweep, false);
  const runsLeftByCell = plan.cell_seconds.map(() => 0);
  for (const { cell } of plan.pending) runsLeftByCell[cell] = (runsLeftByCell[cell] ?? 0) + 1;
  let { progress } = getState();
  const progressAt = startTiming(progress);

  let nextReportAt = 0;
  const showResultsSoFar = async (): Promise<void> => {
    const startedAt = performance.now();
    nextReportAt = Infinity;
    await refreshReport();
    const reportMs = performance.now() - startedAt;
    nextReportAt = performance.now() + Math.max(MIN_REPORT_INTERVAL_MS, RUNNING_PER_REPORTING * reportMs);
    const { secondsLeft = 0 } = progressAt(progress);
    if (secondsLeft > 0) setState({ left: await timeLeft(job, secondsLeft) });
  };

  const recordings: Promise<void>[] = [];
  const onFinished = (finished: FinishedJob[]): void => {
    const runs = finished.map((it) => it.job);
    recordings.push(record(plan, finished).catch(fail));
    progress += secondsOf(plan, runs) / totalSeconds(plan);
    // The bar shows whole percents, so a smaller change is not worth drawing.
    if (progress - getState().progress >= 0.01) setState({ progress });
    for (const { cell } of runs) runsLeftByCell[cell] = (runsLeftByCell[cell] ?? 0) - 1;
    const completesACell = runs.some(({ cell }) => runsLeftByCell[cell] === 0);
    if (completesACell || performance.now() >= nextReportAt) showResultsSoFar().catch(fail);
  };

  setState({ phase: "running" });
  try {
    await runInBatches(job, plan, plan.pending, onFinished);
    await Promise.all([refreshReport(), ...recordings]);
    job.signal.throwIfAborted();
    setState({ phase: "done", progress: 1 });
  } catch (error) {
    fail(error);
  }
}
