// Keeps the core's planning job in step with the document. The job pauses while the view is closed.
import { create } from "zustand";
import { planWorker } from "../../../core/CoreWorker";
import { diagnosticsOf } from "../../../core/errors";
import type { Progress } from "../../../core/progress";
import { type Job, RESTART_AFTER_MS } from "../../../core/Runner";
import { searchToEnd } from "../../../core/tasks";
import type { Diagnostic, PlanProgress, PlanQuery, PlanReport, Setting, Wait } from "../../../core/types";
import { useResults } from "../../../state/results/hooks";
import { useSettingWithoutMissingPrograms } from "../../../state/results/MissingPrograms";
import { toAskAbout } from "../../../ui/LongWait";
import { useAsync } from "../../../ui/useAsync";
import { isSameProblem } from "../front/search";

/** Within a stage, the best plan so far is drawn again no more often than this. */
const REDRAW_MS = 500;
/** Drawing the progress after every step would keep the search and its helpers waiting. */
const PROGRESS_MS = 150;
/** Quick steps may be followed by slow ones, and Stop has to wait for the call that is running. */
const MAX_STEPS = 4;

interface PlanningProgress extends Progress, Pick<PlanProgress, "stage" | "can_stop"> {}

/** The job that the worker holds, and what it has given so far. */
interface Run {
  /** It tells this run from any other with the same request. */
  id: symbol;
  setting: Setting;
  query: PlanQuery;
  report?: PlanReport;
  faults?: Diagnostic[];
  hasEnded?: boolean;
}

interface PlanState {
  run?: Run;
  /** It is missing until the run has begun. It stands apart so that its many changes do not draw the plan again. */
  progress?: PlanningProgress;
  agreed?: Wait;
  /** How often the same request has been started again. */
  restarts: number;
}

/** It outlives the view, so that the plan is there at once when the person comes back. */
const usePlanStore = create<PlanState>(() => ({ restarts: 0 }));
const { getState, setState } = usePlanStore;

/** The trial plays the timeline and runs the programs, so unlike the front it depends on those too. */
const isAbout = (run: Run, setting: Setting): boolean =>
  isSameProblem(run.setting, setting) &&
  run.setting.scenario.timeline === setting.scenario.timeline &&
  JSON.stringify(run.setting.scenario.programs ?? []) === JSON.stringify(setting.scenario.programs ?? []);

const answers = (run: Run, setting: Setting, query: PlanQuery): boolean =>
  isAbout(run, setting) && JSON.stringify(run.query) === JSON.stringify(query);

/** Records news of a run, unless a newer one has replaced it. */
function update(id: symbol, news: Partial<Run>): void {
  const { run } = getState();
  if (run?.id === id) setState({ run: { ...run, ...news } });
}

/** Advances the worker's job to its end, and records its progress and its best plan so far. */
async function follow(job: Job, id: symbol, setting: Setting): Promise<void> {
  let drawn = { at: -Infinity, stage: "" };
  let recordedAt = -Infinity;
  const record = async ({ share, secondsLeft }: Progress): Promise<void> => {
    if (share < 1 && performance.now() - recordedAt < PROGRESS_MS) return;
    recordedAt = performance.now();
    const { stage, can_stop, remaining_s } = await job.call("plan_progress", null);
    job.signal.throwIfAborted();
    setState({ progress: { stage, can_stop, share, secondsLeft: secondsLeft ?? remaining_s } });
    if (share < 1 && stage === drawn.stage && performance.now() - drawn.at < REDRAW_MS) return;
    const report = await job.call("plan_report", null);
    // Until the search has begun, there is no placement to show.
    if (report.plan.evaluations === 0 && !report.plan.is_final) return;
    update(id, { report, hasEnded: share === 1 });
    drawn = { at: performance.now(), stage };
  };
  await searchToEnd(job, record, { worker: planWorker, setting, maxSteps: MAX_STEPS });
}

async function plan(job: Job, setting: Setting, query: PlanQuery): Promise<void> {
  const { run, progress } = getState();
  // A run without progress was given up before it began, so the worker may not hold it.
  const canResume = run && progress && !run.faults && answers(run, setting, query);
  if (canResume && run.hasEnded) return;
  const id = canResume ? run.id : Symbol();
  try {
    if (!canResume) {
      planWorker.interruptAfter(RESTART_AFTER_MS);
      setState({ run: { id, setting, query }, progress: undefined });
      await job.call("plan_start", query, { setting });
    }
    await follow(job, id, setting);
  } catch (error) {
    if (!job.signal.aborted) update(id, { faults: diagnosticsOf(error), hasEnded: true });
  }
}

/**
 * Ends the running search or the trial with its best so far. If that was the first search, `store` is given the
 * budget with which a new job finds the same plan.
 */
export async function stopStage(store: (budget: number) => void): Promise<void> {
  const { run } = getState();
  if (!run) return;
  const budget = await planWorker.call("plan_stop", null);
  if (getState().run?.id !== run.id || budget === run.query.budget) return;
  update(run.id, { query: { ...run.query, budget } });
  store(budget);
}

/** Drops a run that was stopped early, so that the same request is run in full. */
export const restart = (): void => setState(({ restarts }) => ({ run: undefined, restarts: restarts + 1 }));

export const usePlanProgress = (): PlanningProgress | undefined => usePlanStore((state) => state.progress);

interface Planning extends Pick<Run, "report" | "faults"> {
  busy: boolean;
  /** If this is set, the job has not begun because it would take at least this long. */
  wait?: Wait;
  agree: () => void;
}

export function usePlan(query: PlanQuery): Planning {
  const setting = useSettingWithoutMissingPrograms();
  const last = usePlanStore((state) => state.run);
  const agreed = usePlanStore((state) => state.agreed);
  const restarts = usePlanStore((state) => state.restarts);
  const run = last && answers(last, setting, query) ? last : undefined;
  // The search starts from the algorithms' placements, so it takes at least as long as they do.
  const longWait = useResults()?.opened.long_wait ?? null;
  const wait = run ? undefined : toAskAbout(longWait, agreed);
  const mayStart = wait === undefined;
  // It is compared as text, so that callers need not keep it the same object.
  const queryText = JSON.stringify(query);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a restart runs the same request again
  useAsync(
    (job) => (mayStart ? plan(job, setting, JSON.parse(queryText)) : undefined),
    [setting, queryText, mayStart, restarts],
    { worker: planWorker },
  );
  return {
    report: run?.faults ? undefined : run?.report,
    faults: run?.faults,
    busy: mayStart && !run?.hasEnded,
    wait,
    agree: () => setState({ agreed: wait }),
  };
}
