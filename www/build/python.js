// Adds Python to the page: the script of the sandbox's worker, and Pyodide's files, which ship unchanged.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { copyFile, mkdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build } from "vite";

const require = createRequire(import.meta.url);
export const PYODIDE_VERSION = require("pyodide/package.json").version;
const PYODIDE_PACKAGE = dirname(require.resolve("pyodide/package.json"));
const FILES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
];

/** The folder is named by the version, so that a browser keeps it from one release of the page to the next. */
export const PYODIDE = {
  folder: `pyodide-${PYODIDE_VERSION}`,
  sizes: Object.fromEntries(FILES.map((name) => [name, statSync(join(PYODIDE_PACKAGE, name)).size])),
};

/** How a content security policy names the script of the sandbox's frame. HTML reads each line's end as `\n`. */
export function frameScriptHash() {
  const script = readFileSync("www/core/sandbox/frameScript.js", "utf8").replaceAll("\r\n", "\n");
  return `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
}

const WORKER = "virtual:sandbox-worker";

/** A Vite plugin that gives the worker's script as text. Vite's own imports can only start it in the page. */
export const sandboxWorker = (target) => ({
  name: "sandbox-worker",
  resolveId: (id) => (id === WORKER ? `\0${WORKER}` : undefined),
  async load(id) {
    if (id !== `\0${WORKER}`) return undefined;
    const { output } = await build({
      configFile: false,
      publicDir: false,
      logLevel: "warn",
      build: {
        target,
        write: false,
        modulePreload: false,
        rolldownOptions: {
          input: "www/core/sandbox/worker/main.ts",
          output: { format: "iife" },
          checks: { emptyImportMeta: false },
        },
      },
    });
    const [{ code, moduleIds }] = output;
    for (const file of moduleIds) if (!file.startsWith("\0")) this.addWatchFile(file.split("?")[0]);
    return `export default ${JSON.stringify(code)};`;
  },
});

export async function copyPyodide(outDir) {
  const folder = join(outDir, PYODIDE.folder);
  await mkdir(folder, { recursive: true });
  await Promise.all(FILES.map((name) => copyFile(join(PYODIDE_PACKAGE, name), join(folder, name))));
}

/** Adds Pyodide to the single file, as the elements that www/core/sandbox/download.ts reads. */
export async function withPython(singleFile) {
  const element = async (name) => {
    const packed = await promisify(gzip)(await readFile(join(PYODIDE_PACKAGE, name)));
    return `<script type="application/gzip" id="${name}">${packed.toString("base64")}</script>`;
  };
  const elements = (await Promise.all(FILES.map(element))).join("");
  // They stand before the page's script, which copies the elements that it finds when it starts.
  return singleFile.replace('<template id="licences">', (licences) => elements + licences);
}
