// Downloads and compiles the two Wasm modules, each once. The page's thread and all the workers share the code.
import firstUrl from "../../pkg/first/edgewater_bg.wasm?url";
import fullUrl from "../../pkg/full/edgewater_bg.wasm?url";
import { fault } from "./errors";

/** `first` has the calls of the first view; `full` has all, and loads when one of them is needed. */
export type ModuleName = "first" | "full";

const loading = new Map<ModuleName, Promise<WebAssembly.Module>>();

async function load(name: ModuleName): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(name === "first" ? firstUrl : fullUrl);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    // The failure is forgotten, so that the next call tries again.
    loading.delete(name);
    const cause = `The WebAssembly module could not be loaded (${(error as Error).message}).`;
    throw fault("unreachable", "Edgewater", cause, "Check the connection, and try again.");
  }
}

export function compiledModule(name: ModuleName): Promise<WebAssembly.Module> {
  const module = loading.get(name) ?? load(name);
  loading.set(name, module);
  return module;
}
