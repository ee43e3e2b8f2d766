// The script of the sandbox's worker. It either makes a snapshot of a Python that has just started, or starts
// from that snapshot and runs one program, any number of times. Its copy of the core only backs `Problem` and
// `Deployment`, and scores nothing.
import type { PyodideAPI } from "pyodide";
import initCore, { program_call, program_start, program_work } from "../../../../pkg/full/edgewater";
import { MAX_MEMORY_BYTES, MAX_OUTPUT_CHARACTERS, MAX_TEXT_CHARACTERS } from "../limits";
import type { Ending, Run, Start, Started } from "../messages";
import { fixEnvironment, rewindEnvironment } from "./environment";
import { type Heap, limitMemory, MAX_KEPT_BYTES, saveMemory } from "./memory";
import { startPyodide } from "./pyodide";

type Outcome = Omit<Ending, "isReusable">;

let port: MessagePort;
let isOutOfMemory = false;
let hasEnded = false;
let outcome: Outcome;
let printed = 0;
let unsentOutput = "";

function sendOutput(): void {
  if (unsentOutput) port.postMessage(unsentOutput);
  unsentOutput = "";
}

/** Sends each line at once, since a program that runs out of time sends nothing more. Says whether it fitted. */
function write(text: string): boolean {
  if (hasEnded) return false;
  unsentOutput += text.slice(0, MAX_OUTPUT_CHARACTERS - printed);
  printed += text.length;
  if (text.includes("\n")) sendOutput();
  return printed <= MAX_OUTPUT_CHARACTERS;
}

function end({ failure, work, ...texts }: Outcome, isReusable: boolean): void {
  if (hasEnded) return;
  hasEnded = true;
  sendOutput();
  // A program may catch a `MemoryError`, or fail in some other way for it.
  const ending: Ending = isOutOfMemory
    ? { failure: { kind: "memory", line: failure?.line }, work, isReusable: false }
    : { ...texts, failure, work, isReusable };
  port.postMessage(ending);
}

function stopNow(kind: string, line: number | undefined, work: number): void {
  end({ failure: { kind, line }, work }, false);
}

function finish(
  work: number,
  placement?: string,
  changes?: string,
  message?: string,
  kind?: string,
  line?: number,
): void {
  outcome = kind ? { failure: { kind, message, line }, work } : { placement, changes, work };
}

/** Only numbers and text pass between the languages, since a proxy would outlive the memory that it points to. */
function runnerIn(pyodide: PyodideAPI, coreMemory: WebAssembly.Memory): (run: Run) => void {
  const heap = (pyodide as unknown as { _module: Heap })._module;
  const openFiles = (): number =>
    (pyodide.FS as unknown as { streams: unknown[] }).streams.filter(Boolean).length;
  const callCore = (request: string): string => {
    try {
      return program_call(request);
    } catch (error) {
      // A panic leaves the core unusable, and Python must not get the error as an object of JavaScript.
      stopNow("crash", undefined, 0);
      return String(error);
    }
  };
  const coreWork = (): number => (coreMemory.buffer.byteLength > MAX_MEMORY_BYTES ? -1 : program_work());
  const runInPython = pyodide
    .pyimport("guards")
    .connect(callCore, coreWork, write, stopNow, finish, MAX_OUTPUT_CHARACTERS, MAX_TEXT_CHARACTERS);
  const restoreMemory = saveMemory(heap);
  const filesAtStart = openFiles();

  return ({ source, scenario, withoutAlgorithms = false, wantsChanges = false, workBudget }) => {
    hasEnded = false;
    printed = 0;
    restoreMemory();
    rewindEnvironment();
    try {
      program_start(withoutAlgorithms);
      runInPython(source, scenario, wantsChanges, workBudget);
      const isSmall = Math.max(heap._sbrk(0), coreMemory.buffer.byteLength) <= MAX_KEPT_BYTES;
      end(outcome, isSmall && openFiles() === filesAtStart);
    } catch (error) {
      // Calls that pass through C use the browser's stack, which may be full before Python's own limit.
      stopNow(/call stack|too much recursion/.test(String(error)) ? "recursion" : "crash", undefined, 0);
    }
  };
}

async function start(request: Start): Promise<Started> {
  fixEnvironment();
  // A collected proxy would free its Python object, at a moment that differs from one browser to the next.
  FinalizationRegistry.prototype.register = () => {};
  const pyodide = await startPyodide(request);
  if (!request.snapshot) {
    pyodide.runPython("import guards; guards.prepare(); del guards");
    return { snapshot: pyodide.makeMemorySnapshot() };
  }
  limitMemory(() => {
    isOutOfMemory = true;
  });
  const { memory } = await initCore({ module_or_path: request.files.core });
  const run = runnerIn(pyodide, memory);
  port.onmessage = ({ data }: MessageEvent<Run>) => run(data);
  return {};
}

self.onmessage = ({ ports }) => {
  port = ports[0] as MessagePort;
  port.onmessage = async ({ data }: MessageEvent<Start>) =>
    port.postMessage(await start(data).catch((error): Started => ({ error: String(error) })));
};
