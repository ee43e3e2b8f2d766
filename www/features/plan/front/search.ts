// Keeps the search for the front in step with the document. It pauses while the view is closed.

import { useEffect } from "react";
import { create } from "zustand";
import { type CallOptions, frontWorker } from "../../../core/CoreWorker";
import { CANCELLED, diagnosticsOf } from "../../../core/errors";
import type { Progress } from "../../../core/progress";
import type { Job } from "../../../core/Runner";
import { shareListener } from "../../../core/shareListener";
import { searchToEnd } from "../../../core/tasks";
import type { Diagnostic, FrontProgress, FrontSettings, FrontView, Setting } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { until } from "../../../state/until";
import { useAsync } from "../../../ui/useAsync";

/** The front so far is drawn no more often than this, since the helpers get no tasks meanwhile. */
const REDRAW_MS = 400;

interface SearchRequest {
  setting: Setting;
  settings: FrontSettings;
  view: FrontView;
}

interface Findings {
  progress?: FrontProgress;
  secondsLeft?: number;
  faults?: Diagnostic[];
}

/** What is being done before there is a front to show. */
interface Preparation extends Progress {
  stage: string;
}

interface SearchState {
  /** The latest request, while the view is open. */
  wanted?: SearchRequest;
  /** The scenario of the search that the worker holds. */
  searched?: Setting;
  /** The latest findings, and the request that they answer. */
  found?: Findings & { request: SearchRequest };
  preparation?: Preparation;
  stoppingBudget: number;
}

/** It outlives the view, so that the front is there at once when the person comes back. */
const useSearchStore = create<SearchState>(() => ({ stoppingBudget: 0 }));
const { getState, setState } = useSearchStore;

/** Keeping a point changes the scenario, but nothing that a search depends on. */
export function isSameProblem(a: Setting | undefined, b: Setting): boolean {
  const parts = ["sites", "links", "apps", "model", "seed"] as const;
  return (
    a !== undefined &&
    parts.every((part) => a.scenario[part] === b.scenario[part]) &&
    JSON.stringify(a.what_if) === JSON.stringify(b.what_if)
  );
}

/** It is aborted when the problem changes. */
let untilNewProblem = new AbortController();

/** A long call goes on while new requests replace its job, so it is heard for as long as the problem stays. */
function preparing({ signal }: Job, stage: string): CallOptions {
  signal.throwIfAborted();
  const onShare = shareListener((progress) => setState({ preparation: { stage, ...progress } }));
  return { signal: untilNewProblem.signal, onShare };
}

async function search(job: Job, request: SearchRequest): Promise<void> {
  const { setting, settings, view } = request;
  // Starting on a large network takes seconds, which are wasted once the problem has changed.
  const before = getState().wanted ?? getState().found?.request;
  if (!isSameProblem(before?.setting, setting)) {
    untilNewProblem.abort(CANCELLED);
    untilNewProblem = new AbortController();
    frontWorker.interruptAfter(0);
    setState({ preparation: undefined });
  }
  setState({ wanted: request });

  let drawnAt = -Infinity;
  const showFindings = async ({ share, secondsLeft }: Partial<Progress> = {}): Promise<void> => {
    const { progress, stopping_budget } = await frontWorker.call(
      "front_report",
      { settings, view },
      preparing(job, "Finding the bounds"),
    );
    setState({ stoppingBudget: stopping_budget });
    if (share !== 1 && performance.now() - drawnAt < REDRAW_MS) return;
    setState({ found: { request, progress, secondsLeft } });
    drawnAt = performance.now();
  };
  try {
    // This call waits for any earlier start, so `searched` is up to date only after it.
    const canResume = await job.call("front_resume", settings);
    if (!canResume || !isSameProblem(getState().searched, setting)) {
      setState({ searched: undefined, stoppingBudget: 0 });
      await frontWorker.call("front_start", settings, {
        setting,
        ...preparing(job, "Running the four algorithms"),
      });
      setState({ searched: setting });
    }
    await showFindings();
    const { evaluations = 0, exhausted } = getState().found?.progress?.summary ?? {};
    // The stopping budget allows for one further step, so a call may take no more.
    if (!exhausted && evaluations < settings.budget) {
      await searchToEnd(job, showFindings, { worker: frontWorker, setting, maxSteps: 1 });
    }
  } catch (error) {
    if (!job.signal.aborted) setState({ found: { request, faults: diagnosticsOf(error) } });
  }
}

export const usePreparation = (): Preparation | undefined => useSearchStore((state) => state.preparation);

/** The budget that stops the search now, and that repeats it exactly. */
export const budgetSoFar = (): number => getState().stoppingBudget;

/** The front under the settings as they are now. The screen may be a moment behind that. */
export async function currentProgress(): Promise<FrontProgress | undefined> {
  const { wanted, found } = await until(
    useSearchStore,
    (it) => !it.wanted || it.found?.request === it.wanted,
  );
  return wanted && found?.progress;
}

export function useSearch(settings: FrontSettings, view: FrontView): Findings & { running: boolean } {
  const setting = useDocument((state) => state.setting);
  const found = useSearchStore((state) => state.found);
  const { busy } = useAsync((job) => search(job, { setting, settings, view }), [setting, settings, view], {
    worker: frontWorker,
  });
  useEffect(() => () => setState({ wanted: undefined }), []);
  if (!found || !isSameProblem(found.request.setting, setting)) return { running: true };
  return { progress: found.progress, secondsLeft: found.secondsLeft, faults: found.faults, running: busy };
}
