// Adds the results of a scenario's programs to those of the other contenders, each when it comes.
import { mayRun, useConsent } from "../../core/consent";
import { isProgram, nameIn } from "../../core/contenders";
import { diagnosticsOf } from "../../core/errors";
import type { Job } from "../../core/Runner";
import type { ContenderLabel, ProgramReport } from "../../core/types";
import type { ProgramState, Result, Results } from "./results";

/** A program that answers within this time is shown together with the others, so that it does not blink. */
const QUICK_MS = 200;

/** The sources whose last run was that quick. The other contenders wait for no other. */
const quickSources = new Set<string>();

/**
 * Returns the results with the programs that have answered by now, and passes newer ones to `show` as the rest do,
 * until the job is cancelled.
 */
export async function withPrograms(
  { call, signal }: Job,
  others: Results,
  show: (results: Results) => void,
): Promise<Results> {
  const { setting, opened } = others;
  const labels = opened.contenders.filter(({ id }) => isProgram(id));
  const sourceOf = ({ id }: ContenderLabel): string =>
    setting.scenario.programs?.find((it) => it.id === nameIn(id))?.source ?? "";
  const ended = new Map<ContenderLabel, ProgramReport & { result?: Result }>();

  async function finish(
    label: ContenderLabel,
    report: Promise<ProgramReport> | ProgramReport,
  ): Promise<void> {
    try {
      const { output, failure } = await report;
      const result = failure ? undefined : { ...label, ...(await call("place", label.id, { setting })) };
      ended.set(label, { output, failure, result });
    } catch (error) {
      const [fault] = diagnosticsOf(error);
      const message = `${fault?.cause} ${fault?.remedy}`;
      ended.set(label, { output: "", failure: { kind: "unavailable", message } });
    }
  }

  function stateOf(label: ContenderLabel): ProgramState {
    const { output = "", failure, result } = ended.get(label) ?? {};
    const unanswered = mayRun(sourceOf(label)) ? "running" : "waiting";
    return { ...label, output, failure, status: result ? "placed" : failure ? "failed" : unanswered };
  }

  async function current(): Promise<Results> {
    const programs = labels.map(stateOf);
    const placed = labels.flatMap((it) => ended.get(it)?.result ?? []);
    if (placed.length === 0) return { ...others, programs };
    const ids = placed.map(({ id }) => id);
    const comparison = await call("compare_with_programs", ids, { setting });
    return { ...others, programs, comparison, contenders: [...others.contenders, ...placed] };
  }

  const runs: Promise<void>[] = [];
  const quickRuns: Promise<void>[] = [];
  for (const label of labels) {
    const known = await call("known_program_report", label.id, { setting });
    if (known) {
      await finish(label, known);
      continue;
    }
    const source = sourceOf(label);
    const slowTimer = setTimeout(() => signal.aborted || quickSources.delete(source), QUICK_MS);
    const startedAt = performance.now();
    const run = finish(label, call("program_report", label.id, { setting })).then(() => {
      clearTimeout(slowTimer);
      if (!signal.aborted && performance.now() - startedAt < QUICK_MS) quickSources.add(source);
    });
    runs.push(run);
    if (quickSources.has(source)) quickRuns.push(run);
  }
  await Promise.race([Promise.all(quickRuns), new Promise((resolve) => setTimeout(resolve, QUICK_MS))]);
  signal.throwIfAborted();

  const statuses = (): string => labels.map((it) => stateOf(it).status).join();
  let shownStatuses = statuses();
  const first = current();
  // The updates form a chain, so that an older one never replaces a newer one. It starts a task after the
  // first results, by when the caller has shown those.
  let updates: Promise<unknown> = first.then(() => new Promise((resolve) => setTimeout(resolve)));
  async function showIfChanged(): Promise<void> {
    if (signal.aborted || statuses() === shownStatuses) return;
    shownStatuses = statuses();
    const results = await current();
    if (!signal.aborted) show(results);
  }
  const update = (): void => {
    updates = updates.then(showIfChanged).catch(() => {});
  };
  for (const run of runs) void run.then(update);
  signal.addEventListener("abort", useConsent.subscribe(update));
  return first;
}
