// A classic worker that is handed its Wasm, so that it also starts from a file or in a sandbox.
import initFirst, { call as callFirst } from "../../pkg/first/edgewater";
import initFull, { call as callFull } from "../../pkg/full/edgewater";
import type { ModuleName } from "./modules";
import type { Diagnostic } from "./types";

export interface Question {
  name: string;
  request: string;
  bytes?: Uint8Array;
  /** To be opened first. */
  setting?: string;
  /** Comes with a worker's first question. */
  wasm?: { name: ModuleName; bytes: ArrayBuffer };
}

/** It has `opened` if a setting was. */
export type Answer = { opened?: string } & (
  | { reply: string }
  | { diagnostics: Diagnostic[] }
  | { crash: string }
);

let call = callFirst;

async function answer({ name, request, bytes, setting, wasm }: Question): Promise<Answer> {
  let opened: string | undefined;
  try {
    if (wasm) {
      await (wasm.name === "first" ? initFirst : initFull)({ module_or_path: wasm.bytes });
      call = wasm.name === "first" ? callFirst : callFull;
    }
    opened = setting && call("open", setting);
    return { opened, reply: call(name, request, bytes) };
  } catch (error) {
    return error instanceof Error ? { crash: error.message } : { ...(error as Answer), opened };
  }
}

self.onmessage = async (event: MessageEvent<Question>) => self.postMessage(await answer(event.data));
