// Keeps the results in step with the document: after each edit, every contender places the applications anew
// in the placing worker. Views read the results through `hooks.ts`.
import { create } from "zustand";
import { placingWorker } from "../../core/CoreWorker";
import { isProgram } from "../../core/contenders";
import { CoreError, diagnosticsOf } from "../../core/errors";
import { type Progress, startTiming } from "../../core/progress";
import { type Job, RESTART_AFTER_MS, Runner } from "../../core/Runner";
import type {
  AboutApp,
  AppDetail,
  Comparison,
  ContenderLabel,
  Diagnostic,
  Opened,
  Placed,
  ProgramReport,
  Setting,
  Wait,
} from "../../core/types";
import { toAskAbout } from "../../ui/LongWait";
import { useDocument } from "../document";
import { follow, followedApp } from "./followedApp";

export interface Result extends ContenderLabel, Placed {}

/** How far a program is with the scenario. It is `waiting` until the person agrees to run it. */
export interface ProgramState extends ContenderLabel, ProgramReport {
  status: "waiting" | "running" | "placed" | "failed";
}

/** The contender with this id. A stored view may name one that is not there, and then it is the first. */
export const shownAmong = <T extends ContenderLabel>(contenders: T[], id: string): T | undefined =>
  contenders.find((it) => it.id === id) ?? contenders[0];

const sum = (numbers: number[]): number => numbers.reduce((total, it) => total + it, 0);

export const stepCount = (result?: Result): number =>
  result?.run?.changed_apps?.length ?? sum(result?.run?.steps ?? []);

/** The first step of the application at `app` or, with `last`, the one that ends its turn. */
export function stepOfApp(result: Result | undefined, app: number, last: boolean): number | undefined {
  if (app < 0 || stepCount(result) === 0) return undefined;
  const { steps = [], changed_apps } = result?.run ?? {};
  if (changed_apps) {
    // A program has no step for a rejection.
    return last || !changed_apps.includes(app) ? undefined : changed_apps.indexOf(app);
  }
  return last ? sum(steps.slice(0, app + 1)) - 1 : sum(steps.slice(0, app));
}

/** Whether the contender is a protocol, whose steps are counted only when it is watched. */
export const sendsMessages = (result?: Partial<Result>): boolean =>
  result?.run?.about.sends_messages ?? false;

/** Limits a step to those that the run has, since a stored view may name a later one. */
export function stepWithin(result: Result | undefined, step: number | undefined): number | undefined {
  if (sendsMessages(result)) return step;
  if (step === undefined || stepCount(result) === 0) return undefined;
  return Math.min(step, stepCount(result) - 1);
}

/** What the table and the charts need. A contender that has not been placed yet has only its name. */
export interface Standings {
  /** What the results were computed from. They are stale if it is not the document's. */
  setting: Setting;
  opened: Opened;
  contenders: (ContenderLabel & Partial<Placed>)[];
  comparison: Comparison;
}

export interface Results extends Standings {
  documentId: string;
  contenders: Result[];
  /** Faults of rules that could not run. */
  faults: Diagnostic[];
  /** All the scenario's programs. Only those that have placed are among the contenders. */
  programs: ProgramState[];
  /** The application that was being followed, if its details came with the results. */
  followed?: { contender: AboutApp["contender"]; detail: AppDetail };
}

interface ResultsState {
  results?: Results;
  /** On a large scenario, the results of the contenders that have been placed so far. */
  early?: Standings;
  /** This is set only while placing is under way. */
  progress?: Progress & { name?: string };
  /** Why there are no current results: faults, or none if the person cancelled. */
  stopped?: Diagnostic[];
  /** If this is set, placing has not begun because it would take this long. */
  longWait?: Wait;
  /** The wait that the person has agreed to for the open document. */
  agreed?: Wait;
}

export const useResultsStore = create<ResultsState>(() => ({}));
const { getState, setState } = useResultsStore;

const runner = new Runner(placingWorker);

/** Results that all come within this time are shown together. */
const SHOW_EARLY_AFTER_MS = 150;
/** Once so few contenders are left, each is shown at once, since the next may be slow. */
const FEW_CONTENDERS = 8;
/** Among many contenders, showing them may take one part in this many of the time. */
const PLACING_PER_SHOWING = 8;

const IDLE: ResultsState = { progress: undefined, early: undefined };

