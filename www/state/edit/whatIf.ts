import { callHere } from "../../core/here";
import { confirmAction } from "../../ui/Dialog";
import { counted, listed } from "../../ui/words";
import { useDocument } from "../document";
import { rewritePlacements } from "../scenario/placements";
import { tryChange } from "./change";

function keep(): void {
  const { scenario: open, view } = useDocument.getState();
  tryChange("Keep the what-if", (scenario) => {
    const varied = callHere("varied_scenario", { scenario: open, what_if: view.whatIf });
    // Only what a what-if can change is taken, so that the history shares the rest.
    Object.assign(scenario, { model: varied.model, links: varied.links });
    const gone = new Set(open.apps.slice(varied.apps.length).map(({ id }) => id));
    const changesApps = view.whatIf.selectivity !== undefined || view.whatIf.rates !== undefined;
    scenario.apps = changesApps ? varied.apps : open.apps.slice(0, varied.apps.length);
    if (gone.size > 0) rewritePlacements(scenario, (entry) => (gone.has(entry[0]) ? undefined : entry));
    return { whatIf: {} };
  });
}

/** Writes the sliders into the scenario, first asking if that deletes applications. */
export function keepWhatIf(): void {
  const { scenario, view } = useDocument.getState();
  const doomed = scenario.apps.slice(view.whatIf.apps ?? Infinity).map(({ id }) => id);
  if (doomed.length === 0) {
    keep();
    return;
  }
  const body = `The slider leaves out ${listed(doomed, 12)}. Keep deletes what is left out; Undo brings it back.`;
  confirmAction(`Delete ${counted(doomed.length, "application")}?`, body, "Keep and delete", keep);
}
