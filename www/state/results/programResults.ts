// Adds the results of a scenario's programs to those of the other contenders, each when it comes.
import { mayRun, useConsent } from "../../core/consent";
import { isProgram, nameIn } from "../../core/contenders";
import { diagnosticsOf } from "../../core/errors";
import type { Job } from "../../core/Runner";
import type { ContenderLabel, ProgramReport } from "../../core/types";
import { store } from "../store";
import type { ProgramState, Result, Results } from "./results";

/** A program that answers within this time is shown together with the others, so that it does not blink. */
const QUICK_MS = 200;

/** The programs whose last run was that quick. The other contenders wait for no other. */
const quickPrograms = new Set<string>();

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** The programs' runs on one setting. */
class ProgramResults {
  readonly #job: Job;
  readonly #others: Results;
  readonly #labels: ContenderLabel[];
  readonly #ended = new Map<ContenderLabel, ProgramReport & { result?: Result }>();

  constructor(job: Job, others: Results) {
    this.#job = job;
    this.#others = others;
    this.#labels = others.opened.contenders.filter(({ id }) => isProgram(id));
  }

  states(): ProgramState[] {
    return this.#labels.map((label) => {
      const { output = "", failure, result } = this.#ended.get(label) ?? {};
      const program = this.#others.setting.scenario.programs?.find(({ id }) => id === nameIn(label.id));
      const unanswered = program && mayRun(program.source) ? "running" : "waiting";
      return { ...label, output, failure, status: result ? "placed" : failure ? "failed" : unanswered };
    });
  }

  /** The results of the other contenders, and of the programs that have placed by now. */
  async soFar(): Promise<Results> {
    const { setting, contenders } = this.#others;
    const results = { ...this.#others, programs: this.states() };
    const placed = this.#labels.flatMap((it) => this.#ended.get(it)?.result ?? []);
    if (placed.length === 0) return results;
    const ids = placed.map(({ id }) => id);
    const comparison = await this.#job.call("compare_with_programs", ids, { setting });
    return { ...results, comparison, contenders: [...contenders, ...placed] };
  }

  /** Starts the runs that are needed, waits for those that are usually quick, and returns them all. */
  async start(): Promise<Promise<void>[]> {
    const { setting } = this.#others;
    const runs: Promise<void>[] = [];
    const quickRuns: Promise<void>[] = [];
    for (const label of this.#labels) {
      const isKnown = await this.#job.call("has_program_answered", label.id, { setting });
      const run = isKnown ? this.#finish(label) : this.#timed(label);
      runs.push(run);
      if (isKnown) await run;
      else if (quickPrograms.has(label.id)) quickRuns.push(run);
    }
    await Promise.race([Promise.all(quickRuns), pause(QUICK_MS)]);
    this.#job.signal.throwIfAborted();
    return runs;
  }

  async #timed(label: ContenderLabel): Promise<void> {
    const run = this.#finish(label);
    const isQuick = await Promise.race([run.then(() => true), pause(QUICK_MS)]);
    if (!isQuick) quickPrograms.delete(label.id);
    else if (!this.#job.signal.aborted) quickPrograms.add(label.id);
    await run;
  }

  async #finish(label: ContenderLabel): Promise<void> {
    const { call, signal } = this.#job;
    const { setting } = this.#others;
    try {
      const report = await call("program_report", label.id, { setting });
      const placed = report.failure ? undefined : await call("place", label.id, { setting });
      this.#ended.set(label, { ...report, result: placed && { ...label, ...placed } });
    } catch (error) {
      if (signal.aborted) return;
      const [fault] = diagnosticsOf(error);
      const message = `${fault?.cause} ${fault?.remedy}`;
      this.#ended.set(label, { output: "", failure: { kind: "unavailable", message } });
    }
  }
}

const statusesOf = (programs: ProgramState[]): string => programs.map(({ status }) => status).join();

/**
 * Returns the results with the programs that have answered by now. Whenever a program's status changes after that,
 * it passes newer results to `show`, until the job is cancelled.
 */
export async function withPrograms(
  job: Job,
  others: Results,
  show: (results: Results) => void,
): Promise<Results> {
  const { signal } = job;
  const programs = new ProgramResults(job, others);
  const unanswered = programs.states();
  let runs: Promise<void>[];
  let shown: Results;
  try {
    runs = await programs.start();
    shown = await programs.soFar();
    signal.throwIfAborted();
  } catch (error) {
    // While a slider is dragged the others keep moving, unless that would empty the picture.
    if (!signal.aborted || isProgram(store.getState().view.contender)) throw error;
    return { ...others, programs: unanswered };
  }

  async function showIfChanged(): Promise<void> {
    if (statusesOf(programs.states()) === statusesOf(shown.programs)) return;
    shown = await programs.soFar();
    if (!signal.aborted) show(shown);
  }
  // The updates form a chain, so that an older one never replaces a newer one. It starts after the caller has
  // shown the first results. An update fails only if the job is cancelled or its worker crashes.
  let updates = pause(0);
  const update = (): void => {
    updates = updates.then(showIfChanged).catch(() => {});
  };
  update();
  for (const run of runs) void run.then(update);
  signal.addEventListener("abort", useConsent.subscribe(update));
  return shown;
}

/** Repeats the runs that failed by chance. The core keeps such a failure only while it has the same setting open. */
export const runProgramsAgain = (): void => store.setState(({ setting }) => ({ setting: { ...setting } }));
