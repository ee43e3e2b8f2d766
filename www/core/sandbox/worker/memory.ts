// Limits Python's memory, and puts it back as it was before a run. All of the interpreter's state is in that
// memory, so this undoes whatever a program did to modules, caches and the addresses of objects.
import { MAX_MEMORY_BYTES } from "../limits";

const PAGE_BYTES = 65_536;
/** Wasm never gives memory back, so a worker that has used more than this is not kept. */
export const MAX_KEPT_BYTES = 96 * 2 ** 20;

/** The parts of Emscripten's module that show its memory. `_sbrk(0)` is the end of the part in use. */
export interface Heap {
  HEAPU8: Uint8Array;
  _sbrk(increment: number): number;
}

/**
 * Emscripten asks for more than it needs, by a share of what it has. Growing to the limit in one step keeps
 * earlier runs from moving the point of refusal, and pages cost nothing until they are touched.
 */
export function limitMemory(onRefusal: () => void): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const room = (MAX_MEMORY_BYTES - this.buffer.byteLength) / PAGE_BYTES;
    if (pages <= room) return grow.call(this, room);
    onRefusal();
    throw new RangeError("The memory is at its limit.");
  };
}

/** Returns a function that restores the memory to what it is now. */
export function saveMemory(heap: Heap): () => void {
  const copy = heap.HEAPU8.slice(0, heap._sbrk(0));
  return () => {
    heap.HEAPU8.fill(0, copy.length, heap._sbrk(0));
    heap.HEAPU8.set(copy);
  };
}
