// The scenario that the picture draws. It is the open one, but an edit reaches it together with that edit's results
// if those are quick. The picture is then rendered once, and not first with the loads from before.
import { create } from "zustand";
import type { Scenario } from "../../core/types";
import { useDocument } from "../document";
import { useResultsStore } from "./results";

const LONGEST_WAIT_MS = 30;

export const useDrawnScenario = create<Scenario>(() => useDocument.getState().scenario);

let timer: ReturnType<typeof setTimeout> | undefined;

function catchUp(): void {
  clearTimeout(timer);
  timer = undefined;
  useDrawnScenario.setState(useDocument.getState().scenario, true);
}

useDocument.subscribe((now, before) => {
  // A new view may name what the edit has added, and a cosmetic edit brings no results.
  const mayWait = now.id === before.id && now.view === before.view && now.setting !== before.setting;
  if (mayWait) timer ??= setTimeout(catchUp, LONGEST_WAIT_MS);
  else catchUp();
});

useResultsStore.subscribe((now, before) => now.results !== before.results && catchUp());
