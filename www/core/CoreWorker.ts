// Calls the Rust core in a Web Worker, one call at a time, and starts the worker again after a crash.
// A call that wants runs of programs steps out of the queue until they are made, and is then repeated.
import { CANCELLED, CoreError, fault } from "./errors";
import { catalogue } from "./mainThread";
import { compiledModule, type ModuleName } from "./modules";
import { returnToPool, type Thread, takeFromPool } from "./pool";
import type { CallName, Opened, Reply, Request, Setting, WantedRun } from "./types";
import { updateFrom } from "./update";
import type { Outcome, WorkerReply, WorkerRequest } from "./worker";
import InlineWorker from "./worker?worker&inline";

export interface CallOptions {
  /** The scenario that the call is about. Only what has changed since the last one is sent. */
  setting?: Setting;
  /** The content of the file that the call reads. */
  bytes?: Uint8Array;
  /** If this is aborted while the call waits for its turn or for a program, the call is not sent. */
  signal?: AbortSignal;
  /** Hears the share that is done while a long call runs. `call_with_progress` says of which calls. */
  onShare?: (share: number) => void;
}

interface PendingCall extends CallOptions {
  name: CallName;
  request: unknown;
  /** The answers to the runs that it wanted when it was last sent, as JSON. */
  answers?: string;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

/** The first module is built for size. From this many servers times applications, speed is worth the download. */
const LARGE_SCENARIO = 200_000;

function needsFullModule({ scenario }: Setting): boolean {
  const { algorithms = [], programs = [], rules = [], sites, apps } = scenario;
  const servers = sites.reduce((sum, site) => sum + site.servers.length, 0);
  const isInFirstModule = (id: string): boolean => catalogue.algorithms.some((it) => it.id === id);
  const hasOwnAlgorithms = programs.length > 0 || rules.length > 0;
  return servers * apps.length >= LARGE_SCENARIO || hasOwnAlgorithms || !algorithms.every(isInFirstModule);
}

/**
 * One session of the core. It costs nothing until its first call, which takes a thread from the
 * pool or starts one. It holds that thread, and what the core remembers there, until it is released.
 */
export class CoreWorker {
  #module: ModuleName;
  #thread?: Thread;
  /** The scenario that the thread has open. */
  #setting?: Setting;
  #summaries = new WeakMap<Setting, Opened>();
  #running?: PendingCall;
  #waiting: PendingCall[] = [];
  /** Its signal ends the calls that wait for programs. */
  #untilReleased = new AbortController();

  constructor(module: ModuleName = "full") {
    this.#module = module;
  }

  /** The size of its Wasm memory after its last call. */
  get memoryBytes(): number {
    return this.#thread?.memoryBytes ?? 0;
  }

