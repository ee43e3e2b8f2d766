// How far Python is from its first run, for a view to show. Importing this loads nothing else of the sandbox.
import { create } from "zustand";

export interface PythonStatus {
  stage: "absent" | "downloading" | "starting" | "ready";
  /** The share that has been downloaded, from 0 to 1. */
  share: number;
  /** Why the last attempt to load it failed. */
  failure?: string;
}

export const usePythonStatus = create<PythonStatus>(() => ({ stage: "absent", share: 0 }));

/** Whether this page is `edgewater.html`, the single file that is built without Python. */
export const isFileWithoutPython = (): boolean =>
  document.getElementById("edgewater-document") !== null && !document.getElementById("pyodide.mjs");
