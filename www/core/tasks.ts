// Has other workers run the tasks that a search hands out (src/bindings/calls/jobs/tasks.rs). The search
// finds the same with any number of them, and with none it runs the tasks itself.
import { CoreWorker } from "./CoreWorker";
import { diagnosticsOf } from "./errors";
import { workersFor } from "./parallel";
import { advanceToEnd, type Progress } from "./progress";
import type { Job } from "./Runner";
import type { Setting, Tasks } from "./types";

/** Each helper holds the scenario and its routes, so it is taken to need the memory of the job's own worker. */
const MAX_HELPER_BYTES = 512e6;
/** Short tasks go several to a call, but each helper makes about this many calls, so that all end together. */
const CALLS_PER_HELPER = 4;

/** The outcomes in the order of the tasks, whichever helper ends first. */
export async function runTasks(
  round: Tasks,
  helpers: ((part: Tasks) => Promise<string[]>)[],
): Promise<string[]> {
  const size = Math.ceil(round.tasks.length / (helpers.length * CALLS_PER_HELPER));
  const parts: string[][] = [];
  let next = 0;
  await Promise.all(
    helpers.map(async (run) => {
      while (next * size < round.tasks.length) {
        const part = next++;
        parts[part] = await run({ ...round, tasks: round.tasks.slice(part * size, (part + 1) * size) });
      }
    }),
  );
  return parts.flat();
}

interface Search {
  /** The worker that holds the job. */
  worker: CoreWorker;
  setting: Setting;
  /** The most steps in one call, where there is no core for a helper. */
  maxSteps: number;
}

/** Does what `advanceToEnd` does, on all the cores. The helpers are released when it ends. */
export async function searchToEnd(
  job: Job,
  onProgress: (progress: Progress) => Promise<void>,
  { worker, setting, maxSteps }: Search,
): Promise<void> {
  const { call, signal } = job;
  let helpers = Array.from({ length: workersFor(Infinity) }, () => new CoreWorker());
  if (helpers.length === 1) return advanceToEnd(job, onProgress, { maxSteps });

  const release = (): void => {
    for (const helper of helpers) helper.release();
    helpers = [];
  };
  const help = async (): Promise<void> => {
    const affordable = helpers.slice(0, MAX_HELPER_BYTES / worker.memoryBytes);
    const round = affordable.length > 1 && (await call("job_tasks", null));
    if (!round || round.tasks.length === 1) return;
    const runs = affordable.map((it) => (part: Tasks) => it.call("run_tasks", part, { setting, signal }));
    const outcomes = await runTasks(round, runs).catch((error) => {
      // A helper that lacks memory need not end the search.
      if (diagnosticsOf(error)[0]?.code !== "crash") throw error;
      release();
    });
    if (outcomes) await call("job_outcomes", outcomes);
  };
  try {
    // A step ends where it draws a round, and a second step would run that round alone.
    await advanceToEnd(job, (it) => Promise.all([it.share < 1 && help(), onProgress(it)]), { maxSteps: 1 });
  } finally {
    release();
  }
}
