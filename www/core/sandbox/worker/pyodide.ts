// Starts Pyodide from the bytes of its files, and installs our Python modules in it.
import type { PyodideAPI } from "pyodide";
import type { Start } from "../messages";
import guards from "./guards.py?raw";

/** The part of the pip package that a program can use. Its `_page_` files stand in for two of the others. */
const PACKAGE = import.meta.glob<string>(
  "../../../../python/edgewater/_{calls,deployment,page_core,page_init,programs,types}.py",
  { query: "?raw", import: "default", eager: true },
);
const installedPath = (path: string): string =>
  path.slice(path.lastIndexOf("edgewater/")).replace("_page_init", "__init__").replace("_page_core", "_core");

const SITE_PACKAGES = "/packages";
/** Pyodide wants an address for its files. Nothing is requested from it. */
const FILES_URL = "files:/";

const importBytes = <Module>(bytes: ArrayBuffer | undefined): Promise<Module> =>
  import(/* @vite-ignore */ URL.createObjectURL(new Blob([bytes ?? ""], { type: "text/javascript" })));

export async function startPyodide({ files, snapshot }: Start): Promise<PyodideAPI> {
  const bytes = files.pyodide;
  // Pyodide would only log this, and then wait for ever.
  if (!snapshot && !WebAssembly.validate(bytes["pyodide.asm.wasm"] as ArrayBuffer))
    throw new Error("this browser's WebAssembly is too old");
  // An opaque origin cannot start a module worker from a blob. Pyodide refuses any other kind, which it knows
  // by this function, although it needs only `import()`.
  Object.assign(self, { importScripts: undefined });
  self.fetch = async (address) =>
    new Response(bytes[String(address).slice(FILES_URL.length)], {
      headers: { "content-type": "application/wasm" },
    });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    importBytes<typeof import("pyodide")>(bytes["pyodide.mjs"]),
    importBytes<{ default: never }>(bytes["pyodide.asm.mjs"]),
  ]);
  const pyodide = await loadPyodide({
    indexURL: FILES_URL,
    createPyodideModule,
    jsglobals: {},
    fsInit: async (FS) => {
      FS.mkdirTree(`${SITE_PACKAGES}/edgewater`);
      for (const [path, text] of Object.entries(PACKAGE))
        FS.writeFile(`${SITE_PACKAGES}/${installedPath(path)}`, text);
      FS.writeFile(`${SITE_PACKAGES}/guards.py`, guards);
    },
    env: { LANG: "C.UTF-8", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: SITE_PACKAGES },
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  // `print` goes through guards.py. What is written past it must not pile up in a buffer.
  const discard = { write: (buffer: Uint8Array): number => buffer.length };
  pyodide.setStdout(discard);
  pyodide.setStderr(discard);
  return pyodide;
}
