// Gets the files that the sandbox needs, since it can fetch nothing itself. Pyodide's come from beside the
// page, or from the elements that www/build/python.js puts into the single file with Python.
import coreUrl from "../../../pkg/full/edgewater_bg.wasm?url";
import { isFileWithoutPython, usePythonStatus } from "./status";
import { PythonUnavailable } from "./unavailable";

/** The build fills this in with the folder of Pyodide's files, and the size of each in bytes. */
declare const PYODIDE: { folder: string; sizes: Record<string, number> };

export interface Files {
  pyodide: Record<string, ArrayBuffer>;
  core: ArrayBuffer;
}

async function bodyOf(address: string): Promise<ReadableStream<Uint8Array>> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  return response.body;
}

async function pyodideFile(name: string): Promise<ReadableStream<Uint8Array>> {
  const base64 = document.getElementById(name)?.textContent;
  if (!base64) return bodyOf(`${PYODIDE.folder}/${name}`);
  const packed = await bodyOf(`data:application/gzip;base64,${base64}`);
  return packed.pipeThrough(new DecompressionStream("gzip") as TransformStream);
}

async function downloadPyodide(): Promise<Files["pyodide"]> {
  const total = Object.values(PYODIDE.sizes).reduce((sum, size) => sum + size);
  const stopping = new AbortController();
  let received = 0;
  const download = async ([name, size]: [string, number]): Promise<[string, ArrayBuffer]> => {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        received += chunk.length;
        usePythonStatus.setState({ share: Math.min(1, Math.floor((100 * received) / total) / 100) });
        next.enqueue(chunk);
      },
    });
    const body = (await pyodideFile(name)).pipeThrough(counter, stopping);
    const bytes = await new Response(body).arrayBuffer();
    // Some hosts answer with a page of their own for a file that they lack.
    if (bytes.byteLength !== size) throw new Error(`the host's ${name} is another file`);
    return [name, bytes];
  };
  try {
    return Object.fromEntries(await Promise.all(Object.entries(PYODIDE.sizes).map(download)));
  } finally {
    stopping.abort();
  }
}

export async function downloadFiles(): Promise<Files> {
  const lacksPython = isFileWithoutPython();
  const notInThisFile = new PythonUnavailable(
    "This copy of Edgewater is a single file without Python, so it cannot run programs.",
    "Open your work in edgewater-python.html. It is beside edgewater.html on any site that hosts Edgewater.",
  );
  if (lacksPython && location.protocol === "file:") throw notInThisFile;
  const bypassesServiceWorker = !navigator.serviceWorker?.controller;
  try {
    const coreBytes = bodyOf(coreUrl).then((body) => new Response(body).arrayBuffer());
    const [pyodide, core] = await Promise.all([downloadPyodide(), coreBytes]);
    // On a first visit the service worker may not be there yet to see the download.
    if (bypassesServiceWorker)
      void navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep Python"));
    return { pyodide, core };
  } catch (error) {
    if (lacksPython) throw notInThisFile;
    throw new PythonUnavailable(
      `Python could not be loaded (${(error as Error).message}).`,
      "Check the connection, and try again. It works offline once it has been used.",
    );
  }
}
