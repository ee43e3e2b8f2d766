// Takes one of the core's jobs (`Job` in src/bindings/calls/jobs) to its end, and says how far it is.
import type { Job } from "./Runner";

export interface Progress {
  /** The share of the work that is done, from 0 to 1. */
  share: number;
  /** An estimate from the speed so far. It is missing until there is enough to go by. */
  secondsLeft?: number;
}

/** The first moments go into starting workers, and would mislead. */
const WARM_UP_SECONDS = 2;

/** Starts a clock, and returns a function that adds the time left to a share of the work. */
export function startTiming(shareAtStart = 0): (share: number) => Progress {
  const startedAt = performance.now();
  return (share) => {
    const seconds = (performance.now() - startedAt) / 1000;
    if (seconds < WARM_UP_SECONDS || share <= shareAtStart) return { share };
    return { share, secondsLeft: (seconds * (1 - share)) / (share - shareAtStart) };
  };
}

interface Pacing {
  /** How long one call and the `onProgress` after it should take together. */
  intervalMs?: number;
  /** The most steps in one call. */
  maxSteps?: number;
  /** Hears the progress within a long step too. Only timelines and failures report that. */
  duringStep?: (progress: Progress) => void;
}

/** A call of a few steps is too short to time well, so the number of steps grows gradually. */
const MAX_GROWTH = 4;

/**
 * Advances the job that was last started in the worker until it is done. Each call is short, so
 * that the job can be cancelled between any two. `onProgress` is awaited after each, and may ask
 * for the result so far.
 */
export async function advanceToEnd(
  { call, signal }: Job,
  onProgress: (progress: Progress) => unknown,
  { intervalMs = 60, maxSteps = 2 ** 32 - 1, duringStep }: Pacing = {},
): Promise<void> {
  // A job that was paused goes on from where it stood.
  let share = await call("job_advance", 0);
  const progressAt = startTiming(share);
  const onShare = duringStep && ((share: number) => duringStep(progressAt(share)));
  let steps = 1;
  do {
    const startedAt = performance.now();
    if (share < 1) share = await call("job_advance", steps, { onShare });
    signal.throwIfAborted();
    await onProgress(progressAt(share));
    const growth = Math.min(MAX_GROWTH, intervalMs / (performance.now() - startedAt + 1));
    steps = Math.min(maxSteps, Math.ceil(steps * growth));
  } while (share < 1);
}