async function compute(job: Job, setting: Setting, documentId: string): Promise<ResultsState> {
  const startedAt = performance.now();
  const about = followedApp(setting, getState().results?.opened.unfinished);
  // A small scenario takes a single call, since each reply must wait while the page draws the edit.
  const all = await job.call("place_all_if_quick", about, { setting });
  const opened = await placingWorker.open(setting);
  const longWait = all ? undefined : toAskAbout(opened.long_wait, getState().agreed);
  if (longWait) return { stopped: [], longWait };
  const placed = all
    ? {
        contenders: all.placed.map((it, index) => ({
          ...(opened.contenders[index] as ContenderLabel),
          ...it,
        })),
        comparison: all.comparison,
        faults: [],
        followed: about && all.detail ? { contender: about.contender, detail: all.detail } : undefined,
      }
    : await placeInTurn(job, setting, opened, startedAt);
  const results = { setting, documentId, opened, ...placed, programs: [] };
  if (!setting.scenario.programs?.length) return { results };
  const { withPrograms } = await import("./programResults");
  return { results: await withPrograms(job, results, (results) => setState({ results })) };
}

/**
 * Places with one contender a call, starting with the one on screen, and shows the results as they come. It leaves
 * out the programs.
 */
async function placeInTurn(
  { call, signal }: Job,
  setting: Setting,
  opened: Opened,
  startedAt: number,
): Promise<Pick<Results, "contenders" | "comparison" | "faults">> {
  let showNextAt = startedAt + SHOW_EARLY_AFTER_MS;
  const placed = new Map<ContenderLabel, Result>();
  const waiting = opened.contenders.filter(({ id }) => !isProgram(id));
  const total = waiting.length;
  const progressAt = startTiming();
  const faults: Diagnostic[] = [];
  while (waiting.length > 0) {
    signal.throwIfAborted();
    const shown = waiting.findIndex(({ id }) => id === useDocument.getState().view.contender);
    const [contender] = waiting.splice(Math.max(0, shown), 1) as [ContenderLabel];
    const done = total - waiting.length - 1;
    const onShare = (share: number): void =>
      setState({ progress: { ...progressAt((done + share) / total), name: contender.name } });
    onShare(0);
    try {
      placed.set(contender, { ...contender, ...(await call("place", contender.id, { setting, onShare })) });
    } catch (error) {
      // A rule with a faulty formula only drops out. Anything else ends the placing.
      if (!(error instanceof CoreError) || error.diagnostics[0]?.code === "crash") throw error;
      faults.push(...error.diagnostics);
    }
    const now = performance.now();
    if (opened.is_large && waiting.length > 0 && now > showNextAt) {
      const comparison = await call("compare_so_far", null, { setting });
      const contenders = opened.contenders.map((it) => placed.get(it) ?? it);
      setState({ early: { setting, opened, contenders, comparison } });
      const pause = Math.max(SHOW_EARLY_AFTER_MS, PLACING_PER_SHOWING * (performance.now() - now));
      showNextAt = waiting.length > FEW_CONTENDERS ? performance.now() + pause : 0;
    }
  }
  const contenders = opened.contenders.flatMap((it) => placed.get(it) ?? []);
  return { contenders, comparison: await call("compare", null, { setting }), faults };
}

async function refreshResults(): Promise<void> {
  const job = runner.start(RESTART_AFTER_MS);
  const { setting, id } = useDocument.getState();
  setState({ progress: { share: 0 }, stopped: undefined, longWait: undefined });
  const outcome = await compute(job, setting, id).catch(
    (error): ResultsState => ({ stopped: diagnosticsOf(error) }),
  );
  if (!job.signal.aborted) setState({ ...outcome, ...IDLE });
  // Results that are an edit behind are still shown, or nothing would move while a slider is dragged.
  else if (outcome.results) setState(outcome);
}

export function computeAnyway(): void {
  setState(({ longWait, agreed }) => ({ agreed: longWait ?? agreed }));
  void refreshResults();
}

export function cancelResults(): void {
  runner.cancel();
  placingWorker.release();
  setState({ ...IDLE, stopped: [], agreed: undefined });
}

export function followDocument(): void {
  useDocument.subscribe((now, before) => {
    if (now.id !== before.id) {
      follow(undefined);
      setState({ agreed: undefined });
    }
    if (now.setting !== before.setting) void refreshResults();
  });
}
