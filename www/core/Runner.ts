// Runs jobs of one kind so that the latest request wins. Components use it through `useAsync`.
import { CoreWorker } from "./CoreWorker";
import { CANCELLED } from "./errors";

/** What a piece of asynchronous work is given to do it with. */
export interface Job {
  /** It is aborted, with `Cancelled` as its reason, once the job is cancelled or replaced. */
  signal: AbortSignal;
  /**
   * Calls the core. Once the job is replaced, no further call is sent, so a loop of calls ends by
   * itself. A call that is already running still gives its reply, unless it is interrupted.
   */
  call: CoreWorker["call"];
}

/** Starting a new thread is quicker than waiting for an unwanted call that goes on for this long. */
export const RESTART_AFTER_MS = 300;

export class Runner {
  readonly worker: CoreWorker;
  #controller?: AbortController;

  constructor(worker = new CoreWorker()) {
    this.worker = worker;
  }

  /** Starts a job, and cancels the one before as `cancel` does. */
  start(restartAfterMs?: number): Job {
    this.cancel(restartAfterMs);
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    return {
      signal,
      call: (name, request, options) => this.worker.call(name, request, { ...options, signal }),
    };
  }

  /**
   * Cancels the current job. If its running call goes on for `restartAfterMs` more, the worker is
   * restarted and forgets everything. By default the call is left to finish.
   */
  cancel(restartAfterMs = Infinity): void {
    this.#controller?.abort(CANCELLED);
    this.worker.interruptAfter(restartAfterMs);
  }
}
