// Spreads one job over the machine's cores.
import { CoreWorker } from "./CoreWorker";
import type { ModuleName } from "./modules";
import { CORES } from "./pool";
import { type Job, Runner } from "./Runner";

/** How many workers are worth starting for this many independent tasks. */
export const workersFor = (tasks: number): number => Math.max(1, Math.min(CORES, tasks));

/**
 * Runs `work` once in each of `count` workers. The first failure, or cancelling the job, stops all
 * of them at once. The workers are released in any case.
 */
export async function inParallel(
  { signal }: Job,
  count: number,
  work: (part: Job) => Promise<void>,
  module?: ModuleName,
): Promise<void> {
  signal.throwIfAborted();
  const runners = Array.from({ length: count }, () => new Runner(new CoreWorker(module)));
  const stopAll = (): void => {
    for (const runner of runners) {
      runner.cancel();
      runner.worker.release();
    }
  };
  signal.addEventListener("abort", stopAll);
  try {
    await Promise.all(runners.map((runner) => work(runner.start())));
  } finally {
    signal.removeEventListener("abort", stopAll);
    stopAll();
  }
}
