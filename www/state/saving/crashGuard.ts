// Marks the time from opening a document until its first results, which is when a scenario that is too large
// brings the tab down. A visit that finds the mark does not open the same draft again, and crash again.
import { openingMark } from "../../storage/crashMarks";
import { useDocument } from "../document";
import { useResultsStore } from "../results/results";

export function guardAgainstCrashLoops(): void {
  openingMark.set();
  // A link may have been opened and placed already.
  if (useDocument.getState().id && !useResultsStore.getState().progress) openingMark.clear();
  useDocument.subscribe((now, before) => {
    if (now.id !== before.id && now.setting !== before.setting) openingMark.set();
  });
  useResultsStore.subscribe((now, before) => {
    if (before.progress && !now.progress) openingMark.clear();
  });
  addEventListener("pagehide", openingMark.clear);
}
