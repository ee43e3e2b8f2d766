// The idle Web Workers that are kept for the next job, since starting one takes longer than many jobs do.
import type { ModuleName } from "./modules";
import type { Scenario } from "./types";

/** A Web Worker that has loaded one of the Wasm modules. */
export interface Thread {
  worker: Worker;
  module: ModuleName;
  /** The size of its Wasm memory after its last call. */
  memoryBytes: number;
  /** The scenario that it was last sent, if it is known to have that. */
  scenario?: Scenario;
}

export const CORES = navigator.hardwareConcurrency || 2;
/** A job on all cores finds all its threads again. */
const MAX_IDLE = Math.max(2, CORES);
/** Wasm memory never shrinks, so ending a worker is the only way to give a large one's memory back. */
const MAX_IDLE_BYTES = 16e6;

const idle: Thread[] = [];

export function takeFromPool(module: ModuleName): Thread | undefined {
  const index = idle.findIndex((thread) => thread.module === module);
  return index < 0 ? undefined : idle.splice(index, 1)[0];
}

export function returnToPool(thread: Thread): void {
  if (thread.memoryBytes > MAX_IDLE_BYTES) thread.worker.terminate();
  else idle.push(thread);
  if (idle.length > MAX_IDLE) idle.shift()?.worker.terminate();
}
