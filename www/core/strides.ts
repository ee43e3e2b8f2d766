/**
 * Runs a job in a worker as calls that each take a moment, so that it can be dropped between any two.
 * `advance` does that many units of work, and gives the share of the job that is done.
 */
export async function inStrides(
  advance: (units: number) => Promise<number>,
  signal: AbortSignal,
  onProgress: (share: number) => void,
  strideMs = 60,
): Promise<void> {
  for (let units = 1, share = 0; share < 1; ) {
    signal.throwIfAborted();
    const started = performance.now();
    share = await advance(units);
    units = Math.ceil(units * Math.min(4, strideMs / (performance.now() - started + 1)));
    if (!signal.aborted) onProgress(share);
  }
  signal.throwIfAborted();
}
