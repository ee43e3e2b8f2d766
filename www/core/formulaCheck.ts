// Checks a rule's formula on the page's own thread, since its field needs the answer at once. Only the full
// Wasm module reads rules, and a scenario that has one loads that module anyway.
import init, { call } from "../../pkg/full/edgewater";
import { compiledModule } from "./modules";
import type { FormulaFault } from "./types";

export async function loadFormulaCheck(): Promise<void> {
  await init({ module_or_path: await compiledModule("full") });
}

/** The formula's first fault, if it has one. `loadFormulaCheck` must have finished. */
export function checkFormula(formula: string): FormulaFault | null {
  return JSON.parse(call("check_formula", JSON.stringify(formula)));
}