  call<Name extends CallName>(
    name: Name,
    request: Request<Name>,
    options?: CallOptions,
  ): Promise<Reply<Name>> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...options, name, request, resolve, reject });
      void this.#runNext();
    });
  }

  /** What the core says of a scenario when it opens it. After any call about that scenario, this is already known. */
  async open(setting: Setting): Promise<Opened> {
    if (!this.#summaries.has(setting)) await this.call("fresh_seed", null, { setting });
    return this.#summaries.get(setting) as Opened;
  }

  /** Starts the thread ahead of the first real call, which will report any fault. */
  warmUp(): void {
    this.call("fresh_seed", null).catch(() => {});
  }

  /**
   * Ends the thread if the call that is running now is still running after `delayMs`, and its signal
   * is aborted. The waiting calls then go to a new thread, which remembers nothing.
   */
  interruptAfter(delayMs: number): void {
    const call = this.#running;
    if (!call || delayMs === Infinity) return;
    setTimeout(() => {
      if (call === this.#running && call.signal?.aborted) this.#interrupt();
    }, delayMs);
  }

  /** Fails every unanswered call with `Cancelled`, and gives the thread and its memory back. */
  release(): void {
    this.#untilReleased.abort(CANCELLED);
    this.#untilReleased = new AbortController();
    for (const call of this.#waiting.splice(0)) call.reject(CANCELLED);
    if (this.#thread && !this.#running) {
      returnToPool(this.#thread);
      this.#thread = undefined;
    }
    this.#interrupt();
  }

  #interrupt(): void {
    this.#endThread();
    this.#running?.reject(CANCELLED);
    this.#running = undefined;
    void this.#runNext();
  }

  #endThread(): void {
    this.#thread?.worker.terminate();
    this.#thread = undefined;
    this.#setting = undefined;
  }

  async #runNext(): Promise<void> {
    const call = this.#running ? undefined : this.#waiting.shift();
    if (!call) return;
    this.#running = call;
    // Nothing is awaited after the call is settled, so its caller finds the worker free.
    try {
      const outcome = await this.#send(call);
      if ("diagnostics" in outcome) throw new CoreError(outcome.diagnostics);
      if ("wanted" in outcome) this.#repeatAfter(JSON.parse(outcome.wanted), call).catch(call.reject);
      else call.resolve(JSON.parse(outcome.reply));
    } catch (error) {
      call.reject(error);
    }
    // After an interruption, another call may be running already.
    if (call !== this.#running) return;
    this.#running = undefined;
    void this.#runNext();
  }

  async #repeatAfter(wanted: WantedRun[], call: PendingCall): Promise<void> {
    const released = this.#untilReleased.signal;
    const { answerRuns } = await import("./programRuns");
    const answers = await answerRuns(wanted, call.signal ? [released, call.signal] : [released]);
    released.throwIfAborted();
    this.#waiting.unshift({ ...call, answers });
    void this.#runNext();
  }

  async #send(call: PendingCall): Promise<Outcome> {
    const { name, request, setting, bytes, answers, signal, onShare } = call;
    signal?.throwIfAborted();
    const message: WorkerRequest = { name, request: JSON.stringify(request), bytes, answers };
    message.postsShare = onShare !== undefined;
    const newSetting = setting === this.#setting ? undefined : setting;
    if (newSetting && this.#module === "first" && needsFullModule(newSetting)) {
      this.#module = "full";
      this.#endThread();
    }
    const module = this.#module;
    this.#thread ??= takeFromPool(module);
    if (!this.#thread) {
      message.wasm = { name: module, module: await compiledModule(module) };
      if (call !== this.#running) throw CANCELLED;
      this.#thread = { worker: new InlineWorker(), module, memoryBytes: 0 };
    }
    const thread = this.#thread;
    if (newSetting) {
      message.setting = JSON.stringify(updateFrom(thread.scenario, newSetting));
      // If it cannot be opened, what the thread then has is not known.
      this.#setting = undefined;
      thread.scenario = undefined;
    }
    const answer = await exchange(thread.worker, message, (share) => signal?.aborted || onShare?.(share));
    if ("crash" in answer) {
      // A panic or a lack of memory leaves the module unusable.
      this.#endThread();
      const cause = `It stopped unexpectedly (${answer.crash}), perhaps for lack of memory, and was restarted.`;
      throw fault(
        "crash",
        "The computation",
        cause,
        "Your work is kept. Try again, or with a smaller scenario.",
      );
    }
    thread.memoryBytes = answer.memoryBytes;
    if (setting && answer.opened) {
      this.#setting = setting;
      thread.scenario = setting.scenario;
      this.#summaries.set(setting, JSON.parse(answer.opened));
    }
    return answer;
  }
}

function exchange(
  worker: Worker,
  message: WorkerRequest,
  onShare: (share: number) => void,
): Promise<WorkerReply> {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<WorkerReply | number>) =>
      typeof data === "number" ? onShare(data) : resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve({ crash: event.message ?? "it could not start" });
    };
    worker.postMessage(message);
  });
}

// These sessions last as long as the page. Any other belongs to a component, or to a single call.

/** Places the open scenario. Nothing long may run here, so that placing never waits. */
export const placingWorker = new CoreWorker("first");
/** For short calls that need the full module and remember nothing. */
export const toolWorker = new CoreWorker();
/** Keeps an exercise's task, which may take a search to set, from one edit to the next. */
export const classWorker = new CoreWorker();
/** Keeps the search for the front while its view is closed. */
export const frontWorker = new CoreWorker();
/** Keeps the plan's job while its view is closed. */
export const planWorker = new CoreWorker();
/** Keeps a sweep's results, and makes charts and verdicts of them. Other workers do the runs. */
export const labWorker = new CoreWorker();
