import { Cancelled, CoreError, fault } from "./errors";
import { catalogue } from "./here";
import { type ModuleName, moduleBytes } from "./modules";
import type { CallName, Opened, Reply, Request, Setting } from "./types";
import type { Answer, Question } from "./worker";
import InlineWorker from "./worker?worker&inline";

export interface CallOptions {
  /** The scenario that the call is about. It is sent only when it is not the one last sent. */
  setting?: Setting;
  bytes?: Uint8Array;
}

/** The first module is built for size. From this many servers times applications, speed is worth the download. */
const LARGE = 200_000;

const needsFull = ({ scenario: { algorithms = [], sites, apps } }: Setting): boolean =>
  sites.reduce((sum, { servers }) => sum + servers.length, 0) * apps.length >= LARGE ||
  algorithms.some((id) => !catalogue.algorithms.some((it) => it.id === id));

/** The core in a worker. Calls run one at a time; after a crash or `cancel`, the next starts it anew. */
export class CoreWorker {
  #module: ModuleName;
  #worker?: Worker;
  #open?: { setting: Setting; opened: Opened };
  #queue: Promise<unknown> = Promise.resolve();
  #unanswered = 0;
  #cancellations = 0;
  #interrupt?: (reason: Error) => void;

  constructor(module: ModuleName = "full") {
    this.#module = module;
  }

  call<Name extends CallName>(
    name: Name,
    request: Request<Name>,
    options: CallOptions = {},
  ): Promise<Reply<Name>> {
    return this.#inTurn(() => this.#send(name, request, options));
  }

  open(setting: Setting): Promise<Opened> {
    return this.#inTurn(async () => {
      if (this.#open?.setting !== setting) await this.#send("fresh_seed", null, { setting });
      return this.#open?.opened ?? Promise.reject(new Cancelled());
    });
  }

  /** Starts the worker ahead of its first call, which will report any fault. */
  warmUp(): void {
    this.call("fresh_seed", null).catch(() => {});
  }

  /** Stops at once, and frees the worker's memory. Unanswered calls fail with `Cancelled`. */
  cancel(): void {
    this.#cancellations += 1;
    this.#stop(new Cancelled());
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const cancellations = this.#cancellations;
    const start = (): Promise<T> =>
      cancellations === this.#cancellations ? job() : Promise.reject(new Cancelled());
    // At once if it is idle, so that it works while the page draws.
    const done = this.#unanswered++ === 0 ? start() : this.#queue.then(start);
    this.#queue = done.catch(() => {}).then(() => this.#unanswered--);
    return done;
  }

  async #send<Name extends CallName>(
    name: Name,
    request: Request<Name>,
    { setting, bytes }: CallOptions,
  ): Promise<Reply<Name>> {
    const question: Question = { name, request: JSON.stringify(request), bytes };
    if (setting && this.#open?.setting !== setting) {
      question.setting = JSON.stringify(setting);
      this.#open = undefined;
      if (this.#module === "first" && needsFull(setting)) {
        this.#module = "full";
        this.#stop(new Cancelled());
      }
    }
    if (!this.#worker) {
      const cancellations = this.#cancellations;
      question.wasm = { name: this.#module, bytes: await moduleBytes(this.#module) };
      if (cancellations !== this.#cancellations) throw new Cancelled();
      this.#worker = new InlineWorker();
    }
    const worker = this.#worker;
    const answer = await new Promise<Answer>((resolve, reject) => {
      this.#interrupt = reject;
      worker.onmessage = (event: MessageEvent<Answer>) => resolve(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve({ crash: event.message ?? "it could not start" });
      };
      worker.postMessage(question);
    });
    if (setting && answer.opened) this.#open = { setting, opened: JSON.parse(answer.opened) };
    if ("reply" in answer) return JSON.parse(answer.reply);
    if ("diagnostics" in answer) throw new CoreError(answer.diagnostics);
    // A panic or a lack of memory leaves the module unusable.
    this.#stop(new Cancelled());
    const cause = `It stopped unexpectedly (${answer.crash}), perhaps for lack of memory, and was restarted.`;
    throw fault(
      "crash",
      "The computation",
      cause,
      "Your work is kept. Try again, or with a smaller scenario.",
    );
  }

  #stop(reason: Error): void {
    this.#worker?.terminate();
    this.#interrupt?.(reason);
    this.#worker = this.#open = this.#interrupt = undefined;
  }
}

/** For short jobs that need the full module. Nobody cancels it. */
export const toolWorker = new CoreWorker("full");
