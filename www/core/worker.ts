// The script inside each worker. It is a classic worker that is handed its Wasm, because module workers
// and `fetch` fail in a page that is opened from a file or in a sandbox.
import initFirst, { call as callFirst } from "../../pkg/first/edgewater";
import initFull, { call as callFull, call_with_progress as callWithProgress } from "../../pkg/full/edgewater";
import type { ModuleName } from "./modules";
import type { Diagnostic } from "./types";

export interface WorkerRequest {
  name: string;
  /** The call's request, as JSON. */
  request: string;
  bytes?: Uint8Array;
  /** A `SettingUpdate` as JSON, which is opened before the call is made. */
  setting?: string;
  /** The request of `give_answers`, which is made before the call too. */
  answers?: string;
  /** The share that is done is to be posted, as a number, while the call runs. */
  postsShare?: boolean;
  /** The module to load. It comes with a worker's first request only. */
  wasm?: { name: ModuleName; module: WebAssembly.Module };
}

export type Outcome = { reply: string } | { wanted: string } | { diagnostics: Diagnostic[] };

/** `opened` is the core's summary of the request's setting, if it had one that could be opened. */
export type WorkerReply = { crash: string } | (Outcome & { opened?: string; memoryBytes: number });

let call = callFirst;
let memory: WebAssembly.Memory;

const SHARE_EVERY_MS = 250;

function callPostingShare(name: string, request: string, bytes?: Uint8Array): string {
  let postedAt = performance.now();
  let latest = 0;
  const hear = (share: number): void => {
    latest = share;
    if (performance.now() < postedAt + SHARE_EVERY_MS) return;
    postedAt = performance.now();
    self.postMessage(share);
  };
  try {
    return callWithProgress(name, request, { hear }, bytes);
  } catch (error) {
    // A call that wants a program's run ends at once, and its share then stands for as long as that run takes.
    if (latest > 0) self.postMessage(latest);
    throw error;
  }
}

async function answer(message: WorkerRequest): Promise<WorkerReply> {
  const { name, request, bytes, setting, answers, postsShare, wasm } = message;
  let opened: string | undefined;
  let outcome: Outcome;
  try {
    if (wasm) {
      const init = wasm.name === "first" ? initFirst : initFull;
      memory = (await init({ module_or_path: wasm.module })).memory;
      call = wasm.name === "first" ? callFirst : callFull;
    }
    opened = setting && call("open", setting);
    if (answers) call("give_answers", answers);
    // A scenario on which a call could take long gets the full module.
    outcome = { reply: (postsShare && call === callFull ? callPostingShare : call)(name, request, bytes) };
  } catch (error) {
    // The core throws a plain object for bad input. An `Error` comes from the Wasm runtime itself.
    if (error instanceof Error) return { crash: error.message };
    const { diagnostics } = error as { diagnostics: Diagnostic[] };
    outcome =
      diagnostics[0]?.code === "runs-wanted" ? { wanted: call("wanted_runs", "null") } : { diagnostics };
  }
  return { ...outcome, opened, memoryBytes: memory.buffer.byteLength };
}

self.onmessage = async (event: MessageEvent<WorkerRequest>) => self.postMessage(await answer(event.data));
