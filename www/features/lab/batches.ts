// Divides a sweep's runs into batches, and runs them on all the machine's cores.
import { inParallel, workersFor } from "../../core/parallel";
import type { Job } from "../../core/Runner";
import type { FinishedJob, LabPlan, SweepJob } from "../../core/types";

/** A batch is long enough that its messages cost little, and short enough that the workers end together. */
const BATCH_SECONDS = 0.2;
/** A short sweep gets shorter batches, so that every worker has about this many. */
const FEWEST_BATCHES_EACH = 4;

/** The time that one core is estimated to take for these runs. */
export const secondsOf = (plan: LabPlan, runs: SweepJob[]): number =>
  runs.reduce((sum, { cell }) => sum + (plan.cell_seconds[cell] ?? 0), 0);

function* batchesOf(plan: LabPlan, runs: SweepJob[], workers: number): Generator<SweepJob[]> {
  const batchSeconds = Math.min(BATCH_SECONDS, secondsOf(plan, runs) / (FEWEST_BATCHES_EACH * workers));
  let batch: SweepJob[] = [];
  let seconds = 0;
  for (const run of runs) {
    batch.push(run);
    seconds += secondsOf(plan, [run]);
    if (seconds >= batchSeconds) {
      yield batch;
      batch = [];
      seconds = 0;
    }
  }
  if (batch.length > 0) yield batch;
}

/** Calls `onFinished` after each batch. It fails with the first fault of any run, or with `Cancelled`. */
export function runInBatches(
  job: Job,
  plan: LabPlan,
  runs: SweepJob[],
  onFinished: (finished: FinishedJob[]) => void,
): Promise<void> {
  const workers = workersFor(runs.length);
  // All the workers draw from this one generator, so each takes the next batch when it is free.
  const batches = batchesOf(plan, runs, workers);
  return inParallel(job, workers, async ({ call }) => {
    await call("lab_prepare", plan.sweep);
    for (const batch of batches) onFinished(await call("lab_work", batch));
  });
}
